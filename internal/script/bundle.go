package script

import (
	"cmp"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/football-code-arena/arena/internal/locale"
)

// A density is how much a bundle gives up to be small.
type density int

const (
	commented density = iota
	uncommented
	squeezed // without indentation or most line breaks either
	renaming // and with short names for its variables and functions
)

// bundle makes the most readable source that is within MaxBytes.
func (p *Project) bundle() (string, []Diagnostic) {
	plain := p.build(uncommented, nil)
	diagnostics := p.diagnose(plain.Errors)
	if HasError(diagnostics) {
		return "", diagnostics
	}
	bare, used := p.print(plain, uncommented)
	// Our scanner guesses whether a slash divides, and a wrong guess may take part of a string for a comment.
	// So esbuild must find the same code after we have moved comments.
	want := essence(withoutExports(string(plain.OutputFiles[1].Contents)))
	limit := MaxBytes - p.spare
	serves := func(source string) bool { return len(source) <= limit && essence(source) == want }
	source, _ := p.print(p.build(commented, used), commented)
	if !serves(source) {
		if source = bare; !serves(source) {
			source, _ = p.print(p.build(squeezed, nil), squeezed)
		}
	}
	if len(source) > limit {
		source, _ = p.print(p.build(renaming, nil), renaming)
	}
	if len(source) > limit {
		message := locale.M("script.bundle_too_large", "bytes", len(source), "limit", limit)
		return "", diagnose("", []finding{refusal("too_large", nowhere, message)})
	}
	return source, diagnostics
}

// essence is a source without its comments and layout.
func essence(source string) string {
	options := api.TransformOptions{MinifyWhitespace: true, LegalComments: api.LegalCommentsNone}
	return string(api.Transform(source, options).Code)
}

// build has esbuild join the files in one scope, so that a call from one to another costs what it would in one file.
// It keeps the comments of the lines that are used.
func (p *Project) build(d density, used usedLines) api.BuildResult {
	options := api.BuildOptions{
		EntryPoints:    []string{p.Path(p.Main)},
		AbsWorkingDir:  p.Dir,
		Outfile:        p.Path("bundle.out.js"), // never written; it makes the map's paths start from Dir
		Bundle:         true,
		Format:         api.FormatESModule,
		Platform:       api.PlatformNeutral,
		MainFields:     []string{"module", "main"},
		Charset:        api.CharsetUTF8,
		LegalComments:  api.LegalCommentsNone,
		Sourcemap:      api.SourceMapExternal,
		SourcesContent: api.SourcesContentExclude,
		Supported:      map[string]bool{"top-level-await": false},
		Plugins: []api.Plugin{{Name: "project", Setup: func(build api.PluginBuild) {
			build.OnResolve(api.OnResolveOptions{Filter: "."}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
				return p.resolve(build, args), nil
			})
			build.OnLoad(api.OnLoadOptions{Filter: ".", Namespace: "file"}, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
				return p.contents(p.nameOf(args.Path), used), nil
			})
		}}},
	}
	switch d {
	case commented:
		options.LegalComments = api.LegalCommentsInline
	case squeezed, renaming:
		options.MinifyWhitespace, options.MinifyIdentifiers, options.LineLimit = true, d == renaming, 1000
	}
	return api.Build(options)
}

func (p *Project) nameOf(absolute string) string {
	name, err := filepath.Rel(p.Dir, absolute)
	if err != nil { // another drive
		name = absolute
	}
	return filepath.ToSlash(name)
}

// resolve returns the zero result to leave an import to esbuild's own search of the disk.
func (p *Project) resolve(build api.PluginBuild, args api.OnResolveArgs) api.OnResolveResult {
	switch {
	case args.Kind == api.ResolveEntryPoint:
		return api.OnResolveResult{Path: args.Path}
	case p.fsys != nil:
		name := path.Join(path.Dir(p.nameOf(args.Importer)), args.Path)
		for _, ending := range []string{"", ".ts", ".js"} {
			if info, err := fs.Stat(p.fsys, name+ending); err == nil && !info.IsDir() && isRelative(args.Path) {
				return api.OnResolveResult{Path: p.Path(name + ending)}
			}
		}
	case strings.Contains(args.Path, "://") || strings.HasPrefix(args.Path, "//"): // esbuild would leave it in
	case args.Kind == api.ResolveJSRequireCall && args.Importer != "" && !isRelative(args.Path) &&
		!slices.Contains(p.load(p.nameOf(args.Importer)).imports, args.Path):
		// A require behind a guard may be of Node's own modules, and never runs here.
		found := build.Resolve(args.Path, api.ResolveOptions{ResolveDir: args.ResolveDir, Kind: args.Kind})
		return api.OnResolveResult{External: len(found.Errors) > 0}
	default:
		return api.OnResolveResult{}
	}
	return api.OnResolveResult{Errors: []api.Message{{Text: `Could not resolve "` + args.Path + `"`}}}
}

func (p *Project) contents(name string, used usedLines) api.OnLoadResult {
	f := p.load(name)
	if refused(f.findings) {
		return api.OnLoadResult{Errors: []api.Message{{Text: explained}}}
	}
	text := f.clean
	if used != nil && f.loader != api.LoaderJSON && !isPackage(name) {
		text = markComments(text, used[name])
	}
	if name == p.Main && hidesDecide(text) {
		text += "\n;export { decide };"
	}
	return api.OnLoadResult{Contents: &text, Loader: f.loader, ResolveDir: filepath.Dir(p.Path(name))}
}

// hidesDecide reports whether a main file declares or imports decide without exporting it. esbuild would drop that
// function as unused.
func hidesDecide(text string) bool {
	code, _ := scan(text)
	declared, list := false, ""
	for i, t := range code {
		if t.depth == 0 && t.text == "{" {
			list = code.at(i - 1).text
			if list == "," && code.match(i-3, "import") {
				list = "import"
			}
		}
		named := t.text == "decide" && !code.isProperty(i) && !code.match(i+1, "as")
		switch {
		case code.match(i, "module", ".", "exports") || code.match(i, "exports", ".", "decide"):
			return false
		case named && t.depth == 1 && list == "export":
			return false
		case named && t.depth == 1 && slices.Contains([]string{"import", "const", "let", "var"}, list):
			declared = true
		case named && t.depth == 0 && isKeyword(code, i-1, "function", "*", "const", "let", "var", "import", ","):
			if code.match(i-2, "export") || code.match(i-3, "export", "default") ||
				code.match(i-3, "export", "async") ||
				code.match(i-3, "export", "function") {
				return false
			}
			declared = true
		}
	}
	return declared
}

// explained stands in esbuild's errors for a file whose own findings say what is wrong.
const explained = "see the file's findings"

// diagnose lists what is wrong within the user's files, and then between them.
func (p *Project) diagnose(errors []api.Message) []Diagnostic {
	var all []Diagnostic
	add := func(name string, findings []finding) {
		text := ""
		if f := p.files[name]; f != nil {
			text = f.clean
		}
		for _, d := range diagnose(text, findings) {
			d.File = name
			all = append(all, d)
		}
	}
	for _, name := range p.Names() {
		if findings := p.files[name].findings; !isPackage(name) || refused(findings) {
			add(name, slices.Clone(findings))
		}
	}
	for _, reported := range errors {
		f, name := rephraseLinking(reported.Text), p.Main
		if at := reported.Location; at != nil && p.files[at.File] != nil {
			name, f.offset = at.File, offsetOf(p.files[at.File].clean, reported)
		} else if at != nil { // a tsconfig.json or package.json
			name = at.File
		}
		if reported.Text != explained {
			add(name, []finding{f})
		}
	}
	slices.SortStableFunc(all, func(a, b Diagnostic) int { return cmp.Compare(a.Severity, b.Severity) })
	return all[:min(len(all), maxDiagnostics)]
}

func rephraseLinking(reported string) finding {
	quoted := regexp.MustCompile(`"([^"]*)"`).FindAllStringSubmatch(reported, 2)
	message := locale.M("script.bundle_failed", "detail", reported)
	switch {
	case strings.HasPrefix(reported, "Could not resolve") && len(quoted) > 0 && isRelative(quoted[0][1]):
		message = locale.M("script.no_such_file", "path", quoted[0][1])
	case strings.HasPrefix(reported, "Could not resolve") && len(quoted) > 0:
		message = locale.M("script.no_such_package", "path", quoted[0][1])
	case strings.HasPrefix(reported, "No matching export") && len(quoted) > 1:
		message = locale.M("script.no_such_export", "file", quoted[0][1], "name", quoted[1][1])
	case strings.HasPrefix(reported, "Cannot assign to") && len(quoted) > 0:
		return refusal("assign_to_constant", nowhere, locale.M("script.assign_in_bundle", "name", quoted[0][1]))
	}
	return refusal("import", nowhere, message)
}

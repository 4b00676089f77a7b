package script

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/football-code-arena/arena/internal/locale"
)

// Limits on a project. They are far above what fits in a bundle, since a package's unused code is left out.
const (
	maxFileBytes   = 2 << 20
	maxFiles       = 2000
	bundlePatience = 30 * time.Second
)

// ErrTooLarge means that a file has more than a bot may.
var ErrTooLarge = errors.New("the file is too large")

// A Project is a bot as its author keeps it: a main file, and any files that it imports.
// Only a player's own commands make one. The server gets its Source, and reads no file.
type Project struct {
	// Source is what plays: the main file byte for byte if it imports nothing, and otherwise a bundle.
	// It is "" if Diagnostics has an error.
	Source  string
	Bundled bool
	// Diagnostics are about the files of a bundle. Compile finds the rest.
	Diagnostics []Diagnostic
	// Main and all other names are slash-separated paths from Dir, an absolute path.
	Main, Dir string

	fsys  fs.FS // nil for the disk
	spare int   // bytes that a bundle leaves unused
	mu    sync.Mutex
	files map[string]*file
}

// A file is one that a project has read.
type file struct {
	text     string // as saved
	clean    string // what esbuild is given: the same lines and columns
	loader   api.Loader
	imports  []string // the paths that are sure to be needed
	findings []finding
}

// Open reads a bot from the disk, following its imports as Node and TypeScript would.
func Open(mainPath string) (*Project, error) {
	absolute, err := filepath.Abs(mainPath)
	if err != nil {
		return nil, err
	}
	// esbuild follows links. A pipe, such as /dev/stdin, leads nowhere.
	if target, err := filepath.EvalSymlinks(absolute); err == nil {
		absolute = target
	}
	p := &Project{Main: filepath.Base(absolute), Dir: filepath.Dir(absolute)}
	text, err := p.read(p.Main)
	if err != nil {
		return nil, err
	}
	opened := make(chan error, 1)
	go func() { opened <- p.start(text) }()
	select {
	case err := <-opened:
		return p, err
	case <-time.After(bundlePatience): // esbuild cannot be stopped, and ends with the command
		slow := refusal("too_complex", nowhere, locale.M("bot.compile_too_costly"))
		return &Project{Main: p.Main, Dir: p.Dir, Bundled: true, Diagnostics: diagnose("", []finding{slow})}, nil
	}
}

// Single is the project of a source that is in no folder, such as a boss.
func Single(name, source string) *Project {
	return &Project{Source: source, Main: name, files: map[string]*file{name: {text: source}}}
}

// BundleFS makes one source for people to read, from a file and its relative imports. It keeps their comments and
// has no origins, so errors name its own lines. The same files always give the same bytes. It leaves `spare` of
// MaxBytes unused.
func BundleFS(fsys fs.FS, main string, spare int) (string, error) {
	root, err := filepath.Abs("/")
	if err != nil {
		return "", err
	}
	p := &Project{Main: main, Dir: root, fsys: fsys, spare: spare}
	text, err := p.read(main)
	if err != nil {
		return "", err
	}
	if err := p.start(text); err != nil {
		return "", err
	}
	if HasError(p.Diagnostics) {
		d := p.Diagnostics[0]
		return "", fmt.Errorf("%s:%d:%d: %s", d.File, d.Line, d.Column, d.Message.In(locale.English))
	}
	return p.Source, nil
}

func (p *Project) start(text string) error {
	main := &file{text: text}
	if mayImport(text) {
		main = readFile(p.Main, text)
	}
	p.files = map[string]*file{p.Main: main}
	if p.Bundled = len(main.imports) > 0; p.Bundled {
		p.Source, p.Diagnostics = p.bundle()
	} else if p.Source = text; len(text) > MaxBytes {
		return ErrTooLarge
	}
	return nil
}

// Path is where one of the project's files is on the disk.
func (p *Project) Path(name string) string { return filepath.Join(p.Dir, filepath.FromSlash(name)) }

// Names lists the files that were read: the main one, then the rest in order.
func (p *Project) Names() []string {
	others := slices.DeleteFunc(slices.Sorted(maps.Keys(p.files)), func(name string) bool { return name == p.Main })
	return append([]string{p.Main}, others...)
}

// Text returns a file as it was read, or "" if it is no part of the project.
func (p *Project) Text(name string) string {
	if f := p.files[name]; f != nil {
		return f.text
	}
	return ""
}

func (p *Project) read(name string) (string, error) {
	var opened fs.File
	var err error
	if p.fsys != nil {
		opened, err = p.fsys.Open(name)
	} else {
		opened, err = os.Open(p.Path(name))
	}
	if err != nil {
		return "", err
	}
	defer opened.Close()
	raw, err := io.ReadAll(io.LimitReader(opened, maxFileBytes+1))
	if err != nil {
		return "", err
	}
	if len(raw) > maxFileBytes {
		return "", ErrTooLarge
	}
	return Decode(raw)
}

// load reads a file once. esbuild calls it from several goroutines.
func (p *Project) load(name string) *file {
	p.mu.Lock()
	defer p.mu.Unlock()
	if f := p.files[name]; f != nil {
		return f
	}
	var problem locale.Message
	switch text, err := p.read(name); {
	case len(p.files) >= maxFiles || len(name) > maxFileName || errors.Is(err, ErrTooLarge):
		problem = locale.M("script.project_too_large", "files", maxFiles,
			"megabytes", maxFileBytes>>20, "name", maxFileName)
	case errors.Is(err, ErrNotUTF8):
		problem = locale.M("script.not_utf8")
	case err != nil:
		problem = locale.M("script.bundle_failed", "detail", err)
	default:
		p.files[name] = readFile(name, text)
		return p.files[name]
	}
	p.files[name] = &file{findings: []finding{refusal("import", nowhere, problem)}}
	return p.files[name]
}

// mayImport spares most single files from being parsed outside the sandbox.
func mayImport(text string) bool {
	code, _ := scan(text)
	return code.has("import") || code.has("require", "(") || code.has("export") && code.has("from")
}

func isPackage(name string) bool { return slices.Contains(strings.Split(name, "/"), "node_modules") }

func isRelative(imported string) bool { return strings.HasPrefix(imported, ".") }

func cleaned(text string) (string, []finding) {
	unfenced, findings := unfence(withLineFeeds(text))
	return withoutSourceMap(dropShebang(unfenced)), findings
}

// readFile checks one file of a project as Compile would a whole bot, and finds its language and its imports.
func readFile(name, text string) *file {
	f := &file{text: text}
	if f.clean, f.findings = cleaned(text); refused(f.findings) {
		return f
	}
	if path.Ext(name) == ".json" {
		f.loader = api.LoaderJSON
		return f
	}
	code, _ := scan(f.clean)
	options := transformOptions(code)
	if slices.Contains([]string{".ts", ".mts", ".cts"}, path.Ext(name)) {
		options.Loader = api.LoaderTS
	}
	built, findings := parse(f.clean, code, options)
	f.loader, f.findings = built.options.Loader, append(f.findings, findings...)
	for _, needed := range importsOf(code) {
		// Without a translation there is no telling what is only a type, so a relative path is taken for code.
		if strings.Contains(built.output, needed.printed) || refused(findings) && isRelative(needed.path) {
			f.imports = append(f.imports, needed.path)
		}
	}
	return f
}

package script

import (
	"cmp"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"
)

// esbuild drops every comment between statements but a legal one, which starts with "!". So the user's comments go
// through it as legal ones, each with a sign that says where it stood, and print takes the disguise off.
const (
	onItsOwnLine   = "!^"
	afterBlankLine = "!_"
	afterCode      = "!<"
)

// usedLines holds, by file, the lines of which something is in the bundle.
type usedLines map[string]map[int]bool

// markComments disguises the comments of the code that is used. It touches only those that end a line, so no code
// moves.
func markComments(text string, used map[int]bool) string {
	code, comments := scan(text)
	lines := indexLines(text, editorGrid)
	var marked strings.Builder
	done := 0
	for _, c := range comments {
		next := code.covering(c.offset)
		first, last := lines.lineAt(c.offset), lines.lineAt(c.end()-1)
		subject, sign := lines.lineAt(code.at(next).offset), onItsOwnLine
		switch {
		case next < len(code) && subject == last:
			continue
		case next > 0 && lines.lineAt(code[next-1].end()-1) == first:
			subject, sign = first, afterCode
		case lines.followsBlank(first):
			sign = afterBlankLine
		}
		isHeading := next == 0 && len(used) > 0 &&
			(code.match(0, "import") || strings.Contains(text[c.end():code.at(0).offset], "\n\n"))
		if used[subject] || isHeading {
			marked.WriteString(text[done:c.offset+2] + sign)
			done = c.offset + 2
		}
	}
	return marked.String() + text[done:]
}

// A printer lays out esbuild's output as the bundle, and notes where each token came from.
type printer struct {
	strings.Builder
	line, column int
	origins      origins
	used         usedLines
}

func (w *printer) write(text string) {
	w.WriteString(text)
	if breaks := strings.Count(text, "\n"); breaks > 0 {
		w.line, w.column, text = w.line+breaks, 1, text[strings.LastIndexByte(text, '\n')+1:]
	}
	w.column += utf8.RuneCountInString(text)
}

// space writes the white space before a token, with a blank line if the user had one there.
func (w *printer) space(gap string, blankLine bool) {
	if w.Len() == 0 {
		return
	}
	if blankLine && strings.Count(gap, "\n") == 1 {
		w.write("\n")
	}
	w.write(gap)
}

// comment reports false for one that is left out.
func (w *printer) comment(gap, text string, d density) bool {
	sign := text[2:min(4, len(text))]
	switch {
	case text == "/* @__PURE__ */" || d != commented && (w.Len() == 0 || strings.Contains(gap, "\n")):
		return false
	case sign == afterCode:
		gap = " "
		fallthrough
	case sign == onItsOwnLine || sign == afterBlankLine:
		text = text[:2] + text[4:]
	}
	w.space(gap, sign == afterBlankLine)
	w.write(text)
	return true
}

// withoutExports drops the list that ends a bundle if decide is in it under its own name. With no export left, the
// bundle runs as it stands, as a single file of JavaScript does.
func withoutExports(output string) string {
	code, _ := scan(output)
	start := slices.IndexFunc(code, func(t token) bool { return t.depth == 0 && t.text == "export" })
	for i := start; code.match(start, "export", "{") && i < len(code); i++ {
		if code.match(i, "decide") && !code.match(i-1, "as") && !code.match(i+1, "as") {
			return output[:code[start].offset]
		}
	}
	return output
}

// renamedDecide ends a bundle whose only export is decide, under a short name.
var renamedDecide = regexp.MustCompile(`export\{\s*([\w$]+)\s+as\s+decide\s*\};\s*$`)

// print turns a build into a source, which is "" if it failed.
func (p *Project) print(built api.BuildResult, d density) (string, usedLines) {
	if len(built.Errors) > 0 {
		return "", nil
	}
	sourceMap, output := built.OutputFiles[0].Contents, withoutExports(string(built.OutputFiles[1].Contents))
	if d == renaming {
		output = renamedDecide.ReplaceAllString(output, "var decide=$1;")
	}
	code, comments := scan(output)
	all := slices.SortedFunc(slices.Values(slices.Concat(code, comments)), func(a, b token) int {
		return cmp.Compare(a.offset, b.offset)
	})

	w := printer{line: 1, column: 1, origins: origins{files: []string{p.Main}}, used: usedLines{}}
	trace, done, owed := p.tracer(sourceMap, output), 0, ""
	for _, t := range all {
		gap := output[done:t.offset]
		if owed != "" && (strings.Contains(owed, "\n") || gap == " ") && !strings.Contains(gap, "\n") {
			gap = owed
		}
		if done, owed = t.end(), ""; t.kind == comment {
			if !w.comment(gap, t.text, d) {
				owed = cmp.Or(gap, " ")
			}
			continue
		}
		from, blankLine := trace(t.offset)
		w.space(gap, blankLine && d == commented)
		if from.Line > 0 {
			if d >= squeezed { // exact columns would take most of the room that was won
				from.Column = w.origins.columnOnSameLine(w.line, w.column, from)
			}
			w.origins.add(w.line, w.column, from)
			if w.used[from.File] == nil {
				w.used[from.File] = map[int]bool{}
			}
			w.used[from.File][from.Line] = true
		}
		w.write(t.text)
	}
	body := w.String() + "\n"
	if p.fsys != nil {
		return body, w.used
	}
	return body + w.origins.trailer(body), w.used
}

// columnOnSameLine is the column that needs no new anchor, if there is one for that line.
func (o *origins) columnOnSameLine(line, column int, from Place) int {
	if known, ok := o.place(line, column); ok && known.File == from.File && known.Line == from.Line {
		return known.Column
	}
	return from.Column
}

// tracer returns a function that takes the offsets of the output's tokens, in order. It gives the zero Place for a
// token that the map does not mark, and says whether a marked one starts a paragraph of its file.
func (p *Project) tracer(sourceMap []byte, output string) func(offset int) (from Place, afterBlank bool) {
	consumer, err := sourcemap.Parse("", sourceMap)
	if err != nil { // no code was printed
		return func(int) (Place, bool) { return Place{}, false }
	}
	type indexed struct{ mapped, shown lineIndex }
	files := map[string]indexed{}
	var done, line, column int
	var last Place
	return func(offset int) (Place, bool) {
		for i, r := range output[done:offset] {
			line, column = sourceMapGrid.step(line, column, r, output[done+i:])
		}
		done = offset
		name, _, userLine, userColumn, ok := consumer.Source(line+1, column)
		if unescaped, err := url.PathUnescape(name); err == nil && p.files[name] == nil {
			name = unescaped
		}
		if !ok || p.files[name] == nil || last == (Place{name, userLine, userColumn}) {
			return Place{}, false
		}
		last = Place{name, userLine, userColumn}
		text := p.files[name].clean
		if _, known := files[name]; !known {
			files[name] = indexed{indexLines(text, sourceMapGrid), indexLines(text, editorGrid)}
		}
		at, shown := files[name].mapped.offset(userLine, userColumn), files[name].shown
		from := Place{File: name, Line: shown.lineAt(at)}
		before := text[shown.starts[from.Line-1]:at]
		from.Column = utf8.RuneCountInString(before) + 1
		before = strings.TrimSpace(before)
		opensLine := slices.Contains([]string{"", "export", "const", "let", "export const", "export let"}, before)
		return from, opensLine && shown.followsBlank(from.Line)
	}
}

package script

import (
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/football-code-arena/arena/internal/locale"
)

// A Number is a named number in a project's text, which can be given another value.
type Number struct {
	Name, File string
	Line       int
	Value      float64
	// Marked means that a comment such as "// tune 5..30" ends its line, and gives Low and High.
	Marked    bool
	Low, High float64
	// Whole means that the value and the range were all written without a decimal point.
	Whole bool

	start, end int // in the file as saved
}

const decimal = `[-+]?(?:\d[\d_]*(?:\.\d[\d_]*)?|\.\d[\d_]*)(?:[eE][-+]?\d+)?`

var markPatterns = sync.OnceValue(func() (patterns struct{ mark, attempt, literal *regexp.Regexp }) {
	patterns.mark = regexp.MustCompile(`(?i)\btune[\s\x{3000}:：]+(` + decimal + `)\s*\.{2,3}\s*(` + decimal +
		`)(?:$|[^.\w]|\.(?:$|\s))`)
	patterns.attempt = regexp.MustCompile(`(?i)^/[/*]+\s*tune(?:[\s:：]*[-+.\[(]?\d|\s*(?:\*/)?$)`)
	patterns.literal = regexp.MustCompile(`^` + decimal)
	return patterns
})

// Numbers lists the marked numbers and the top-level constants of the user's own files, in order. The diagnostics
// are for marks that cannot be understood.
func (p *Project) Numbers() (numbers []Number, diagnostics []Diagnostic) {
	for _, name := range p.Names() {
		if isPackage(name) {
			continue
		}
		text := p.files[name].text
		unfenced, _ := unfence(text)
		found, findings := findNumbers(unfenced)
		for _, n := range found {
			n.File = name
			numbers = append(numbers, n)
		}
		for _, d := range diagnose(text, findings) {
			d.File = name
			diagnostics = append(diagnostics, d)
		}
	}
	return numbers, diagnostics
}

func findNumbers(text string) (numbers []Number, findings []finding) {
	code, comments := scan(text)
	lines := indexLines(text, editorGrid)
	var all []Number
	var constant []bool
	for i := range code {
		if n, name, ok := numberAfter(text, code, i); ok {
			n.Line = lines.lineAt(n.start)
			all = append(all, n)
			constant = append(constant, code[name].depth == 0 && isKeyword(code, name-1, "const", ","))
		}
	}
	for _, c := range comments {
		line := lines.lineAt(c.offset)
		bounds := markPatterns().mark.FindStringSubmatch(c.text)
		if bounds == nil && !markPatterns().attempt.MatchString(c.text) {
			continue
		}
		isBeside := func(n Number) bool { return n.Line == line && n.start < c.offset }
		i := slices.IndexFunc(all, isBeside)
		followsCode := code.covering(c.offset) > 0 && lines.lineAt(code[code.covering(c.offset)-1].end()-1) == line
		switch {
		case !followsCode && (bounds == nil || !markPatterns().attempt.MatchString(c.text)):
			// prose, or code that is commented out
		case bounds == nil || !(parseDecimal(bounds[1]) < parseDecimal(bounds[2])) ||
			math.IsInf(parseDecimal(bounds[2])-parseDecimal(bounds[1]), 0):
			findings = append(findings, refusal("bad_mark", c.offset, locale.M("script.mark_range")))
		case i < 0 || slices.ContainsFunc(all[i+1:], isBeside):
			findings = append(findings, refusal("bad_mark", c.offset, locale.M("script.mark_number")))
		default:
			n := &all[i]
			n.Marked, n.Low, n.High = true, parseDecimal(bounds[1]), parseDecimal(bounds[2])
			n.Whole = !strings.ContainsAny(text[n.start:n.end]+bounds[1]+bounds[2], ".eE")
		}
	}
	for i, n := range all {
		if n.Marked || constant[i] {
			numbers = append(numbers, n)
		}
	}
	return numbers, findings
}

func parseDecimal(text string) float64 {
	value, _ := strconv.ParseFloat(strings.ReplaceAll(text, "_", ""), 64) // it matched decimal, and too large is infinite
	return value
}

// numberAfter reads NAME = 26, NAME: number = 26 or name: 26, where index i is the = or the colon. The number must be
// the whole value. It also returns the index of the name.
func numberAfter(text string, code tokens, i int) (_ Number, name int, ok bool) {
	name = i - 1
	if code.match(i-2, ":") && code.match(i, "=") {
		name = i - 3
	}
	isProperty := code.match(i, ":") && (code.match(name-1, "{") || code.match(name-1, ","))
	if !code.match(i, "=") && !isProperty || code.at(name).kind != word && code.at(name).kind != quoted ||
		i+1 == len(code) {
		return Number{}, 0, false
	}
	start := code[i+1].offset
	literal := markPatterns().literal.FindString(text[start:])
	end := start + len(literal)
	next := code.at(code.covering(end))
	endsStatement := next.kind == word && next.offset > end &&
		(next.text == "as" || strings.ContainsAny(text[end:next.offset], "\r\n"))
	if literal == "" || !endsStatement && !slices.Contains([]string{"", ";", ",", "}", ")"}, next.text) {
		return Number{}, 0, false
	}
	return Number{Name: unquote(code[name]), Value: parseDecimal(literal), start: start, end: end}, name, true
}

// Edits gives, by name, the files that change when each number takes its value. Nothing else in them changes.
func (p *Project) Edits(numbers []Number, values []float64) map[string]string {
	order := make([]int, len(numbers))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return numbers[b].start - numbers[a].start })
	edited := map[string]string{}
	for _, i := range order {
		n := numbers[i]
		if values[i] == n.Value {
			continue
		}
		text, begun := edited[n.File]
		if !begun {
			text = p.files[n.File].text
		}
		written := strconv.FormatFloat(values[i], 'f', -1, 64)
		if n.Marked && !n.Whole && !strings.Contains(written, ".") { // or it might be taken for whole the next time
			written += ".0"
		}
		edited[n.File] = text[:n.start] + written + text[n.end:]
	}
	return edited
}

// With returns the project that has these edits. It reads and writes no file of the user's.
func (p *Project) With(edits map[string]string) *Project {
	changed := p.edited(edits)
	if changed.Bundled {
		changed.Source, changed.Diagnostics = changed.bundle()
	}
	return changed
}

// SourceWith is a source that plays as that of With does. It is quicker to make, and not for people to read.
func (p *Project) SourceWith(edits map[string]string) string {
	changed := p.edited(edits)
	if changed.Bundled {
		if built := changed.build(squeezed, nil); len(built.Errors) == 0 {
			return withoutExports(string(built.OutputFiles[1].Contents))
		}
	}
	return changed.Source
}

func (p *Project) edited(edits map[string]string) *Project {
	changed := &Project{Bundled: p.Bundled, Main: p.Main, Dir: p.Dir, fsys: p.fsys, files: map[string]*file{}}
	for name, f := range p.files {
		if text, ok := edits[name]; ok {
			f = &file{text: text, loader: f.loader, imports: f.imports}
			f.clean, f.findings = cleaned(text)
		}
		changed.files[name] = f
	}
	if !p.Bundled {
		changed.Source = changed.files[p.Main].text
	}
	return changed
}

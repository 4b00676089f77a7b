package script

import (
	"cmp"
	"slices"

	"github.com/football-code-arena/arena/internal/locale"
)

// Severity says whether a bot can play in spite of a Diagnostic.
type Severity string

// A bot with an Error is refused. A bot with a Warning plays.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
)

// Diagnostic is one finding about a bot's source. docs/bot-source.md lists the codes.
type Diagnostic struct {
	Severity Severity       `json:"severity"`
	Code     string         `json:"code"`
	Message  locale.Message `json:"message"`
	// File is "" unless the bot has several.
	File string `json:"file,omitempty"`
	// Line and Column count from 1, in characters of the user's own text. They are 0 when there is no place.
	Line   int `json:"line"`
	Column int `json:"column"`
}

// Place is where the finding is.
func (d Diagnostic) Place() Place { return Place{d.File, d.Line, d.Column} }

// HasError reports whether the diagnostics refuse the bot.
func HasError(diagnostics []Diagnostic) bool {
	return slices.ContainsFunc(diagnostics, func(d Diagnostic) bool { return d.Severity == Error })
}

const (
	maxDiagnostics = 20
	maxArgument    = 200 // characters of the user's text in one argument of a message
	nowhere        = -1  // the offset of a finding about the whole file
)

// A finding is a Diagnostic whose place is still a byte offset.
type finding struct {
	severity Severity
	code     string
	message  locale.Message
	offset   int
}

func refusal(code string, offset int, message locale.Message) finding {
	return finding{Error, code, message, offset}
}

func refused(findings []finding) bool {
	return slices.ContainsFunc(findings, func(f finding) bool { return f.severity == Error })
}

// diagnose puts errors before warnings, each in the order of the text, and applies the caps.
func diagnose(text string, findings []finding) []Diagnostic {
	slices.SortStableFunc(findings, func(a, b finding) int {
		return cmp.Or(cmp.Compare(a.severity, b.severity), cmp.Compare(a.offset, b.offset))
	})
	var diagnostics []Diagnostic
	for _, f := range findings[:min(len(findings), maxDiagnostics)] {
		for name, value := range f.message.Args {
			f.message.Args[name] = shortened(value)
		}
		d := Diagnostic{Severity: f.severity, Code: f.code, Message: f.message}
		if f.offset != nowhere {
			d.Line, d.Column = locate(text, f.offset)
		}
		diagnostics = append(diagnostics, d)
	}
	return diagnostics
}

func shortened(text string) string {
	if characters := []rune(text); len(characters) > maxArgument {
		return string(characters[:maxArgument]) + "…"
	}
	return text
}

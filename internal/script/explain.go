package script

import (
	"regexp"
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/football-code-arena/arena/internal/locale"
)

// A phrase is one of esbuild's errors that we have our own words for. Named groups become the message's arguments.
type phrase struct {
	pattern *regexp.Regexp
	code    string
	message locale.Message
}

// phrases are tried in order. They are compiled on first use, which a valid bot never reaches.
var phrases = sync.OnceValue(func() []phrase {
	syntax := func(pattern string, message locale.Message) phrase {
		return phrase{regexp.MustCompile("^(?:" + pattern + ")"), "syntax_error", message}
	}
	return []phrase{
		{regexp.MustCompile(`^Top-level await`), "top_level_await", locale.M("script.top_level_await")},
		syntax(`Unexpected end of file`, locale.M("script.unexpected_end")),
		syntax(`Expected "\*/" to terminate`, locale.M("script.open_comment")),
		syntax(`Expected (?P<expected>".+") but found end of file`, locale.M("script.expected_at_end")),
		syntax(`Expected .* but found end of file`, locale.M("script.unexpected_end")),
		syntax(`Expected identifier but found (?P<found>.+)`, locale.M("script.expected_name")),
		syntax(`Expected (?P<expected>".+?") but found (?P<found>.+)`, locale.M("script.expected")),
		syntax(`Unexpected (?P<found>".+")$|Syntax error (?P<found>".+")$`, locale.M("script.unexpected")),
		syntax(`Unterminated string literal`, locale.M("script.open_string")),
		syntax(`Unterminated regular expression`, locale.M("script.open_regexp")),
		syntax(`The symbol (?P<name>".+") has already been declared`, locale.M("script.redeclared")),
		syntax(`The constant (?P<name>".+") must be initialized`, locale.M("script.const_without_value")),
		syntax(`Invalid assignment target`, locale.M("script.bad_assignment")),
		syntax(`"await" can only be used inside`, locale.M("script.misplaced_await")),
		syntax(`Cannot use (?P<keyword>"break"|"continue") here`, locale.M("script.misplaced_jump")),
		syntax(`Top-level return`, locale.M("script.misplaced_return")),
		syntax(`Cannot use "(?:\?\?|\|\||&&)" with`, locale.M("script.mixed_nullish")),
		syntax(`Multiple exports with the same name (?P<name>".+")`, locale.M("script.exported_twice")),
		syntax(`(?P<name>".+") is a reserved word`, locale.M("script.reserved_word")),
		syntax(`Private name (?P<name>".+") must be declared`, locale.M("script.private_undeclared")),
		syntax(`With statements cannot be used`, locale.M("script.strict_with")),
		syntax(`Legacy octal literals cannot be used`, locale.M("script.strict_octal")),
	}
})

func offsetOf(text string, message api.Message) int {
	if message.Location == nil {
		return nowhere
	}
	return esbuildGrid.offset(text, message.Location.Line-1, message.Location.Column)
}

func syntaxErrors(text string, code tokens, errors []api.Message) []finding {
	var findings []finding
	for _, reported := range errors[:min(len(errors), maxDiagnostics)] {
		f := rephrase(reported.Text)
		f.offset = offsetOf(text, reported)
		if reported.Text == `Unexpected "**"` && endsOperand(code.at(code.covering(f.offset)-1)) {
			f.message = locale.M("script.unary_power")
		}
		if bracket, ok := lastUnclosed(code); ok && strings.HasSuffix(reported.Text, "end of file") {
			line, column := locate(text, bracket.offset)
			f.message = locale.M("script.unclosed", "bracket", bracket.text, "line", line, "column", column)
		}
		findings = append(findings, f)
	}
	return findings
}

func endsOperand(t token) bool { return t.kind == word || t.text == ")" || t.text == "]" }

func rephrase(reported string) finding {
	for _, p := range phrases() {
		groups := p.pattern.FindStringSubmatch(reported)
		if groups == nil {
			continue
		}
		var args []any
		for i, name := range p.pattern.SubexpNames() {
			if name != "" && groups[i] != "" {
				args = append(args, name, groups[i])
			}
		}
		return refusal(p.code, nowhere, locale.M(p.message.ID, args...))
	}
	return refusal("syntax_error", nowhere, locale.M("script.syntax_error", "detail", reported))
}

// lastUnclosed finds the innermost bracket that is still open at the end of the file.
func lastUnclosed(code tokens) (token, bool) {
	shallowest := maxNesting + 1 // of the tokens after i
	for i := len(code) - 1; i >= 0; i-- {
		if t := code[i]; t.depth < shallowest && (t.text == "(" || t.text == "[" || t.text == "{") {
			return t, true
		}
		shallowest = min(shallowest, code[i].depth)
	}
	return token{}, false
}

// warningsByID are the warnings of esbuild that point to a mistake in a bot. The rest are about bundling.
var warningsByID = map[string]locale.Message{
	"assign-to-constant":          locale.M("script.assign_to_constant"),
	"duplicate-case":              locale.M("script.duplicate_case"),
	"duplicate-class-member":      locale.M("script.duplicate_member"),
	"duplicate-object-key":        locale.M("script.duplicate_key"),
	"equals-nan":                  locale.M("script.equals_nan"),
	"equals-negative-zero":        locale.M("script.equals_negative_zero"),
	"equals-new-object":           locale.M("script.equals_new_object"),
	"impossible-typeof":           locale.M("script.impossible_typeof"),
	"private-name-will-throw":     locale.M("script.private_access"),
	"class-name-will-throw":       locale.M("script.class_before_definition"),
	"semicolon-after-return":      locale.M("script.return_line_break"),
	"suspicious-boolean-not":      locale.M("script.suspicious_not"),
	"suspicious-logical-operator": locale.M("script.suspicious_operator"),

	"suspicious-nullish-coalescing": locale.M("script.suspicious_operator"),
}

func warnings(text string, reported []api.Message) []finding {
	var findings []finding
	for _, warning := range reported {
		if message, ok := warningsByID[warning.ID]; ok && len(findings) < maxDiagnostics {
			code := strings.TrimPrefix(message.ID, "script.")
			findings = append(findings, finding{Warning, code, message, offsetOf(text, warning)})
		}
	}
	return findings
}

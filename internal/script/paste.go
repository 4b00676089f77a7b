package script

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/football-code-arena/arena/internal/locale"
)

// A line is a line of source that is not blank, without the white space around it.
type line struct {
	text   string
	offset int
}

func nonBlankLines(text string) []line {
	var lines []line
	for offset := 0; offset < len(text); {
		whole := text[offset : offset+until(text[offset:], strings.IndexAny(text[offset:], "\r\n"), 1)]
		if rest := strings.TrimLeftFunc(whole, isSpace); rest != "" {
			lines = append(lines, line{strings.TrimRightFunc(rest, isSpace), offset + len(whole) - len(rest)})
		}
		offset += len(whole)
	}
	return lines
}

// isFence reports whether the line could open or close a Markdown code block.
func (l line) isFence() bool {
	return strings.HasPrefix(l.text, "~~~") ||
		strings.HasPrefix(l.text, "```") && !strings.Contains(strings.TrimLeft(l.text, "`"), "`")
}

func (l line) isClosingFence() bool { return l.isFence() && strings.Trim(l.text, l.text[:1]) == "" }

// blank replaces a line by as many spaces as it has bytes, which moves no other line's offsets or columns.
func (l line) blank(text string) string {
	return text[:l.offset] + strings.Repeat(" ", len(l.text)) + text[l.offset+len(l.text):]
}

// unfence blanks a Markdown fence around the whole text, or the half of one that was copied. It refuses any other
// fence in code. The parser cannot be left to do that: ```js ... ``` is a valid chain of tagged templates.
func unfence(text string) (string, []finding) {
	if !strings.Contains(text, "```") && !strings.Contains(text, "~~~") {
		return text, nil
	}
	var outer []line
	lines := nonBlankLines(text)
	if first := lines[0]; first.isFence() {
		outer, lines = append(outer, first), lines[1:]
	}
	if last := len(lines) - 1; last >= 0 && lines[last].isClosingFence() {
		outer, lines = append(outer, lines[last]), lines[:last]
	}
	for _, fence := range outer {
		text = fence.blank(text)
	}
	code, comments := scan(text)
	for _, l := range lines {
		if l.isFence() && !holds(comments, l.offset) && !isJavaScript(l, code) {
			return text, []finding{refusal("chat_reply", l.offset, locale.M("script.chat_reply"))}
		}
	}
	for _, t := range code {
		if t.text == "``" && strings.HasPrefix(text[t.end():], "`") { // a fence that shares its line
			return text, []finding{refusal("chat_reply", t.offset, locale.M("script.chat_reply"))}
		}
	}
	if len(outer) == 0 {
		return text, nil
	}
	return text, []finding{{Warning, "markdown_fence", locale.M("script.markdown_fence"), outer[0].offset}}
}

func holds(ts tokens, offset int) bool {
	t := ts.at(ts.covering(offset))
	return t.offset <= offset && offset < t.end()
}

// isJavaScript reports whether a line that looks like a fence is working code: tildes in a string, or as operators in
// the middle of an expression. Three backticks never are, because they call a string.
func isJavaScript(l line, code tokens) bool {
	i := code.covering(l.offset)
	if t := code.at(i); t.kind == quoted || t.kind == template && l.text[0] == '~' {
		return true
	}
	return l.text[0] == '~' && !l.isClosingFence() && strings.ContainsAny(l.text, ";()[],")
}

// dropShebang turns a #! line into a comment. JavaScript allows one only at the very start, where a fence or our own
// preamble may stand.
func dropShebang(text string) string {
	if strings.HasPrefix(strings.TrimLeftFunc(text, isSpace), "#!") {
		return strings.Replace(text, "#!", "//", 1)
	}
	return text
}

// lookalikes are what input methods and word processors type for ASCII, beyond Unicode's own full-width forms.
var lookalikes = map[rune]string{
	'‘': "'", '’': "'", '“': `"`, '”': `"`, '「': `"`, '」': `"`, '『': `"`, '』': `"`, '。': ".", '、': ",",
	'【': "[", '】': "]", '〔': "[", '〕': "]", '《': "<", '》': ">", '〈': "<", '〉': ">", '…': "...", '·': "`", '￥': "$",
	'—': "-", '–': "-", '−': "-", '×': "*", '÷': "/", '≤': "<=", '≥': ">=", '≠': "!==",
}

func asciiTwin(r rune) string {
	if narrow := width.LookupRune(r).Narrow(); narrow > ' ' && narrow < utf8.RuneSelf {
		return string(narrow)
	}
	return lookalikes[r]
}

// strayCharacters explains every character in code that was typed for an ASCII one or cannot be seen, so that one
// round of edits mends them all.
func strayCharacters(text string, code tokens) []finding {
	var findings []finding
	quoteEnd := 0 // what stands between two curly quotes was meant as a string, where anything goes
	for _, t := range code {
		r, _ := utf8.DecodeRuneInString(t.text)
		if t.offset < quoteEnd || t.kind != stray && (r < '０' || r > '９') {
			continue
		}
		if twin := asciiTwin(r); twin != "" {
			message := locale.M("script.fullwidth_punctuation", "character", string(r), "ascii", twin)
			findings = append(findings, refusal("fullwidth_punctuation", t.offset, message))
		} else if r == 0 {
			return []finding{refusal("invisible_character", t.offset, locale.M("script.nul_character"))}
		} else if unicode.In(r, unicode.Cf, unicode.Cc) {
			message := locale.M("script.invisible_character", "character", fmt.Sprintf("%U", r))
			findings = append(findings, refusal("invisible_character", t.offset, message))
		}
		if len(findings) == maxDiagnostics {
			break
		}
		if r == '‘' || r == '“' {
			quoteEnd = t.end() + strings.IndexAny(text[t.end():], "’”\r\n")
		}
	}
	return findings
}

package script

import (
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/football-code-arena/arena/internal/locale"
)

// blameOpener finds a comment or a template that was left open. The parser takes all that follows for text, and fails
// only at the end of the file, or where the next one was meant to begin.
func blameOpener(text string, failedAt int) (finding, bool) {
	code, comments := scan(text)
	if last := comments.at(len(comments) - 1); last.end() == len(text) && strings.HasPrefix(last.text, "/*") &&
		!strings.HasSuffix(last.text[2:], "*/") && failedAt >= last.offset {
		return refusal("syntax_error", last.offset, locale.M("script.open_comment")), true
	}
	if opener := runawayTemplate(text, code, failedAt); opener != nowhere {
		return refusal("syntax_error", opener, locale.M("script.open_template")), true
	}
	i := slices.IndexFunc(comments, func(c token) bool {
		return strings.HasPrefix(c.text, "/*") && strings.Contains(c.text[2:], "/*")
	})
	if i >= 0 && comments[i].offset < failedAt && isWholeWithout(text, comments[i]) {
		return refusal("syntax_error", comments[i].offset, locale.M("script.open_comment")), true
	}
	return finding{}, false
}

// runawayTemplate returns the offset of a backtick whose template runs to the end of the file, or over several
// lines to that of the failure while the file is a backtick short.
func runawayTemplate(text string, code tokens, failedAt int) int {
	lines := indexLines(text, editorGrid)
	isShort := (strings.Count(text, "`")-strings.Count(text, "\\`"))%2 == 1
	var open []int
	for _, t := range code {
		if t.kind != template || t.offset > failedAt {
			continue
		}
		if t.text[0] == '`' {
			open = append(open, t.offset)
		}
		if strings.HasSuffix(t.text, "${") {
			continue
		}
		opener, end := open[len(open)-1], lines.lineAt(t.end()-1)
		open = open[:len(open)-1]
		isClosed := len(t.text) > 1 && strings.HasSuffix(t.text, "`")
		if !isClosed || isShort && end > lines.lineAt(opener) && end == lines.lineAt(failedAt) {
			return opener
		}
	}
	return nowhere
}

// isWholeWithout reports whether the code would be valid if a block comment ended with its first line.
func isWholeWithout(text string, c token) bool {
	firstLine := c.text[:until(c.text, strings.IndexAny(c.text, "\r\n"), 0)]
	mended := text[:c.offset] + text[c.offset+len(firstLine):]
	code, _ := scan(mended)
	options := transformOptions(code)
	options.Loader = api.LoaderTS
	return len(transform(mended, options).Errors) == 0
}

package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"os"
	"strconv"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/term"

	"github.com/football-code-arena/arena/internal/apitypes"
)

// terminal is where a command prints. All but JSON passes through plain, since much of it is users' text.
type terminal struct {
	apitypes.Reader
	out, err io.Writer
	// team is whose versions and drafts a BOT may name, if the command has flags for that.
	team *teamFlags
}

// plain spells out the control characters of a text, which would otherwise drive the terminal.
func plain(text string) string {
	var out strings.Builder
	for _, r := range text {
		if r != '\n' && r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) {
			out.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			out.WriteRune(r)
		}
	}
	return out.String()
}

func (t *terminal) line(text string) { fmt.Fprintln(t.out, plain(text)) }

// say prints a message of the area cli.
func (t *terminal) say(id string, args ...any) { t.line(t.Lang.T(id, args...)) }

// result prints a value as JSON if that was asked for, and otherwise has it described.
func (t *terminal) result(flag jsonFlag, value any, describe func()) error {
	if !flag.JSON {
		describe()
		return t.written()
	}
	encoder := json.NewEncoder(t.out)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(value)
}

// written returns an error if anything printed so far was lost.
func (t *terminal) written() error {
	if out, ok := t.out.(*output); ok {
		return out.failure
	}
	return nil
}

// table prints rows in columns, which stay aligned beside Chinese text. The heading's cells are separated by |.
func (t *terminal) table(heading string, rows [][]any) {
	cells := [][]string{strings.Split(heading, "|")}
	for _, row := range rows {
		cells = append(cells, apitypes.List(row, func(value any) string { return plain(fmt.Sprint(value)) }))
	}
	widths := make([]int, len(cells[0]))
	for _, row := range cells {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	for _, row := range cells {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell + strings.Repeat(" ", 2+widths[i]-uniseg.StringWidth(cell)))
		}
		fmt.Fprintln(t.out, strings.TrimRight(line.String(), " "))
	}
}

// log is for the warnings of a command that is not a server.
func (t *terminal) log() *slog.Logger {
	return slog.New(slog.NewTextHandler(t.err, &slog.HandlerOptions{Level: slog.LevelWarn}))
}

func isTerminal(w io.Writer) bool {
	if out, ok := w.(*output); ok {
		w = out.Writer
	}
	file, ok := w.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

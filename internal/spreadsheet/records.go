package spreadsheet

import (
	"bytes"
	"cmp"
	"encoding/csv"
	"errors"
	"io"
	"iter"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/htmlindex"
	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/football-code-arena/arena/internal/locale"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// decode returns a file's text, with \n for line ends. A byte-order mark overrides the encoding that was asked for.
func decode(raw []byte, encoding string) (string, error) {
	charset, err := htmlindex.Get(cmp.Or(encoding, "utf-8"))
	if err != nil {
		return "", &Error{locale.M("spreadsheet.unknown_encoding", "encoding", encoding)}
	}
	text, _, err := transform.String(textunicode.BOMOverride(charset.NewDecoder()), string(raw))
	damaged := err != nil || strings.ContainsAny(text, "\x00\uFFFD") // ContainsAny takes invalid UTF-8 for U+FFFD
	switch {
	case damaged && charset == textunicode.UTF8:
		return "", &Error{locale.M("spreadsheet.not_utf8")}
	case damaged || text != strings.TrimPrefix(string(raw), "\uFEFF") && isChineseUTF8(raw):
		return "", &Error{locale.M("spreadsheet.wrong_encoding", "encoding", encoding)}
	}
	return lineEnds.Replace(text), nil
}

// isChineseUTF8 spots a file that would decode as GBK without an error, but into the wrong characters.
func isChineseUTF8(raw []byte) bool {
	return utf8.Valid(raw) && bytes.ContainsFunc(raw, func(r rune) bool { return unicode.Is(unicode.Han, r) })
}

// record is a row of a sheet that is not empty.
type record struct {
	number   int      // as a spreadsheet shows it: empty rows count, and a line break within a cell does not
	cells    []string // trimmed
	filled   int      // how many cells hold anything
	badQuote bool     // the row could not be split into cells
}

func newRecord(number int, cells []string) record {
	row := record{number: number, cells: cells}
	for i, cell := range cells {
		if cells[i] = strings.TrimFunc(cell, isBlank); cells[i] != "" {
			row.filled++
		}
	}
	return row
}

// records yields the rows of text that hold anything.
func records(text string, separator rune) iter.Seq[record] {
	return func(yield func(record) bool) {
		reader := newReader(text, separator)
		for number := 1; ; number++ {
			start := reader.InputOffset()
			cells, err := reader.Read()
			if errors.Is(err, io.EOF) {
				return
			}
			source := text[start:reader.InputOffset()]
			number += len(source) - len(strings.TrimLeft(source, "\n")) // the reader skips empty lines
			if err != nil {
				cells, err = readAsTyped(source, separator)
			}
			row := newRecord(number, cells)
			row.badQuote = err != nil
			if (row.filled > 0 || row.badQuote) && !yield(row) {
				return
			}
		}
	}
}

func newReader(text string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord = separator, -1
	reader.TrimLeadingSpace = separator != '\t' // it would take empty cells' tabs too
	return reader
}

var spaceAfterQuote = regexp.MustCompile(`"\p{Zs}+([,;\t，\n]|$)`)

// readAsTyped reads one row that strict CSV refuses but people type: spaces after a closing quote, or quotes within an
// unquoted cell. Reading the whole file that loosely would let one unclosed quote swallow the rows after it.
func readAsTyped(source string, separator rune) ([]string, error) {
	source = spaceAfterQuote.ReplaceAllString(source, `"$1`)
	cells, err := newReader(source, separator).Read()
	if errors.Is(err, csv.ErrBareQuote) {
		reader := newReader(source, separator)
		reader.LazyQuotes = true
		return reader.Read()
	}
	return cells, err
}

// isBlank covers the spaces of every script, and the invisible marks that come along with pasted text.
func isBlank(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune("\u200B\u200E\u200F\u2060\uFEFF", r)
}

package script

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
)

// MaxBytes is the most source that a bot may have, measured as UTF-8.
const MaxBytes = 32768

// ErrNotUTF8 means that a file is neither UTF-8 nor UTF-16 with a byte order mark.
var ErrNotUTF8 = errors.New("the source is not UTF-8: save it as UTF-8")

// Decode turns a file's bytes into text. UTF-8 comes back byte for byte, with its byte order mark if it has one.
func Decode(raw []byte) (string, error) {
	if utf8.Valid(raw) {
		return string(raw), nil
	}
	text, err := unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM).NewDecoder().Bytes(raw)
	// The decoder puts U+FFFD for what is not UTF-16, which would lose the user's bytes without a word.
	if err != nil || bytes.ContainsRune(text, utf8.RuneError) && !bytes.Contains(raw, []byte{0xfd, 0xff}) &&
		!bytes.Contains(raw, []byte{0xff, 0xfd}) {
		return "", ErrNotUTF8
	}
	return string(text), nil
}

// Hash identifies a source: the SHA-256 of its text, in hexadecimal.
func Hash(source string) string {
	sum := sha256.Sum256([]byte(source))
	return hex.EncodeToString(sum[:])
}

// locate gives the 1-based line and column of a byte offset, as an editor shows them.
func locate(text string, offset int) (line, column int) {
	line, column = 1, 1
	for i, r := range text[:min(offset, len(text))] {
		if r == '\n' || r == '\r' && !strings.HasPrefix(text[i:], "\r\n") {
			line, column = line+1, 1
		} else {
			column++
		}
	}
	return line, column
}

// A grid is one tool's way of counting lines and columns.
type grid struct {
	lineBreaks string
	width      func(rune) int
}

const jsLineBreaks = "\n\r\u2028\u2029"

var (
	editorGrid    = grid{"\n\r", func(rune) int { return 1 }}
	engineGrid    = grid{"\n", func(rune) int { return 1 }}
	esbuildGrid   = grid{jsLineBreaks, utf8.RuneLen}
	sourceMapGrid = grid{jsLineBreaks, utf16.RuneLen}
)

// step moves a 0-based line and column past the character r, with which rest begins.
func (g grid) step(line, column int, r rune, rest string) (int, int) {
	if strings.ContainsRune(g.lineBreaks, r) && !strings.HasPrefix(rest, "\r\n") {
		return line + 1, 0
	}
	return line, column + g.width(r)
}

// offset finds a 0-based line and column in text. A place beyond the text is its end.
func (g grid) offset(text string, line, column int) int {
	atLine, atColumn := 0, 0
	for i, r := range text {
		if atLine > line || atLine == line && atColumn >= column {
			return i
		}
		atLine, atColumn = g.step(atLine, atColumn, r, text[i:])
	}
	return len(text)
}

// place is the inverse of offset.
func (g grid) place(text string, offset int) (line, column int) {
	for i, r := range text[:offset] {
		line, column = g.step(line, column, r, text[i:])
	}
	return line, column
}

// withLineFeeds drops a byte order mark and makes every line end with LF. No line or column moves.
func withLineFeeds(text string) string {
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff"))
}

// A lineIndex finds many places in one text. Its lines count from 1.
type lineIndex struct {
	grid   grid
	text   string
	starts []int
}

func indexLines(text string, g grid) lineIndex {
	index := lineIndex{g, text, []int{0}}
	for i, r := range text {
		if line, _ := g.step(0, 0, r, text[i:]); line > 0 {
			index.starts = append(index.starts, i+utf8.RuneLen(r))
		}
	}
	return index
}

func (x lineIndex) lineAt(offset int) int {
	next, _ := slices.BinarySearch(x.starts, offset+1)
	return next
}

// offset takes a column from 0.
func (x lineIndex) offset(line, column int) int {
	if line > len(x.starts) {
		return len(x.text)
	}
	return x.starts[line-1] + x.grid.offset(x.text[x.starts[line-1]:], 0, column)
}

func (x lineIndex) followsBlank(line int) bool {
	return line > 1 && strings.TrimSpace(x.text[x.starts[line-2]:x.starts[line-1]]) == ""
}

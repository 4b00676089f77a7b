package script

import (
	"bytes"
	"cmp"
	"compress/flate"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"
	"unicode/utf8"
)

// Place is a position in what the user wrote, from 1, in characters. File is "" unless the bot is a bundle, and
// then it is a path from the folder of the bundle's main file.
type Place struct {
	File   string `json:"file,omitempty"`
	Line   int    `json:"line,omitempty"`
	Column int    `json:"column,omitempty"`
}

// originPrefix starts the last line of a bundle. A checksum of the text above and the packed origins follow it.
// Stored drafts and versions hold this format, so another format needs another prefix.
const originPrefix = "//# arenaOrigins="

const (
	maxOriginBytes = 8 * MaxBytes // unpacked
	maxFileName    = 300          // bytes
)

// origins say which file and line each part of a bundle came from. A source map would say the same in about as many
// bytes as the code has; here an anchor is needed only where the bundle stops keeping pace with the user's text.
type origins struct {
	files   []string // the main file first
	anchors []anchor // in the bundle's order
}

// An anchor holds from its line and column of the bundle to the next anchor.
type anchor struct {
	line, column           int
	file                   int
	lineShift, columnShift int // what to add to a place in the bundle
}

func (a *anchor) fields() [5]*int {
	return [...]*int{&a.line, &a.column, &a.file, &a.lineShift, &a.columnShift}
}

// add records that a line and column of the bundle came from a place. Calls come in the bundle's order.
func (o *origins) add(line, column int, from Place) {
	if known, ok := o.place(line, column); ok && known == from {
		return
	}
	file := slices.Index(o.files, from.File)
	if file < 0 {
		file, o.files = len(o.files), append(o.files, from.File)
	}
	o.anchors = append(o.anchors, anchor{line, column, file, from.Line - line, from.Column - column})
}

// place reports false for the helpers that the bundler put first. Nil origins are those of a single file.
func (o *origins) place(line, column int) (Place, bool) {
	if o == nil {
		return Place{Line: line, Column: column}, true
	}
	next, _ := slices.BinarySearchFunc(o.anchors, anchor{line: line, column: column + 1}, func(a, b anchor) int {
		return cmp.Or(cmp.Compare(a.line, b.line), cmp.Compare(a.column, b.column))
	})
	if next == 0 {
		return Place{}, false
	}
	a := o.anchors[next-1]
	return Place{File: o.files[a.file], Line: max(1, line+a.lineShift), Column: max(1, column+a.columnShift)}, true
}

// relocate moves diagnostics from the bundle to the user's files.
func (o *origins) relocate(diagnostics []Diagnostic) []Diagnostic {
	for i := range diagnostics {
		if d := &diagnostics[i]; d.Line > 0 {
			at, _ := o.place(d.Line, d.Column)
			d.File, d.Line, d.Column = at.File, at.Line, at.Column
		}
	}
	return diagnostics
}

// checksum is blind to the line ends and byte order mark that an editor or a form may give a bundle.
func checksum(body string) string {
	return fmt.Sprintf("%08x", crc32.ChecksumIEEE([]byte(withLineFeeds(body))))
}

// trailer is the line that follows a bundle's body.
func (o *origins) trailer(body string) string {
	raw := append([]byte(strings.Join(o.files, "\n")), 0)
	var previous anchor
	for _, a := range o.anchors {
		for i, field := range a.fields() {
			raw = binary.AppendVarint(raw, int64(*field-*previous.fields()[i]))
		}
		previous = a
		previous.column, previous.columnShift = 0, 0 // columns repeat more often than their differences do
	}
	var packed bytes.Buffer
	packer, _ := flate.NewWriter(&packed, flate.BestCompression) // the level is valid, and a buffer cannot fail
	_, _ = packer.Write(raw)
	_ = packer.Close()
	return originPrefix + checksum(body) + "," + base64.RawURLEncoding.EncodeToString(packed.Bytes()) + "\n"
}

// IsBundle reports whether a source was made from several files, even if it has been edited since.
func IsBundle(source string) bool { return strings.Contains(source, "\n"+originPrefix) }

// readOrigins returns nil unless the text is a bundle as it was made. Once someone has edited it, its own lines are
// the ones to name.
func readOrigins(text string) *origins {
	end := strings.LastIndex(text, "\n"+originPrefix) + 1
	if end == 0 {
		return nil
	}
	sum, encoded, _ := strings.Cut(strings.TrimSpace(text[end+len(originPrefix):]), ",")
	packed, err := base64.RawURLEncoding.DecodeString(encoded)
	if err != nil || sum != checksum(text[:end]) {
		return nil
	}
	raw, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewReader(packed)), maxOriginBytes))
	if err != nil {
		return nil
	}
	return unpackOrigins(raw)
}

func unpackOrigins(raw []byte) *origins {
	names, raw, _ := bytes.Cut(raw, []byte{0})
	o := &origins{files: strings.Split(string(names), "\n")}
	if !utf8.Valid(names) || slices.ContainsFunc(o.files, func(name string) bool { return len(name) > maxFileName }) {
		return nil
	}
	for a := (anchor{}); len(raw) > 0; a.column, a.columnShift = 0, 0 {
		for _, field := range a.fields() {
			change, size := binary.Varint(raw)
			if size <= 0 || change > maxFileBytes || change < -maxFileBytes {
				return nil
			}
			*field, raw = *field+int(change), raw[size:]
		}
		if a.file < 0 || a.file >= len(o.files) {
			return nil
		}
		o.anchors = append(o.anchors, a)
	}
	return o
}

// SourceLines returns a function that finds a line of the user's files in a source. In a bundle that is the first
// line which holds code from it, or 0 if none does. In any other source it is the line itself.
func SourceLines(source string) func(Place) int {
	text := withLineFeeds(source)
	from := readOrigins(text)
	if from == nil {
		return func(at Place) int { return at.Line }
	}
	first := map[Place]int{}
	code, _ := scan(text)
	line, column, offset := 0, 0, 0
	for _, t := range code {
		for i, r := range text[offset:t.offset] {
			line, column = editorGrid.step(line, column, r, text[offset+i:])
		}
		offset = t.offset
		// The bundler moves brackets and adds semicolons, so only a word or a literal says where a line is from.
		at, known := from.place(line+1, column+1)
		if at.Column = 0; known && t.kind != punctuation && first[at] == 0 {
			first[at] = line + 1
		}
	}
	return func(at Place) int { return first[Place{File: at.File, Line: at.Line}] }
}

package spreadsheet

import (
	"encoding/csv"
	"io"
	"regexp"
)

// A formula starts with one of these signs. It can also start after a semicolon or tab within a cell, because a
// spreadsheet set to another separator splits the line there.
const cellStart, formulaStart = `(^|[;\t])`, `([\s\p{Z}"]*[-=+@－＝＋＠])`

var (
	formula        = regexp.MustCompile(cellStart + formulaStart)
	guardedFormula = regexp.MustCompile(cellStart + `'` + formulaStart)
	plainNumber    = regexp.MustCompile(`^-\d+(\.\d+)?$`)
)

// Write writes rows as CSV for a spreadsheet: UTF-8 with a byte-order mark, without which Excel garbles Chinese, and
// CRLF. Text that would run as a formula gets an apostrophe in front, so a password or key should not start with
// = + - or @. Plain numbers such as -3 are left alone.
func Write(w io.Writer, rows [][]string) error {
	if _, err := io.WriteString(w, "\uFEFF"); err != nil {
		return err
	}
	out := csv.NewWriter(w)
	out.UseCRLF = true
	var cells []string
	for _, row := range rows {
		cells = cells[:0]
		for _, cell := range row {
			cells = append(cells, guard(cell))
		}
		if err := out.Write(cells); err != nil {
			return err
		}
	}
	out.Flush()
	return out.Error()
}

func guard(cell string) string {
	if plainNumber.MatchString(cell) {
		return cell
	}
	return formula.ReplaceAllString(cell, "$1'$2")
}

// Unguard drops the apostrophes that Write put in a cell.
func Unguard(cell string) string { return guardedFormula.ReplaceAllString(cell, "$1$2") }

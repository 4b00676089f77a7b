package spreadsheet

import (
	"bytes"
	"cmp"
	"errors"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/football-code-arena/arena/internal/locale"
)

// readWorkbook reads the one sheet that is not hidden and has teams under a header.
func readWorkbook(raw []byte) (roster Roster, err error) {
	if err := vetWorkbook(raw); err != nil {
		return Roster{}, err
	}
	defer func() {
		if recover() != nil { // the library trusts some of a file's indexes
			roster, err = Roster{}, errDamaged
		}
	}()
	// With equal limits it writes no temporary files.
	limits := excelize.Options{UnzipSizeLimit: MaxUnpackedBytes, UnzipXMLSizeLimit: MaxUnpackedBytes}
	book, err := excelize.OpenReader(bytes.NewReader(raw), limits)
	if err != nil || len(book.GetSheetList()) == 0 {
		return Roster{}, errDamaged
	}
	defer book.Close()
	chosen, others, err := chooseSheet(book)
	if err != nil {
		return Roster{}, err
	}
	if roster, err = chosen.roster(); err == nil {
		roster.OtherSheets = others
	}
	return roster, err
}

// chooseSheet also names the other sheets that hold anything.
func chooseSheet(book *excelize.File) (chosen *sheet, others []string, _ error) {
	var hidden, bare *sheet // a roster that cannot be seen, and a header with nothing below it
	for _, name := range book.GetSheetList() {
		s := &sheet{book: book, name: name}
		visible, _ := book.GetSheetVisible(name) // the sheet exists
		head, err := s.header()
		switch {
		case s.fault != nil:
			return nil, nil, s.fault
		case !s.goesBeyond(0):
			continue
		case errors.Is(err, errNoHeader):
		case !visible:
			hidden = s
		case err == nil && !s.goesBeyond(head.number):
			bare = s
			continue
		case chosen != nil:
			return nil, nil, &Error{locale.M("spreadsheet.two_sheets", "first", chosen.name, "second", name)}
		default:
			chosen = s
			continue
		}
		others = append(others, name)
	}
	switch {
	case chosen == nil && hidden != nil:
		return nil, nil, &Error{locale.M("spreadsheet.hidden_sheet", "sheet", hidden.name)}
	case chosen != nil || bare != nil:
		return cmp.Or(chosen, bare), others, nil
	case len(others) == 0:
		return nil, nil, &Error{locale.M("spreadsheet.empty")}
	}
	return nil, nil, &Error{locale.M("spreadsheet.no_sheet", "rows", headerRows)}
}

// sheet is one sheet of a workbook. Reading its rows stops at the first fault, which it keeps.
type sheet struct {
	book  *excelize.File
	name  string
	fault error
	// merged has the rows whose team name is merged with the one above. It is nil until it is needed.
	merged map[int]bool
}

// sheetRow has its cells as the spreadsheet shows them, and as it stores them.
type sheetRow struct {
	record
	stored record
	hidden bool
}

// rows yields the rows that hold anything, if only a formula.
func (s *sheet) rows(yield func(sheetRow) bool) {
	shown, err := s.book.Rows(s.name)
	stored, storedErr := s.book.Rows(s.name)
	if err != nil || storedErr != nil {
		s.fault = errDamaged
		return
	}
	for number := 1; shown.Next() && stored.Next(); number++ {
		cells, err := shown.Columns()
		values, storedErr := stored.Columns(excelize.Options{RawCellValue: true})
		if err != nil || storedErr != nil {
			s.fault = errDamaged
			return
		}
		if len(values) > 0 && !yield(sheetRow{newRecord(number, cells), newRecord(number, values), shown.GetRowOpts().Hidden}) {
			return
		}
	}
	if shown.Error() != nil {
		s.fault = errDamaged
	}
}

// goesBeyond reports whether there is any text below a row.
func (s *sheet) goesBeyond(number int) bool {
	for row := range s.rows {
		if row.number > number && (row.filled > 0 || number > 0) { // below a header, a formula counts too
			return true
		}
	}
	return false
}

func (s *sheet) header() (header, error) {
	return findHeader(func(rune) iter.Seq[record] {
		return func(yield func(record) bool) {
			s.rows(func(row sheetRow) bool { return row.filled == 0 || yield(row.record) })
		}
	}, ",")
}

func (s *sheet) roster() (Roster, error) {
	head, err := s.header()
	if err != nil {
		return Roster{}, err
	}
	roster, err := head.roster(func(yield func(record) bool) {
		for row := range s.rows {
			if row.number <= head.number {
				continue
			}
			if s.fault = s.check(head, row); s.fault != nil {
				return
			}
			if row.filled == 0 || row.cell(head.column) == "" && s.isMergedUp(head.column, row.number) {
				continue
			}
			// Cells cannot slip out of line here as they can in CSV, so one with no heading is only a note.
			row.cells = slices.Concat(row.cells, make([]string, len(head.cells)))[:len(head.cells)]
			if !yield(row.record) {
				return
			}
		}
	})
	if err = cmp.Or(s.fault, err); err != nil {
		return Roster{}, err
	}
	return roster, nil
}

var (
	formulaError = regexp.MustCompile(`^#(N/A|(REF|VALUE|DIV/0|NUM|NULL|SPILL|CALC)!|NAME\?)$`)
	// longNumber may have lost digits, since a spreadsheet keeps 15.
	longNumber = regexp.MustCompile(`^(\d{16,}|[\d.]+[Ee]\+\d+)$`)
)

// check refuses a row whose name or secrets may not be what its author sees, or typed.
func (s *sheet) check(head header, row sheetRow) error {
	if row.hidden && row.cell(head.column) != "" {
		return &Error{locale.M("spreadsheet.hidden_row", "row", row.number)}
	}
	for _, column := range []int{head.column, head.columnOf(Password), head.columnOf(Key)} {
		if column < 0 || column >= len(row.stored.cells) {
			continue
		}
		cell, _ := excelize.CoordinatesToCellName(column+1, row.number) // the sheet has it
		switch shown, stored := row.cell(column), row.stored.cell(column); {
		case formulaError.MatchString(shown) || (stored == "" || stored == "0") && s.lacksResult(cell):
			return &Error{locale.M("spreadsheet.no_result", "cell", cell)}
		case !isAsTyped(shown, stored) || longNumber.MatchString(stored) && s.isNumber(cell):
			return &Error{locale.M("spreadsheet.converted", "cell", cell, "shown", shown)}
		}
	}
	return nil
}

// lacksResult reports whether a cell that is empty or 0 has a formula that gave no text: programs that write workbooks
// leave formulas like that, for a spreadsheet to work out.
func (s *sheet) lacksResult(cell string) bool {
	formula, _ := s.book.GetCellFormula(s.name, cell) // a sheet that cannot be read has failed before
	kind, _ := s.book.GetCellType(s.name, cell)
	return formula != "" && kind != excelize.CellTypeFormula
}

func (s *sheet) isNumber(cell string) bool {
	kind, _ := s.book.GetCellType(s.name, cell) // as above
	return kind == excelize.CellTypeUnset || kind == excelize.CellTypeNumber
}

// isAsTyped is false for text that a spreadsheet has turned into a date, a time or a rounded number, as it does with
// 3-1 and 3:1. A format that only pads or labels a number, as in 007, changes nothing.
func isAsTyped(shown, stored string) bool {
	value, err := strconv.ParseFloat(stored, 64)
	if err != nil || shown == stored {
		return strings.Contains(shown, stored)
	}
	if seen, err := strconv.ParseFloat(strings.ReplaceAll(shown, ",", ""), 64); err == nil {
		return seen == value
	}
	return strings.Contains(shown, stored) || strings.HasSuffix(shown, "%") || shown == "TRUE" || shown == "FALSE"
}

// isMergedUp reports whether a cell is merged with the one above, as a team's name is beside a row for each member.
func (s *sheet) isMergedUp(column, number int) bool {
	if s.merged == nil {
		s.merged = map[int]bool{}
		areas, _ := s.book.GetMergeCells(s.name, true) // without them, the row is refused for its lack of a name
		for _, area := range areas {
			left, top, _ := excelize.CellNameToCoordinates(area.GetStartAxis())
			_, bottom, _ := excelize.CellNameToCoordinates(area.GetEndAxis())
			for row := top + 1; left == column+1 && row <= min(bottom, top+mergedRows); row++ {
				s.merged[row] = true
			}
		}
	}
	return s.merged[number]
}

// mergedRows is more than any team has members.
const mergedRows = 100

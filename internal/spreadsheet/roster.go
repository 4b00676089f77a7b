package spreadsheet

import (
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/football-code-arena/arena/internal/locale"
)

// The limits of a roster.
const (
	MaxRosterBytes = 4 << 20
	MaxRosterTeams = 5000
)

// Roster is a list of teams.
type Roster struct {
	Teams []Row
	// Columns are the headed ones beside the names.
	Columns []Column
	// OtherSheets names the sheets of a workbook that hold something and were not read.
	OtherSheets []string
}

// Row is a team in a roster.
type Row struct {
	Number        int // the row as a spreadsheet shows it, from 1
	Name          string
	Password, Key string // "" if the roster has none
	// Fault says why the row has no Name. Only ReadRows gives such a row.
	Fault *Error
}

// Column is a heading, and the secret that it stands for, if any.
type Column struct {
	Heading string
	Holds   Secret
}

// Secret is a kind of column that an import can keep.
type Secret int

// The secrets. The zero Secret is any other column.
const (
	Password Secret = 1 + iota
	Key
)

// separatorLine is a first line that tells Excel the separator. Excel does not show it as a row.
var separatorLine = regexp.MustCompile(`(?i)^"?sep=([^"\n])"?[,;\t ]*\n`)

// ReadRoster returns the teams in a CSV file or an .xlsx workbook, in order. Whether the names are valid and distinct
// is left to the caller. Every error is an *Error.
//
// encoding is "" for UTF-8, or a label such as "gbk". A workbook, or text with a byte-order mark, needs none.
func ReadRoster(raw []byte, encoding string) (Roster, error) {
	roster, err := ReadRows(raw, encoding)
	for _, row := range roster.Teams {
		if row.Fault != nil {
			return Roster{}, row.Fault
		}
	}
	return roster, err
}

// ReadRows is ReadRoster for a preview: it reads on past a row whose fault leaves the other rows clear.
func ReadRows(raw []byte, encoding string) (Roster, error) {
	if len(raw) > MaxRosterBytes {
		return Roster{}, &Error{locale.M("spreadsheet.too_large", "megabytes", MaxRosterBytes>>20)}
	}
	if isWorkbook(raw) {
		return readWorkbook(raw)
	}
	text, err := decode(raw, encoding)
	if err != nil {
		return Roster{}, err
	}
	if strings.TrimFunc(text, isBlank) == "" {
		return Roster{}, &Error{locale.M("spreadsheet.empty")}
	}
	tried := separators
	if found := separatorLine.FindStringSubmatch(text); found != nil {
		text, tried = text[len(found[0]):], found[1]
	}
	head, err := findHeader(func(separator rune) iter.Seq[record] { return records(text, separator) }, tried)
	if err != nil {
		return Roster{}, err
	}
	return head.roster(records(text, head.separator))
}

func (h header) roster(rows iter.Seq[record]) (roster Roster, err error) {
	for column, heading := range h.cells {
		if column != h.column && heading != "" {
			roster.Columns = append(roster.Columns, Column{heading, secretHeadings[bareHeading(heading)]})
		}
	}
	roster.Teams, err = h.teams(rows)
	return roster, err
}

// total is what stands in the name column of a row that sums up the others.
var total = regexp.MustCompile(`(?i)^((grand )?totals?|合计|总计|共计)[:：]?$`)

// teams reads the rows below the header. It passes over a repeat of the header, as in lists joined end to end, and the
// code fence around a table that was copied from a chat.
func (h header) teams(rows iter.Seq[record]) ([]Row, error) {
	var teams []Row
	previous, password, key := h.number, h.columnOf(Password), h.columnOf(Key)
	for row := range rows {
		if row.number <= h.number || slices.Equal(row.cells, h.cells) || row.filled == 1 && row.cells[0] == "```" {
			continue
		}
		if columns := row.nameColumns(); len(columns) > 0 &&
			(row.number > previous+1 || len(teams) == 0 && slices.Contains(columns, h.column)) {
			return nil, &Error{locale.M("spreadsheet.two_headers", "first", h.number, "second", row.number)}
		}
		name, fault := h.name(row)
		if row.badQuote { // it may have swallowed the rows below
			return nil, fault
		}
		if len(teams) == MaxRosterTeams {
			return nil, &Error{locale.M("spreadsheet.too_many", "limit", MaxRosterTeams)}
		}
		teams, previous = append(teams, Row{row.number, name, row.cell(password), row.cell(key), fault}), row.number
	}
	if len(teams) == 0 {
		return nil, &Error{locale.M("spreadsheet.no_teams", "row", h.number)}
	}
	if last := teams[len(teams)-1]; len(teams) > 1 && total.MatchString(last.Name) {
		return nil, &Error{locale.M("spreadsheet.total_row", "row", last.Number, "name", last.Name)}
	}
	return teams, nil
}

// name returns a row's team name, unless the row does not line up with the header.
func (h header) name(row record) (string, *Error) {
	surplus := row.cells[min(len(h.cells), len(row.cells)):]
	switch {
	case row.badQuote:
		return "", &Error{locale.M("spreadsheet.bad_quote", "row", row.number)}
	case strings.Join(surplus, "") != "":
		return "", &Error{locale.M("spreadsheet.extra_cells", "row", row.number, "header", h.number)}
	case len(row.cells) < len(h.cells) && strings.ContainsAny(row.cells[min(h.column, len(row.cells)-1)], h.otherSeparators()):
		return "", &Error{locale.M("spreadsheet.mixed_separators", "row", row.number, "header", h.number)}
	case h.column >= len(row.cells) || row.cells[h.column] == "":
		return "", &Error{locale.M("spreadsheet.no_name", "row", row.number, "column", h.cells[h.column])}
	}
	return Unguard(row.cells[h.column]), nil
}

func (h header) otherSeparators() string {
	return strings.ReplaceAll(separators, string(h.separator), "")
}

// columnOf is -1 for a secret that the roster lacks.
func (h header) columnOf(secret Secret) int {
	return slices.IndexFunc(h.cells, func(heading string) bool {
		return secretHeadings[bareHeading(heading)] == secret
	})
}

func (r record) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return Unguard(r.cells[column])
}

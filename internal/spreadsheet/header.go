package spreadsheet

import (
	"iter"
	"regexp"
	"strings"

	"golang.org/x/text/width"

	"github.com/football-code-arena/arena/internal/locale"
)

// separators are tried in this order, so a sheet of one column is read with commas.
const separators = ",;\t，"

// headerRows is how far down the header may be.
const headerRows = 100

// A heading is certain if it can only mean a team's name. It is likely if it could also head people's names or team
// numbers, so a certain heading wins over it.
const likely, certain = 1, 2

var headings = map[string]int{
	"name": likely, "names": likely, "team": likely, "teams": likely,
	"名称": likely, "队伍": likely, "球队": likely, "团队": likely, "战队": likely, "参赛队": likely, "参赛队伍": likely,
	"teamname": certain, "teamnames": certain, "nameofteam": certain,
	"队名": certain, "队伍名": certain, "队伍名称": certain, "球队名": certain, "球队名称": certain, "团队名": certain,
	"团队名称": certain, "战队名": certain, "战队名称": certain, "参赛队名": certain, "参赛队伍名称": certain,
	"隊名": certain, "隊伍名稱": certain,
}

var secretHeadings = map[string]Secret{
	"password": Password, "passwords": Password, "teampassword": Password,
	"密码": Password, "密碼": Password, "登录密码": Password,
	"key": Key, "keys": Key, "teamkey": Key, "apikey": Key, "密钥": Key, "球队密钥": Key, "金鑰": Key,
}

// ornament is what forms and people put around a heading: a question number, marks, and a note or translation after it.
var ornament = regexp.MustCompile(`(?s)^\d+[.、､]|[\s\p{Z}_*:#.-]|[(/].*`)

// longestHeading is in bytes, with its ornaments.
const longestHeading = 200

func headingRank(cell string) int { return headings[bareHeading(cell)] }

func bareHeading(cell string) string {
	if cell == "" || len(cell) > longestHeading || strings.HasSuffix(cell, "#") { // "Team #" heads numbers
		return ""
	}
	return ornament.ReplaceAllString(strings.ToLower(width.Fold.String(cell)), "")
}

// nameColumns returns the columns whose headings most surely mean a team's name.
func (r record) nameColumns() []int {
	var columns []int
	best := likely
	for column, cell := range r.cells {
		rank := headingRank(cell)
		if rank > best {
			best, columns = rank, nil
		}
		if rank == best {
			columns = append(columns, column)
		}
	}
	return columns
}

var errNoHeader = &Error{locale.M("spreadsheet.no_header", "rows", headerRows)}

// header is the row that names the columns.
type header struct {
	record
	separator rune
	column    int // of the teams' names
}

// findHeader returns the first row with a name column, under whichever of the separators gives it the most columns.
// A heading that stands alone, such as "Teams", is a title if the next row is a wider header.
func findHeader(rows func(separator rune) iter.Seq[record], tried string) (header, error) {
	var best header
	first := headerRows // the first row with a heading
	for _, separator := range tried {
		for row := range rows(separator) {
			if row.number > headerRows {
				break
			}
			if len(row.nameColumns()) > 0 && row.outranks(best.record) {
				best, first = header{record: row, separator: separator}, min(first, row.number)
			}
		}
	}
	columns := best.nameColumns()
	if len(columns) == 0 {
		return header{}, errNoHeader
	}
	if len(columns) > 1 {
		return header{}, &Error{locale.M("spreadsheet.two_columns",
			"row", best.number, "first", best.cells[columns[0]], "second", best.cells[columns[1]])}
	}
	for row := range rows(best.separator) {
		if row.number >= best.number {
			break
		}
		if row.number > first { // a second line of the title, or a team in a list of one column
			return header{}, &Error{locale.M("spreadsheet.two_headers", "first", first, "second", best.number)}
		}
	}
	best.column = columns[0]
	return best, nil
}

func (r record) outranks(other record) bool {
	switch {
	case other.filled == 0:
		return true
	case (r.filled > 1) != (other.filled > 1):
		return r.filled > 1
	case r.number != other.number:
		return r.number < other.number
	}
	return len(r.cells) > len(other.cells)
}

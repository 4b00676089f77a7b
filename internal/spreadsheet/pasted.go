package spreadsheet

import (
	"errors"
	"strings"

	"github.com/football-code-arena/arena/internal/locale"
)

// ReadPasted is ReadRows for text that was pasted into a form. With no heading and no tabs it is a bare list, in which
// each line is a name, commas and all.
func ReadPasted(text string) (roster Roster, bare bool, err error) {
	roster, err = ReadRows([]byte(text), "")
	if refusal, ok := errors.AsType[*Error](err); !ok || refusal.Message.ID != "spreadsheet.no_header" {
		return roster, false, err
	}
	for i, line := range strings.Split(lineEnds.Replace(text), "\n") {
		switch name := strings.TrimFunc(line, isBlank); {
		case name == "":
		case strings.Contains(name, "\t"):
			return Roster{}, false, err
		case len(roster.Teams) == MaxRosterTeams:
			return Roster{}, false, &Error{locale.M("spreadsheet.too_many", "limit", MaxRosterTeams)}
		default:
			roster.Teams = append(roster.Teams, Row{Number: i + 1, Name: name})
		}
	}
	return roster, true, nil
}

// Package spreadsheet reads rosters as spreadsheets save them, and writes CSV that spreadsheets open correctly.
package spreadsheet

import "github.com/football-code-arena/arena/internal/locale"

// Error is a fault in a user's file. Its message names the cause, and the row where there is one.
type Error struct{ Message locale.Message }

func (e *Error) Error() string { return e.Message.In(locale.English) }

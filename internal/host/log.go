package host

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// Actor is who asks for an action. The zero Actor is the command line.
type Actor struct {
	// Name is the host's.
	Name string
	// Ticket is the same for a form that is sent twice, and an action is done once for each. It may be "".
	Ticket string
	// Login is the host's login token.
	Login string
}

// withTicket is for an action whose entry must be found again: the entry's ID is the ticket.
func (by Actor) withTicket() Actor {
	by.Ticket = cmp.Or(by.Ticket, store.NewID())
	return by
}

// Entry is an action in the log.
type Entry struct {
	ID string
	At time.Time
	// Host is "" for the command line.
	Host string
	// Subject is the id of the team or tournament, if the action has one.
	Subject string
	What    locale.Message
}

var errRepeated = errors.New("the action has been done already")

// logs is the change that puts an action in the log. Made in the action's own transaction, it keeps the two together:
// no action goes unlogged, and a repeat, which it refuses, is undone.
func (by Actor) logs(ctx context.Context, subject string, what locale.Message) store.Change {
	return func(tx *store.Tx) error {
		encoded, _ := json.Marshal(what) // plain data
		inserted, err := tx.InsertHostAction(ctx, query.InsertHostActionParams{
			ID: cmp.Or(by.Ticket, store.NewID()), DoneAt: store.Now(), Host: by.Name,
			Subject: subject, What: string(encoded),
		})
		if err == nil && inserted == 0 {
			return errRepeated
		}
		return err
	}
}

// Log is the record of what hosts have done, on the site and on the command line.
type Log struct{ db *store.DB }

// once runs an action, which must make the change by.logs. If the actor's ticket has been used it succeeds and does
// nothing, even where doing it again would be refused.
func (l Log) once(ctx context.Context, by Actor, action func() error) error {
	if _, done, err := l.done(ctx, by); done || err != nil {
		return err
	}
	err := action()
	if err != nil {
		if _, done, _ := l.done(ctx, by); done { // the same form, sent at the same moment
			return nil
		}
	}
	return err
}

// done reports whether the actor's ticket has been used, and on which subject.
func (l Log) done(ctx context.Context, by Actor) (subject string, done bool, err error) {
	if by.Ticket == "" {
		return "", false, nil
	}
	row, err := l.db.HostAction(ctx, by.Ticket)
	if store.IsMissing(err) {
		return "", false, nil
	}
	return row.Subject, err == nil, err
}

// note logs an action that changes nothing else, such as reading a team's code. Call it before the action.
func (l Log) note(ctx context.Context, by Actor, subject string, what locale.Message) error {
	return l.once(ctx, by, func() error { return l.db.Write(ctx, by.logs(ctx, subject, what)) })
}

// Count is the number of entries about a subject, or of all if that is "".
func (l Log) Count(ctx context.Context, subject string) (int, error) {
	count, err := l.db.CountHostActions(ctx, subject)
	return int(count), err
}

// Entries lists the entries about a subject, or all if that is "", newest first.
func (l Log) Entries(ctx context.Context, subject string, skip, most int) ([]Entry, error) {
	return entriesFromRows(l.db.HostActions(ctx, subject, int32(skip), int32(most)))
}

func entryFromRow(row query.HostAction) (Entry, error) {
	entry := Entry{ID: row.ID, At: store.Time(row.DoneAt), Host: row.Host, Subject: row.Subject}
	if err := json.Unmarshal([]byte(row.What), &entry.What); err != nil {
		return Entry{}, fmt.Errorf("read the host's log: %w", err)
	}
	return entry, nil
}

func entriesFromRows(rows []query.HostAction, err error) ([]Entry, error) {
	entries := make([]Entry, len(rows))
	for i, row := range rows {
		var unreadable error
		if entries[i], unreadable = entryFromRow(row); unreadable != nil {
			return nil, unreadable
		}
	}
	return entries, err
}

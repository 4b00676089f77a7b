package host

import (
	"context"
	"strconv"

	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/secret"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/team"
)

// Card is a team's secrets as a host's page made them. Only hashes are stored, so they are derived from the action's
// ticket and the host's login token: that login can show the card again, and nobody else can.
//
// Password or Key is "" if it is not the team's now, because the action kept the old one or it has changed since.
type Card = team.Credentials

func (by Actor) loginHash() string { return secret.Digest(by.Login) }

func (by Actor) card(place int, id, name string) Card {
	password, key := team.Ticket(by.Ticket).Derive(by.Login, strconv.Itoa(place))
	return Card{ID: id, Name: name, Password: password, Key: key}
}

// EnrolOnCards is Enrol for a host who is logged in. It returns the id that Cards takes.
func (o *Operator) EnrolOnCards(ctx context.Context, by Actor, names []string) (string, error) {
	by = by.withTicket()
	batch := team.Batch{Teams: make([]Card, len(names))}
	for place, name := range names {
		batch.Teams[place] = by.card(place, "", name)
	}
	return by.Ticket, o.Enrol(ctx, by, batch, func([]Card) error { return nil })
}

// ResetOnCards is Reset for a host who is logged in. It returns the id that Cards takes.
func (o *Operator) ResetOnCards(ctx context.Context, by Actor, teams []team.Team, keepKeys bool) (string, error) {
	by = by.withTicket()
	fresh := make([]Card, len(teams))
	for place, t := range teams {
		fresh[place] = by.card(place, t.ID, t.Name)
	}
	return by.Ticket, o.reset(ctx, by, fresh, keepKeys, func() error { return nil })
}

// Cards returns the cards that an action made under this login, except those that a later card has replaced.
func (o *Operator) Cards(ctx context.Context, by Actor, actionID string) ([]Card, error) {
	rows, err := o.db.Cards(ctx, actionID, by.loginHash())
	if err == nil && len(rows) == 0 {
		return nil, problem.New(problem.NotFound, "host.no_cards")
	}
	by.Ticket = actionID
	cards := make([]Card, len(rows))
	for i, row := range rows {
		if cards[i] = by.card(int(row.Place), row.ID, row.Name); !row.SamePassword {
			cards[i].Password = ""
		}
		if secret.Digest(cards[i].Key) != row.KeyHash {
			cards[i].Key = ""
		}
	}
	return cards, err
}

// WithCards lists the actions whose cards this login can show, newest first.
func (o *Operator) WithCards(ctx context.Context, by Actor) ([]Entry, error) {
	return entriesFromRows(o.db.ActionsWithCards(ctx, by.loginHash()))
}

// CardOf returns the id of the action that has a team's card, or "" if this login cannot show one.
func (o *Operator) CardOf(ctx context.Context, by Actor, teamID string) (string, error) {
	actionID, err := o.db.CardOfTeam(ctx, teamID, by.loginHash())
	if store.IsMissing(err) {
		return "", nil
	}
	return actionID, err
}

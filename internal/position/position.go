// Package position reads where a drill starts: a view that the arena gave, or one written by hand.
package position

import (
	"cmp"
	"encoding/json"
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/script"
)

// MaxBytes is ten times a view written out with the widest indentation.
const MaxBytes = 64 << 10

// Position is a view as it was given. Only the players' places, and the ball's place or owner, are needed.
type Position struct {
	Tick  *float64 `json:"tick"`
	Score struct {
		Me  float64 `json:"me"`
		Opp float64 `json:"opp"`
	} `json:"score"`
	Rules struct {
		League string `json:"league"`
	} `json:"rules"`
	Me   team `json:"me"`
	Opp  team `json:"opp"`
	Ball struct {
		Pos   *vec `json:"pos"`
		Vel   *vec `json:"vel"`
		Owner *struct {
			Side   string   `json:"side"`
			Player *float64 `json:"player"`
		} `json:"owner"`
	} `json:"ball"`

	// MatchID, with Tick, stands for a view of a stored match.
	MatchID string `json:"matchId"`

	// What holds a view is taken for it: one tick, a forfeit, or a reply of ticks, whose first counts.
	View  *Position  `json:"view"`
	Ticks []Position `json:"ticks"`

	// JSON is the text that was read, in UTF-8.
	JSON []byte `json:"-"`
	// name is what errors call the position.
	name string
	// seen is set instead of the rest for a view that the referee gave.
	seen *game.View
}

type team struct {
	Players []struct {
		Pos     *vec     `json:"pos"`
		Vel     *vec     `json:"vel"`
		Stamina *float64 `json:"stamina"`
	} `json:"players"`
}

type vec struct {
	X *float64 `json:"x"`
	Y *float64 `json:"y"`
	Z float64  `json:"z"`
}

// Parse reads a position. Its errors name a field under the name given, as in from.ball.pos.
func Parse(name string, raw []byte) (*Position, error) {
	text, err := script.Decode(raw)
	if err != nil || len(raw) > MaxBytes {
		return nil, problem.New(problem.BadRequest, "position.unreadable", "name", name, "kilobytes", MaxBytes>>10)
	}
	p, clean := new(Position), []byte(strings.TrimPrefix(text, "\uFEFF"))
	err = json.Unmarshal(clean, p)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, problem.New(problem.BadRequest, "position.wrong_type",
			"field", strings.TrimSuffix(name+"."+wrong.Field, "."))
	}
	if err != nil {
		return nil, problem.New(problem.BadRequest, "position.not_json", "name", name, "cause", err.Error())
	}
	if len(p.Ticks) > 0 {
		p = &p.Ticks[0]
	}
	p = cmp.Or(p.View, p)
	p.name, p.JSON = name, clean
	return p, nil
}

// InMatch stands for the view at a tick of a stored match.
func InMatch(matchID string, tick int) *Position {
	return &Position{MatchID: matchID, Tick: new(float64(tick)), name: "from"}
}

// Seen is the position that p stands for, now that the referee has given its view.
func (p *Position) Seen(rules *game.League, view game.View) *Position {
	seen := &Position{name: p.name, seen: &view}
	seen.Rules.League = rules.Name
	return seen
}

// league is the one that the view names, or nil.
func (p *Position) league() (*game.League, error) {
	if found := game.FindLeague(p.Rules.League); found != nil || p.Rules.League == "" {
		return found, nil
	}
	return nil, problem.New(problem.BadRequest, "position.bad_league", "field", p.name+".rules.league",
		"leagues", league.List(game.Leagues))
}

// At is the position's tick.
func (p *Position) At() (int, error) {
	c := checker{name: p.name}
	if p.MatchID != "" {
		c.given("tick", p.Tick)
	}
	tick := c.whole("tick", *cmp.Or(p.Tick, new(0.0)), game.Ticks-1)
	return tick, c.err
}

// in returns the view, with home as its own side, if it is one that a league's rules allow.
func (p *Position) in(rules *game.League) (game.View, error) {
	c := checker{name: p.name, rules: rules}
	if p.seen != nil {
		if slices.Index(game.Leagues, rules) < slices.Index(game.Leagues, game.FindLeague(p.Rules.League)) {
			c.refuse("position.lower_league", "matchId", "theirs", p.Rules.League, "league", rules.Name)
		}
		return (&game.Drill{From: *p.seen}).As(game.Home).From, c.err
	}
	view := game.View{Side: game.Home, Owner: game.PlayerID{Side: game.Nobody}}
	view.Tick, c.err = p.At()
	view.MyGoals = c.whole("score.me", p.Score.Me, game.Ticks)
	view.OppGoals = c.whole("score.opp", p.Score.Opp, game.Ticks)
	view.Me, view.Opp = c.team("me.players", p.Me), c.team("opp.players", p.Opp)

	ball := &p.Ball
	if ball.Owner == nil {
		pos, vel := c.place("ball.pos", ball.Pos), c.velocity("ball.vel", ball.Vel, rules.MaxKickSpeed)
		view.Ball = game.Ball{Pos: game.Vec3{X: pos.X, Y: pos.Y}, Vel: game.Vec3{X: vel.X, Y: vel.Y}}
		if c.err == nil {
			view.Ball.Pos.Z, view.Ball.Vel.Z = c.height(ball.Pos.Z, cmp.Or(ball.Vel, &vec{}).Z)
		}
		return view, c.err
	}

	players := &view.Me
	switch view.Owner.Side = game.Home; ball.Owner.Side {
	case "me":
	case "opp":
		view.Owner.Side, players = game.Away, &view.Opp
	default:
		c.refuse("position.bad_side", "ball.owner.side")
	}
	view.Owner.Player = c.whole("ball.owner.player", c.given("ball.owner.player", ball.Owner.Player), game.Squad-1)
	if at := players[view.Owner.Player].Pos; ball.Pos != nil {
		if pos := c.place("ball.pos", ball.Pos); math.Hypot(pos.X-at.X, pos.Y-at.Y) > rules.ControlRadius {
			c.refuse("position.away_from_owner", "ball.pos", "x", at.X, "y", at.Y)
		}
	}
	return view, c.err
}

// Start returns the league and the drill of a request: the league asked for, if any, or else the higher of the
// position's and the opponents'. ticks is nil for the rest of the match.
func (p *Position) Start(asked, opponents *game.League, ticks *int) (*game.League, *game.Drill, error) {
	if p.MatchID != "" {
		return nil, nil, problem.New(problem.BadRequest, "position.needs_server", "name", p.name)
	}
	own, err := p.league()
	if err != nil {
		return nil, nil, err
	}
	rules := cmp.Or(asked, league.Implied(own, opponents))
	view, err := p.in(rules)
	if err == nil && ticks != nil && (*ticks < 1 || *ticks > game.Ticks) {
		err = problem.OutOfRange("ticks", 1, game.Ticks)
	}
	return rules, &game.Drill{From: view, Ticks: *cmp.Or(ticks, new(0))}, err
}

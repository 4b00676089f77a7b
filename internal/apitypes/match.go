package apitypes

import (
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/script"
)

// Match is a whole match, in absolute coordinates.
type Match struct {
	ID         string            `json:"id"`
	Kind       string            `json:"kind" jsonschema:"simulation, boss, ladder, tournament or local"`
	Seed       string            `json:"seed"`
	Rules      RulesVersion      `json:"rules"`
	Engine     string            `json:"engine"`
	Field      Pitch             `json:"field"`
	PlayedAt   time.Time         `json:"playedAt,omitzero"`
	Home       Contender         `json:"home"`
	Away       Contender         `json:"away"`
	Score      game.Score        `json:"score"`
	Winner     game.Side         `json:"winner"`
	Stats      Sides[game.Stats] `json:"stats"`
	Events     []Event           `json:"events"`
	Kicks      []game.KickResult `json:"kicks" jsonschema:"what became of each kick: goal, own_goal, saved, blocked, over, completed, collected, lost or loose"`
	Highlights []game.Highlight  `json:"highlights" jsonschema:"the ticks that hold the goals, forfeits and best chances, with their build-up"`
	Pruned     bool              `json:"pruned,omitempty" jsonschema:"the replay is no longer kept, so there are no events or frames"`
	Bots       OwnBots           `json:"bots" jsonschema:"only the side whose key or login was given"`
}

// Pitch is what a drawing of a match needs from its rules. A league has stamina, a crossbar and a box, or not.
type Pitch struct {
	Field
	RunSpeed float64   `json:"runSpeed" jsonschema:"a player who is faster is sprinting"`
	Stamina  float64   `json:"stamina,omitempty"`
	Crossbar float64   `json:"crossbar,omitempty"`
	Box      *game.Box `json:"box,omitempty"`
}

func pitchOf(l *game.League) Pitch {
	pitch := Pitch{Field: fieldOf(l), RunSpeed: l.MaxSpeed}
	if l.Legs != nil {
		pitch.Stamina = l.Legs.Stamina
	}
	if l.Air != nil {
		pitch.Crossbar, pitch.Box = l.Air.Crossbar, &l.Air.Box
	}
	return pitch
}

// Sides holds one thing for home and one for away.
type Sides[T any] struct {
	Home T `json:"home"`
	Away T `json:"away"`
}

// RulesVersion names the rules that a match was played under.
type RulesVersion struct {
	League  string `json:"league"`
	Version int    `json:"version"`
}

// Contender is the code on one side.
type Contender struct {
	Name    string `json:"name"`
	Hash    string `json:"hash"`
	TeamID  string `json:"teamId,omitempty"`
	Version int    `json:"version,omitempty" jsonschema:"absent for a boss or for unpublished code"`
	Boss    string `json:"boss,omitempty"`
}

// Contender renders a side.
func (r Reader) Contender(bot archive.Bot) Contender {
	if boss, ok := bots.FindBoss(bot.Owner); ok {
		return Contender{Name: boss.Name().In(r.Lang), Hash: bot.Hash, Boss: boss.Key}
	}
	return Contender{Name: bot.Name, Hash: bot.Hash, TeamID: bot.Owner, Version: bot.Version}
}

// OwnBots holds the private reports that the reader may see.
type OwnBots struct {
	Home *BotReport `json:"home,omitempty"`
	Away *BotReport `json:"away,omitempty"`
}

// BotReport is one bot's private account of a match.
type BotReport struct {
	Ops      Ops         `json:"ops"`
	Warnings []Warning   `json:"warnings"`
	Logs     []match.Log `json:"logs"`
	Error    *Forfeit    `json:"error"`
}

// Ops is what a bot spent.
type Ops struct {
	Total int64 `json:"total"`
	Peak  int64 `json:"peak" jsonschema:"the most in one tick"`
}

// Warning is a kind of slip that did not cost the match.
type Warning struct {
	Code      string `json:"code"`
	Message   string `json:"message"`
	Count     int    `json:"count"`
	FirstTick int    `json:"firstTick"`
	Player    *int   `json:"player"`
	script.Place
}

// Forfeit explains a forfeit to the bot's owner.
type Forfeit struct {
	Tick    int           `json:"tick"`
	Reason  string        `json:"reason" jsonschema:"exception, ops, memory, stack or timeout"`
	Message string        `json:"message"`
	File    string        `json:"file,omitempty" jsonschema:"absent for a bot of one file"`
	Line    int           `json:"line,omitempty"`
	Column  int           `json:"column,omitempty"`
	Stack   []match.Frame `json:"stack,omitempty" jsonschema:"the calls that were running, innermost first; 8 at most"`
	View    *View         `json:"view,omitempty" jsonschema:"what decide was given"`
}

// Match renders a match for a team, or for the public if teamID is "". A local match shows both bots.
func (r Reader) Match(m *archive.Record, teamID string) Match {
	out := Match{
		ID: m.ID, Kind: string(m.Kind), Seed: m.Seed,
		Rules: RulesVersion{m.League.Name, m.RulesVersion}, Engine: m.Engine,
		Field:    pitchOf(m.League),
		PlayedAt: m.PlayedAt, Home: r.Contender(m.Bots[game.Home]), Away: r.Contender(m.Bots[game.Away]),
		Score: m.Score, Winner: m.Winner, Stats: Sides[game.Stats]{m.Stats[game.Home], m.Stats[game.Away]},
		Events: []Event{}, Kicks: []game.KickResult{}, Highlights: []game.Highlight{}, Pruned: m.Replay == nil,
	}
	if m.Replay == nil {
		return out
	}
	own := func(side game.Side) *BotReport {
		if m.Kind != archive.Local && !m.Owns(teamID, side) {
			return nil
		}
		return new(r.botReport(m.League, m.Replay.Bots[side]))
	}
	out.Events, out.Kicks, out.Bots = NewEvents(m.Replay.Events), m.Kicks(), OwnBots{own(game.Home), own(game.Away)}
	out.Highlights = m.League.Highlights(m.Replay.Events, out.Kicks)
	return out
}

func (r Reader) botReport(league *game.League, bot match.BotReport) BotReport {
	out := BotReport{
		Ops: Ops{bot.Ops, bot.PeakOps}, Warnings: List(bot.Warnings, r.Warning),
		Logs: append([]match.Log{}, bot.Logs...),
	}
	out.Error = r.Forfeit(league, bot.Forfeit)
	return out
}

// Forfeit renders a forfeit for the bot's owner, and nil as nil.
func (r Reader) Forfeit(league *game.League, f *match.Forfeit) *Forfeit {
	if f == nil {
		return nil
	}
	return &Forfeit{
		f.Tick, string(f.Reason), f.Message.In(r.Lang), f.File, f.Line, f.Column, f.Stack, NewView(league, f.View),
	}
}

// Warning renders one.
func (r Reader) Warning(w match.Warning) Warning {
	out := Warning{Code: w.Code, Message: w.Message.In(r.Lang), Count: w.Count, FirstTick: w.FirstTick, Place: w.Place}
	if w.Player != game.NoPlayer {
		out.Player = &w.Player
	}
	return out
}

// Matches is a list of a team's official matches.
type Matches struct {
	Matches []MatchSummary `json:"matches"`
}

// MatchSummary is a match from one team's side.
type MatchSummary struct {
	ID                string    `json:"id"`
	Kind              string    `json:"kind"`
	League            string    `json:"league"`
	Opponent          Contender `json:"opponent"`
	Side              string    `json:"side"`
	Version           int       `json:"version" jsonschema:"the version of mine that played"`
	Result            string    `json:"result" jsonschema:"win, draw or loss"`
	Score             Mine[int] `json:"score"`
	Forfeit           string    `json:"forfeit,omitempty" jsonschema:"why I forfeited, if I did"`
	OpponentForfeited bool      `json:"opponentForfeited,omitempty" jsonschema:"whoever forfeits first loses, whatever the score"`
	PlayedAt          time.Time `json:"playedAt"`
	EventsURL         string    `json:"eventsUrl"`
	ReplayURL         string    `json:"replayUrl"`
}

// Mine holds one thing for the reader's side and one for the opponent.
type Mine[T any] struct {
	Me  T `json:"me"`
	Opp T `json:"opp"`
}

// MatchSummary renders a match from the side of a team that played in it.
func (r Reader) MatchSummary(m *archive.Record, teamID string) MatchSummary {
	me := m.SideOf(teamID)
	return MatchSummary{
		ID: m.ID, Kind: string(m.Kind), League: m.League.Name,
		Opponent: r.Contender(m.Bots[me.Other()]), Side: me.String(), Version: m.Bots[me].Version,
		Result: result(m.Winner, me), Score: Mine[int]{m.Score.Of(me), m.Score.Of(me.Other())},
		Forfeit:           string(m.Forfeits[me]),
		OpponentForfeited: m.Forfeits[me.Other()] != "", PlayedAt: m.PlayedAt, EventsURL: r.EventsURL(m.ID),
		ReplayURL: r.ReplayURL(m.ID),
	}
}

func result(winner, me game.Side) string {
	switch winner {
	case me:
		return "win"
	case game.Nobody:
		return "draw"
	default:
		return "loss"
	}
}

// Package archive stores played matches, reads them back, plays them again, and prunes them.
package archive

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/replay"
	"github.com/football-code-arena/arena/internal/store"
)

// Kind says why a match was played.
type Kind string

// The kinds of match. Boss, Ladder and Tournament are official.
const (
	Simulation Kind = "simulation"
	Boss       Kind = "boss"
	Ladder     Kind = "ladder"
	Tournament Kind = "tournament"
	Local      Kind = "local"
)

// Bot names the code that played on one side. Comparisons store it as JSON.
type Bot struct {
	// Owner is a team's id or a boss's key, and empty for a local file.
	Owner   string `json:"owner"`
	Version int    `json:"version"` // 0 for unpublished code
	Hash    string `json:"hash"`
	// Name is a team's or a file's. A boss has none, since its name depends on the reader's language.
	Name string `json:"name"`
}

// TeamID returns the bot's team, or "" for a boss or a local file.
func (b Bot) TeamID() string {
	if _, isBoss := bots.FindBoss(b.Owner); isBoss {
		return ""
	}
	return b.Owner
}

// Tenant names whose secrets a sandbox process will hold after playing these bots. A boss's code is no secret.
func Tenant(a, b Bot) string {
	teams := []string{a.TeamID(), b.TeamID()}
	slices.Sort(teams)
	return strings.TrimSpace(strings.Join(slices.Compact(teams), " "))
}

// Record is what is kept of a played match.
type Record struct {
	ID           string
	Kind         Kind
	Seed         string
	League       *game.League
	RulesVersion int
	Engine       string
	Bots         [2]Bot
	PlayedAt     time.Time
	Drill        *game.Drill // nil for a whole match

	Score    game.Score
	Winner   game.Side
	Forfeits [2]game.Reason // "" for a side that did not
	Stats    [2]game.Stats
	// Replay is nil in a list, and once it has been pruned.
	Replay *replay.Replay

	// An official match is match number Turn, from 0, of a series. A simulation was asked for by AskerSide's team.
	SeriesID  string
	Turn      int
	AskerSide game.Side
	// Profile is there only for a simulation that asked for one, and is not stored.
	Profile *match.Profile

	timeouts [2]*match.Forfeit
	digest   string
}

// NewRecord describes a match that has just been played.
func NewRecord(kind Kind, spec match.Spec, sides [2]Bot, report *match.Report) *Record {
	m := &Record{
		ID: store.NewID(), Kind: kind, Seed: spec.Seed, Bots: sides, PlayedAt: store.Time(store.Now()),
		League: spec.Rules(), RulesVersion: spec.Rules().Version, Engine: match.Engine, Drill: spec.Drill,
		Score: report.Score, Winner: report.Winner, Stats: report.Stats, AskerSide: game.Nobody,
		Replay: &replay.Replay{Events: report.Events, Frames: report.Frames, Bots: report.Bots},
		digest: digest(report),
	}
	for side, bot := range report.Bots {
		if bot.Forfeit != nil {
			m.Forfeits[side] = bot.Forfeit.Reason
		}
		if m.Forfeits[side] == game.Timeout {
			m.timeouts[side] = bot.Forfeit
		}
	}
	return m
}

// SideOf returns the side that a team played, or Nobody. Against itself, that is the side that it asked for.
func (m *Record) SideOf(teamID string) game.Side {
	for _, side := range []game.Side{m.AskerSide, game.Home, game.Away} {
		if side != game.Nobody && m.Owns(teamID, side) {
			return side
		}
	}
	return game.Nobody
}

// Owns reports whether a team may see one side's private report.
func (m *Record) Owns(teamID string, side game.Side) bool {
	return teamID != "" && m.Bots[side].TeamID() == teamID
}

// digest is stored, so what it covers and how must never change.
func digest(report *match.Report) string {
	hash := sha256.New()
	for _, e := range report.Events {
		fmt.Fprintln(hash, e.Tick, e.Type, int(e.Side), e.Player, e.From, e.Pos.X, e.Pos.Y, e.Vel.X, e.Vel.Y, e.Reason)
		if e.Pos.Z.Present {
			fmt.Fprintln(hash, e.Pos.Z.Value, e.Vel.Z.Value, e.Caught.Value)
		}
	}
	for _, bot := range report.Bots {
		if bot.Forfeit == nil || bot.Forfeit.Reason != game.Timeout {
			fmt.Fprintln(hash, bot.Ops, bot.PeakOps)
		}
	}
	return hex.EncodeToString(hash.Sum(nil)[:16])
}

// Kicks says what became of every kick. The match must have its replay.
func (m *Record) Kicks() []game.KickResult {
	last := m.Replay.Frames[len(m.Replay.Frames)-1].Ball
	return m.League.Kicks(m.Replay.Events, game.Vec{
		X: float64(last[0]) / game.SpotsPerUnit, Y: float64(last[1]) / game.SpotsPerUnit,
	})
}

// FirstTick is the tick of the first frame.
func (m *Record) FirstTick() int {
	first, _ := m.Drill.Span()
	return first
}

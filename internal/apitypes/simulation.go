package apitypes

import (
	"encoding/json"
	"math"
	"slices"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/match"
)

const (
	// simulationBytes is the size that a Simulation keeps under by dropping older logs, which stay at its eventsUrl.
	simulationBytes = 3950
	simulationLogs  = 5
	logCharacters   = 200
)

// Simulation is a match from the side of the team that asked for it, short enough for an agent to read hundreds.
type Simulation struct {
	MatchID        string           `json:"matchId"`
	League         string           `json:"league"`
	Seed           string           `json:"seed"`
	Side           string           `json:"side"`
	Result         string           `json:"result" jsonschema:"win, draw or loss"`
	Score          Mine[int]        `json:"score"`
	Forfeits       Forfeits         `json:"forfeits"`
	Stats          Mine[game.Stats] `json:"stats"`
	Ops            Ops              `json:"ops"`
	CPUMs          float64          `json:"cpuMs" jsonschema:"my bot's CPU time"`
	Profile        *OpsProfile      `json:"profile,omitempty" jsonschema:"if asked for"`
	Warnings       []Warning        `json:"warnings"`
	Logs           []match.Log      `json:"logs" jsonschema:"the last few"`
	Events         []Event          `json:"events" jsonschema:"goals, forfeits and the end, in absolute coordinates"`
	EventsURL      string           `json:"eventsUrl"`
	ReplayURL      string           `json:"replayUrl"`
	NextSimulateAt time.Time        `json:"nextSimulateAt"`
}

// Forfeits says who forfeited. Of the opponent's it tells no more than the public events do.
type Forfeits struct {
	Me  *Forfeit       `json:"me"`
	Opp *PublicForfeit `json:"opp"`
}

// PublicForfeit is another team's forfeit.
type PublicForfeit struct {
	Tick   int    `json:"tick"`
	Reason string `json:"reason"`
}

// Simulation renders a match that has its replay.
func (r Reader) Simulation(m *archive.Record, nextAt time.Time) Simulation {
	me, opp := m.AskerSide, m.AskerSide.Other()
	bot := r.botReport(m.League, m.Replay.Bots[me])
	out := Simulation{
		MatchID: m.ID, League: m.League.Name, Seed: m.Seed, Side: me.String(), Result: result(m.Winner, me),
		Score: Mine[int]{m.Score.Of(me), m.Score.Of(opp)}, Forfeits: Forfeits{Me: bot.Error},
		Stats: Mine[game.Stats]{m.Stats[me], m.Stats[opp]}, Ops: bot.Ops, CPUMs: Milliseconds(m.Replay.Bots[me].CPU),
		Warnings:  bot.Warnings,
		Logs:      List(bot.Logs[max(0, len(bot.Logs)-simulationLogs):], shortLog),
		Events:    slices.DeleteFunc(NewEvents(m.Replay.Events), isRoutine),
		EventsURL: r.EventsURL(m.ID), ReplayURL: r.ReplayURL(m.ID), NextSimulateAt: nextAt,
	}
	if forfeit := m.Replay.Bots[opp].Forfeit; forfeit != nil {
		out.Forfeits.Opp = &PublicForfeit{forfeit.Tick, string(forfeit.Reason)}
	}
	for len(out.Logs) > 1 {
		if encoded, _ := json.Marshal(out); len(encoded) <= simulationBytes { // plain data
			break
		}
		out.Logs = out.Logs[1:]
	}
	return out
}

func isRoutine(e Event) bool {
	return !slices.Contains([]game.EventType{game.DrillEvent, game.GoalEvent, game.ForfeitEvent, game.EndEvent}, e.Type)
}

func shortLog(log match.Log) match.Log {
	if text := []rune(log.Text); len(text) > logCharacters {
		log.Text = string(text[:logCharacters]) + "…"
	}
	return log
}

// tenths rounds to one decimal place.
func tenths(f float64) float64 {
	if rounded := math.Round(f*10) / 10; rounded != 0 {
		return rounded
	}
	return 0 // and not -0
}

package sandbox

import (
	"errors"
	"slices"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/match"
)

// maxNotes is more warnings, logs or diagnostics than a report has.
const maxNotes = 100

// vet checks that a child's outcome answers the job, and holds nothing that would trip up code which indexes by side,
// player or tick. A child that has been taken over can still lie about the result.
func vet(j *job, m *message) error {
	var sound bool
	switch {
	case m.Stall != nil:
		sound = isTick(m.Stall.Tick) && m.Stall.Timeouts != [2]*match.Forfeit{} &&
			soundForfeit(m.Stall.Timeouts[0]) && soundForfeit(m.Stall.Timeouts[1]) &&
			min(m.Stall.CPU[0], m.Stall.CPU[1]) >= 0
	case j.CheckOnly:
		sound = m.Checked != nil && len(m.Checked.Diagnostics) <= maxNotes && m.Checked.CPU >= 0
	case m.Report != nil:
		m.Report.Frames = unpackFrames(m.Frames)
		sound = soundResult(&m.Report.Result, j.Drill) && all(m.Report.Bots[:], soundBot) &&
			soundProfile(j, m.Report.Profile) && len(m.Report.Trace) <= game.Ticks && all(m.Report.Trace, soundTrace)
	}
	if !sound {
		return errors.New("its answer made no sense")
	}
	return nil
}

func all[T any](items []T, ok func(T) bool) bool {
	return !slices.ContainsFunc(items, func(item T) bool { return !ok(item) })
}

func isTick(tick int) bool     { return tick >= 0 && tick < game.Ticks }
func isPlayer(player int) bool { return player >= 0 && player < game.Squad }
func isSide(s game.Side) bool  { return s == game.Home || s == game.Away }

func isReason(reason game.Reason) bool {
	return slices.Contains([]game.Reason{game.Exception, game.Ops, game.Memory, game.Stack, game.Timeout}, reason)
}

func isOwner(id game.PlayerID) bool {
	return (isSide(id.Side) || id.Side == game.Nobody) && isPlayer(id.Player)
}

func soundResult(r *game.Result, drill *game.Drill) bool {
	const eventsPerTick = 5
	first, over := drill.Span()
	if len(r.Events) == 0 || len(r.Events) > eventsPerTick*game.Ticks ||
		len(r.Frames) != over-first || r.Events[0].Tick != first {
		return false
	}
	end := r.Events[len(r.Events)-1]
	return end.Type == game.EndEvent && end.Tick == over && end.Score == r.Score && end.Winner == r.Winner &&
		min(r.Score.Home, r.Score.Away) >= 0 && max(r.Score.Home, r.Score.Away) <= 2*game.Ticks &&
		all(r.Events[:len(r.Events)-1], func(e game.Event) bool {
			return soundEvent(e) && (e.Kicker != nil || e.Type != game.GoalEvent || drill != nil)
		}) &&
		all(r.Frames, func(f game.Frame) bool { return isOwner(f.Owner) })
}

func soundEvent(e game.Event) bool {
	if !isTick(e.Tick) || !isPlayer(e.Player) || !isPlayer(e.From) ||
		e.Kicker != nil && (!isSide(e.Kicker.Side) || !isPlayer(e.Kicker.Player)) {
		return false
	}
	switch e.Type {
	case game.KickOffEvent:
		return true
	case game.ForfeitEvent:
		return isSide(e.Side) && isReason(e.Reason)
	case game.DrillEvent, game.GoalEvent, game.KickEvent, game.ControlEvent, game.TackleEvent:
		return isSide(e.Side)
	default:
		return false
	}
}

func soundBot(b match.BotReport) bool {
	return min(b.Ops, b.PeakOps, int64(b.CPU)) >= 0 &&
		max(len(b.Warnings), len(b.Logs), len(b.Diagnostics)) <= maxNotes &&
		soundForfeit(b.Forfeit) &&
		all(b.Warnings, func(w match.Warning) bool { return w.Player == game.NoPlayer || isPlayer(w.Player) })
}

func soundForfeit(f *match.Forfeit) bool {
	return f == nil || isTick(f.Tick) && isReason(f.Reason) && len(f.Stack) <= maxNotes && soundView(f.View)
}

func soundView(v *game.View) bool { return v == nil || isSide(v.Side) && isOwner(v.Owner) }

func soundTrace(t match.TickTrace) bool {
	return isTick(t.Tick) && soundView(t.View) &&
		all(t.Orders[:], func(o game.Order) bool { return o.Action <= game.Kick })
}

// soundProfile also bounds the chains of callers, which whoever sums a profile walks.
func soundProfile(j *job, p *match.Profile) bool {
	if p == nil || j.Profile == nil {
		return p == nil && j.Profile == nil
	}
	depths := make([]int, len(p.Sites))
	for i, site := range p.Sites {
		if site.Caller < match.NoCaller || site.Caller >= i {
			return false
		}
		if site.Caller != match.NoCaller {
			depths[i] = depths[site.Caller] + 1
		}
	}
	return min(p.CPU, p.PeakCPU, p.Overhead) >= 0 && all(depths, func(depth int) bool { return depth <= maxNotes })
}

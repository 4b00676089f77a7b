package match

import (
	"cmp"
	"slices"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/jsvm"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/script"
)

const (
	// paceFrom is the first tick at which a bot's average says something about the rest of its match.
	paceFrom = 30
	// nearPercent of a budget earns a warning: another opponent or seed may well take the bot over.
	nearPercent = 80
)

// again counts one more of a warning, and reports false if there has been none yet.
func (b *bot) again(code string) bool {
	i := slices.IndexFunc(b.report.Warnings, func(w Warning) bool { return w.Code == code })
	if i >= 0 {
		b.report.Warnings[i].Count++
	}
	return i >= 0
}

func (b *bot) warn(code string, tick int, message locale.Message) {
	b.warnAt(code, tick, message, script.Place{})
}

func (b *bot) warnAt(code string, tick int, message locale.Message, at script.Place) {
	if !b.again(code) {
		b.report.Warnings = append(b.report.Warnings, Warning{
			Code: code, Message: message, Count: 1, FirstTick: tick, Player: game.NoPlayer, Place: at,
		})
	}
}

func (b *bot) heed(tick int, notes jsvm.Notes) {
	b.watchesOps = b.watchesOps || notes.AskedOpsLeft
	b.wholeSearchOps += notes.WholeSearchOps
	if notes.Unhandled != nil && !b.again("unhandled_rejection") {
		var at script.Place
		if stack := b.stack(notes.Unhandled); len(stack) > 0 {
			at = stack[0].Place
		}
		b.warnAt("unhandled_rejection", tick, locale.M("bot.unhandled_rejection", "error", b.thrown(notes.Unhandled)), at)
	}
	if notes.ReturnedPromise {
		b.warn("promise", tick, locale.M("bot.promise"))
	}
	if notes.DroppedLogs {
		b.warn("logs_dropped", tick,
			locale.M("bot.logs_dropped", "lines", jsvm.MaxLogLines, "bytes", grouped(jsvm.MaxLogBytes)))
	}
	if notes.DroppedDrawings {
		b.warn("drawings_dropped", tick, locale.M("bot.drawings_dropped", "limit", jsvm.MaxDrawings))
	}
	if notes.BadDrawing {
		b.warn("bad_drawing", tick, locale.M("bot.bad_drawing"))
	}
}

// checkPace warns when the ticks so far, kept up, would spend the match's ops before its end.
func (b *bot) checkPace(tick int) {
	played, ticks := int64(tick+1-b.firstTick), int64(game.Ticks-b.firstTick)
	average := (b.report.Ops - b.loadOps) / played
	b.overPace = b.report.Ops+average*(ticks-played) > MatchOps
	if played <= paceFrom || !b.overPace || b.again("ops_pace") {
		return
	}
	b.warn("ops_pace", tick, locale.M("bot.ops_pace",
		"average", grouped(average), "share", grouped(MatchOps/ticks),
		"tick", int64(b.firstTick)+(MatchOps-b.loadOps)/average))
}

func (b *bot) finishWarnings(slips []game.Warning) {
	// The forecast was wrong if the bot slowed down, and is no news to one that watches its ops and kept within them.
	if !b.overPace || b.watchesOps && b.report.Forfeit == nil {
		b.report.Warnings = slices.DeleteFunc(b.report.Warnings, func(w Warning) bool { return w.Code == "ops_pace" })
	}
	if b.report.Forfeit == nil && !b.watchesOps {
		if b.report.PeakOps*100 >= TickOps*nearPercent {
			b.warn("ops_near_tick_limit", b.peakTick,
				locale.M("bot.ops_near_tick_limit", "ops", grouped(b.report.PeakOps), "limit", grouped(TickOps)))
		}
		if b.report.Ops*100 >= MatchOps*nearPercent {
			b.warn("ops_near_match_limit", game.Ticks-1,
				locale.M("bot.ops_near_match_limit", "ops", grouped(b.report.Ops), "limit", grouped(MatchOps)))
		}
	}
	for _, slip := range slips {
		b.report.Warnings = append(b.report.Warnings, SlipWarning(slip))
	}
	slices.SortStableFunc(b.report.Warnings, func(x, y Warning) int { return cmp.Compare(x.FirstTick, y.FirstTick) })
}

// SlipWarning explains a slip that the referee noted.
func SlipWarning(slip game.Warning) Warning {
	return Warning{
		Code: string(slip.Slip), Message: slipMessage(slip.Slip),
		Count: slip.Count, FirstTick: slip.FirstTick, Player: slip.Player,
	}
}

func slipMessage(slip game.Slip) locale.Message {
	id := "order." + string(slip)
	withLegs := game.FirstWith(func(l *game.League) bool { return l.Legs != nil })
	withAir := game.FirstWith(func(l *game.League) bool { return l.Air != nil })
	switch slip {
	case game.SlipTooMany:
		return locale.M(id, "limit", game.MaxEntries)
	case game.SlipSpeedIgnored, game.SlipSpeedClamped:
		return locale.M(id, "league", withLegs.Name, "limit", withLegs.Legs.SprintSpeed)
	case game.SlipLiftIgnored, game.SlipLiftClamped:
		return locale.M(id, "league", withAir.Name, "limit", withAir.Air.MaxLift)
	default:
		return locale.M(id)
	}
}

package match

import (
	"slices"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/jsvm"
	"github.com/football-code-arena/arena/internal/script"
)

// The report keeps a bot's last lines, within both of these.
const (
	keptLogLines = 50
	keptLogBytes = 8000
)

// A bot is one side of a match in progress.
type bot struct {
	runner *Runner
	side   game.Side
	vm     *jsvm.VM
	fixed  *Forfeit
	trace  *tracer
	// firstTick is 0 except in a drill.
	firstTick int

	program        *script.Program
	diagnostics    []script.Diagnostic
	report         BotReport
	logBytes       int
	loadOps        int64
	peakTick       int
	watchesOps     bool // it has called arena.opsLeft, so it knows how near the limits it is
	overPace       bool // its average so far would spend the match's ops
	wholeSearchOps int64
	isOut          bool // the referee knows of its forfeit
}

// load compiles and runs the bot's top level. If that fails, the bot has a forfeit waiting for tick 0.
func (b *bot) load(source string, randomSeed uint64) {
	if b.fixed != nil && failedToLoad(b.fixed) {
		b.refuse(b.fixed)
		return
	}
	timer := b.runner.timer
	timer.enter(b, Compiling, 0)
	result := b.runner.compile(source)
	if late := timer.leave(); late != nil {
		b.refuse(late)
		return
	}
	b.program, b.diagnostics = result.program, result.diagnostics
	if b.program == nil {
		b.report.Forfeit = invalidCode(b.diagnostics[0])
		return
	}

	timer.enter(b, Loading, 0)
	turn := b.vm.Load(b.program.Code, randomSeed)
	if late := timer.leave(); late != nil {
		b.refuse(b.located(late, turn.Failure))
		return
	}
	for _, warning := range b.diagnostics {
		b.warnAt(warning.Code, 0, warning.Message, warning.Place())
	}
	b.loadOps = turn.Ops
	b.record(b.firstTick, turn)
	if turn.Failure != nil {
		diagnostic := b.explainLoad(turn)
		b.diagnostics = slices.Concat([]script.Diagnostic{diagnostic}, b.diagnostics)
		b.report.Forfeit = invalidCode(diagnostic)
		b.report.Forfeit.Reason, b.report.Forfeit.Stack = reasonFor(turn.Failure.Cause), b.stack(turn.Failure)
	}
}

// refuse ends a bot whose loading ran out of time or brought its process down. It keeps nothing but the forfeit,
// so that the match comes out the same when it is played again with that forfeit fixed.
func (b *bot) refuse(forfeit *Forfeit) {
	b.report.Forfeit = forfeit
	b.diagnostics = []script.Diagnostic{forfeit.Diagnostic()}
}

// play returns the bot's orders for the current tick.
func (b *bot) play(referee *game.Referee) game.Orders {
	var orders game.Orders
	if b.isOut {
		return orders
	}
	view := referee.View(b.side)
	if b.report.Forfeit == nil {
		reply, forfeit := b.decide(&view)
		if forfeit == nil {
			orders = referee.ReadOrders(b.side, reply)
		} else {
			b.report.Forfeit = new(*forfeit)
			b.report.Forfeit.View = new(view)
		}
	}
	b.trace.saw(&view, orders)
	if b.report.Forfeit != nil {
		referee.Forfeit(b.side, b.report.Forfeit.Reason)
		b.isOut = true
	}
	return orders
}

func (b *bot) decide(view *game.View) (*game.Reply, *Forfeit) {
	if b.fixed != nil && b.fixed.Tick == view.Tick {
		return nil, b.fixed
	}
	b.runner.timer.enter(b, Deciding, view.Tick)
	turn := b.vm.Decide(view)
	if late := b.runner.timer.leave(); late != nil {
		return nil, b.located(late, turn.Failure) // how far it got depends on the machine, so none of it is recorded
	}
	b.record(view.Tick, turn)
	if turn.Failure != nil {
		return nil, b.explain(view.Tick, turn)
	}
	b.checkPace(view.Tick)
	return &turn.Reply, nil
}

func (b *bot) record(tick int, turn *jsvm.Turn) {
	b.report.Ops += turn.Ops
	if turn.Ops > b.report.PeakOps {
		b.report.PeakOps, b.peakTick = turn.Ops, tick
	}
	for _, log := range turn.Logs {
		b.report.Logs = append(b.report.Logs, Log{Tick: tick, Level: log.Level, Text: log.Text})
		b.logBytes += len(log.Text)
	}
	for len(b.report.Logs) > keptLogLines || b.logBytes > keptLogBytes {
		b.logBytes -= len(b.report.Logs[0].Text)
		b.report.Logs = b.report.Logs[1:]
	}
	b.heed(tick, turn.Notes)
	b.trace.did(tick, turn)
}

func (b *bot) finish(slips []game.Warning) BotReport {
	b.report.CPU = b.runner.timer.spent(b.side)
	if script.HasError(b.diagnostics) {
		b.report.Diagnostics = b.diagnostics
	}
	b.finishWarnings(slips)
	return b.report
}

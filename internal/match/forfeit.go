package match

import (
	"slices"
	"strconv"
	"strings"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/jsvm"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/script"
)

// clockWatching is so many readings of Date in one tick that the bot must have been waiting for it to move.
const clockWatching = 100

// hostGlobals are those of browsers and Node that people most often reach for.
var hostGlobals = []string{
	"setTimeout", "setInterval", "setImmediate", "queueMicrotask", "requestAnimationFrame", "fetch", "XMLHttpRequest",
	"WebSocket", "Worker", "WebAssembly", "window", "document", "localStorage",
	"process", "global", "require", "Buffer",
	"crypto", "Intl", "TextEncoder", "TextDecoder", "atob", "btoa", "WeakRef", "SharedArrayBuffer", "Atomics",
}

func reasonFor(cause jsvm.Cause) game.Reason {
	switch cause {
	case jsvm.OutOfOps:
		return game.Ops
	case jsvm.OutOfMemory:
		return game.Memory
	case jsvm.TooDeep:
		return game.Stack
	default:
		return game.Exception
	}
}

// explain turns a failed turn, already recorded, into a forfeit.
func (b *bot) explain(tick int, turn *jsvm.Turn) *Forfeit {
	forfeit := &Forfeit{Tick: tick, Reason: reasonFor(turn.Failure.Cause)}
	switch turn.Failure.Cause {
	case jsvm.OutOfOps:
		switch {
		case b.report.Ops == MatchOps && b.wholeSearchOps > MatchOps/2:
			forfeit.Message = locale.M("bot.match_ops_search", "limit", grouped(MatchOps))
		case b.report.Ops != MatchOps && turn.Notes.WholeSearchOps > TickOps/2:
			forfeit.Message = locale.M("bot.tick_ops_search", "limit", grouped(TickOps))
		case b.report.Ops == MatchOps:
			forfeit.Message = locale.M("bot.match_ops", "limit", grouped(MatchOps),
				"share", grouped(MatchOps/int64(game.Ticks)))
		case turn.Notes.DateReads >= clockWatching:
			forfeit.Message = locale.M("bot.tick_ops_clock", "limit", grouped(TickOps))
		default:
			forfeit.Message = locale.M("bot.tick_ops", "limit", grouped(TickOps))
		}
	case jsvm.OutOfMemory:
		forfeit.Message = locale.M("bot.memory", "megabytes", MemoryBytes>>20)
	case jsvm.TooDeep:
		forfeit.Message = locale.M("bot.stack", "limit", grouped(CallDepth))
	default:
		thrown := b.thrown(turn.Failure)
		forfeit.Message = locale.M("bot.threw", "error", thrown)
		name := strings.TrimSuffix(strings.TrimPrefix(thrown, "ReferenceError: '"), "' is not defined")
		if name != thrown && slices.Contains(hostGlobals, name) {
			forfeit.Message = locale.M("bot.no_such_global", "error", thrown, "name", name)
		} else if thrown == "TypeError: Object not disposable" {
			forfeit.Message = locale.M("bot.no_dispose", "error", thrown)
		}
	}
	return b.located(forfeit, turn.Failure)
}

// explainLoad says why a bot's top level, already recorded, gave no decide that can play.
func (b *bot) explainLoad(turn *jsvm.Turn) script.Diagnostic {
	diagnostic := b.explain(0, turn).Diagnostic()
	switch turn.Failure.Cause {
	case jsvm.NoDecide:
		return b.program.NoDecide()
	case jsvm.AsyncDecide:
		diagnostic.Code, diagnostic.Message = "async_decide", locale.M("script.async_decide")
	case jsvm.GeneratorDecide:
		diagnostic.Code, diagnostic.Message = "generator_decide", locale.M("script.generator_decide")
	case jsvm.OutOfOps:
		diagnostic.Message = locale.M("bot.load_ops", "limit", grouped(TickOps))
	}
	return diagnostic
}

// located gives a forfeit the failure's innermost place that the user wrote.
func (b *bot) located(forfeit *Forfeit, failure *jsvm.Failure) *Forfeit {
	if failure == nil {
		return forfeit
	}
	if forfeit.Stack = b.stack(failure); len(forfeit.Stack) > 0 {
		at := forfeit.Stack[0]
		forfeit.File, forfeit.Line, forfeit.Column = at.File, at.Line, at.Column
	}
	return forfeit
}

// stack is the failure's calls that the user wrote.
func (b *bot) stack(failure *jsvm.Failure) (frames []Frame) {
	for _, place := range failure.Places {
		if at, ok := b.program.Place(place.Line, place.Column); ok {
			frames = append(frames, Frame{place.Function, at})
		}
	}
	return frames
}

// thrown is the error's text, with the callee that the engine's own message leaves out. The error itself must stay
// as it is, since a bot can read it.
func (b *bot) thrown(failure *jsvm.Failure) string {
	if failure.Thrown == "TypeError: not a function" && !failure.InBuiltIn && len(failure.Places) > 0 {
		if callee := b.program.Callee(failure.Places[0].Line, failure.Places[0].Column); callee != "" {
			return "TypeError: " + callee + " is not a function"
		}
	}
	return failure.Thrown
}

func invalidCode(d script.Diagnostic) *Forfeit {
	return &Forfeit{Reason: game.Exception, Message: d.Message, File: d.File, Line: d.Line, Column: d.Column}
}

// Diagnostic restates a forfeit that came while the code was compiling or loading.
func (f *Forfeit) Diagnostic() script.Diagnostic {
	code := "load_" + string(f.Reason)
	if f.Message.ID == "bot.compile_too_costly" {
		code = "too_complex"
	}
	return script.Diagnostic{
		Severity: script.Error, Code: code, Message: f.Message, File: f.File, Line: f.Line, Column: f.Column,
	}
}

// failedToLoad recognises the forfeits that Call makes before the first decide.
func failedToLoad(f *Forfeit) bool {
	return slices.Contains([]string{"bot.compile_too_costly", "bot.load_timeout", "bot.load_crash"}, f.Message.ID)
}

func (c Call) timeout() *Forfeit {
	forfeit := &Forfeit{Tick: c.Tick, Reason: game.Timeout}
	switch c.Phase {
	case Compiling:
		forfeit.Message = locale.M("bot.compile_too_costly")
	case Loading:
		forfeit.Message = locale.M("bot.load_timeout", "milliseconds", TickCPU.Milliseconds())
	default:
		forfeit.Message = locale.M("bot.tick_timeout", "milliseconds", TickCPU.Milliseconds())
	}
	return forfeit
}

// Crash is the forfeit of a bot whose process died during this call.
func (c Call) Crash(reason game.Reason) *Forfeit {
	forfeit := &Forfeit{Tick: c.Tick, Reason: reason}
	switch c.Phase {
	case Compiling:
		forfeit.Message = locale.M("bot.compile_too_costly")
	case Loading:
		forfeit.Message = locale.M("bot.load_crash")
	default:
		forfeit.Message = locale.M("bot.crash")
	}
	return forfeit
}

// grouped writes 200000 as 200,000, which both languages read.
func grouped(n int64) string {
	digits := strconv.FormatInt(n, 10)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

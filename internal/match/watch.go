package match

import (
	"sync"
	"time"

	"github.com/football-code-arena/arena/internal/game"
	"github.com/football-code-arena/arena/internal/locale"
)

// Phase is what a Call asks of a bot.
type Phase uint8

// The phases. The zero Call is the referee's own work.
const (
	Compiling Phase = iota + 1
	Loading
	Deciding
)

// Call is one stretch of work for which a bot answers.
type Call struct {
	Side  game.Side
	Phase Phase
	Tick  int
}

// Stall ends a play in which a bot ran out of time and could not be stopped.
type Stall struct {
	Tick     int
	Timeouts [2]*Forfeit // the stalled bot's, and the other's if it had timed out before
	CPU      [2]time.Duration
}

const (
	// ampleRoom multiplies the CPU limits for ticks that are known to have kept within them once.
	ampleRoom = 5
	// graceCPU is how long an interrupted bot has to stop before it counts as stalled.
	graceCPU     = 50 * time.Millisecond
	samplePeriod = 20 * time.Millisecond
	// briefLap is so short that the wall clock, which is far cheaper to read, can stand in for CPU time.
	briefLap = 500 * time.Microsecond
)

// A watch holds each side to its CPU time. Time spent waiting for a core never counts, so a busy host forfeits nobody.
type watch struct {
	attempt Attempt
	done    chan struct{}

	mu          sync.Mutex
	call        Call
	bot         *bot
	interrupted bool
	cpu         [2]time.Duration
	timeouts    [2]*Forfeit

	start   time.Time
	lapWall time.Duration // when the current lap began, since start
	lapCPU  time.Duration // the process's CPU time then
}

func startWatch(attempt Attempt) *watch {
	w := &watch{attempt: attempt, done: make(chan struct{}), start: time.Now(), lapCPU: processCPU()}
	go w.patrol()
	return w
}

func (w *watch) stop() { close(w.done) }

func (w *watch) spent(side game.Side) time.Duration {
	w.mu.Lock()
	defer w.mu.Unlock()
	return w.cpu[side]
}

// soFar returns the CPU time of the current lap, and the clocks from which the next would start.
func (w *watch) soFar() (lap, wall, cpu time.Duration) {
	wall = time.Since(w.start)
	if lap = wall - w.lapWall; lap < briefLap {
		return lap, wall, w.lapCPU + lap
	}
	cpu = processCPU()
	return max(0, min(lap, cpu-w.lapCPU)), wall, cpu
}

// scale is what the CPU limits are multiplied by in the current call.
func (w *watch) scale() time.Duration {
	scale := time.Duration(max(1, w.attempt.Slowdown))
	if w.call.Tick < w.attempt.Settled {
		scale *= ampleRoom
	}
	return scale
}

func (w *watch) callLimit() time.Duration {
	if w.call.Phase == Compiling {
		return CompileCPU * w.scale()
	}
	return TickCPU * w.scale()
}

func (w *watch) enter(b *bot, phase Phase, tick int) {
	call := Call{Side: b.side, Phase: phase, Tick: tick}
	if w.attempt.OnCall != nil {
		w.attempt.OnCall(call)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.call, w.bot, w.interrupted = call, b, false
	_, w.lapWall, w.lapCPU = w.soFar()
}

// leave ends the current call, and returns the bot's forfeit if it has run out of time.
func (w *watch) leave() (forfeit *Forfeit) {
	if w.attempt.OnCall != nil {
		defer w.attempt.OnCall(Call{})
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	var lap time.Duration
	lap, w.lapWall, w.lapCPU = w.soFar()
	side := w.call.Side
	w.cpu[side] += lap
	switch {
	case w.interrupted || lap > w.callLimit():
		forfeit = w.call.timeout()
	case w.cpu[side] > MatchCPU*w.scale():
		forfeit = &Forfeit{Tick: w.call.Tick, Reason: game.Timeout, Message: locale.M("bot.match_timeout", "seconds", MatchCPU.Seconds())}
	}
	w.timeouts[side], w.call = forfeit, Call{}
	return forfeit
}

// patrol samples the running call, so that the match itself makes next to no system calls.
func (w *watch) patrol() {
	ticker := time.NewTicker(samplePeriod)
	defer ticker.Stop()
	for {
		select {
		case <-w.done:
			return
		case <-ticker.C:
			w.sample()
		}
	}
}

func (w *watch) sample() {
	w.mu.Lock()
	defer w.mu.Unlock()
	lap, _, _ := w.soFar()
	switch {
	case w.call == Call{} || lap <= w.callLimit():
	case !w.interrupted:
		w.interrupted = true
		w.bot.vm.Interrupt()
	case lap > w.callLimit()+graceCPU*w.scale() && w.attempt.OnStall != nil:
		stall := Stall{Tick: w.call.Tick, Timeouts: w.timeouts, CPU: w.cpu}
		stall.Timeouts[w.call.Side] = w.call.timeout()
		if w.call.Phase != Compiling {
			w.bot.located(stall.Timeouts[w.call.Side], w.bot.vm.Stalled())
		}
		stall.CPU[w.call.Side] += lap
		w.attempt.OnStall(stall) // under the lock, so the play cannot also finish
	}
}

package match

import (
	"sync"
	"time"

	"github.com/football-code-arena/arena/game"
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

// A cpuTimer holds each side to its CPU time. Time spent waiting for a core never counts, so a busy host
// forfeits nobody.
type cpuTimer struct {
	attempt Attempt
	done    chan struct{}

	mu          sync.Mutex
	call        Call
	bot         *bot
	interrupted bool
	cpu         [2]time.Duration
	peak        [2]time.Duration // the most in one call, compiling aside
	timeouts    [2]*Forfeit

	start   time.Time
	lapWall time.Duration // when the current lap began, since start
	lapCPU  time.Duration // the process's CPU time then
}

func startCPUTimer(attempt Attempt) *cpuTimer {
	t := &cpuTimer{attempt: attempt, done: make(chan struct{}), start: time.Now(), lapCPU: processCPU()}
	go t.patrol()
	return t
}

func (t *cpuTimer) stop() { close(t.done) }

func (t *cpuTimer) spent(side game.Side) time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	return t.cpu[side]
}

// soFar returns the CPU time of the current lap, and the clocks from which the next would start.
func (t *cpuTimer) soFar() (lap, wall, cpu time.Duration) {
	wall = time.Since(t.start)
	if lap = wall - t.lapWall; lap < briefLap {
		return lap, wall, t.lapCPU + lap
	}
	lap, cpu = cpuInLap(lap, t.lapCPU, processCPU(), cpuClockStep)
	return lap, wall, cpu
}

// cpuInLap returns a lap's CPU time, and the process's at its end, from a clock that may be up to one step behind.
// Within that step it believes the wall clock: a lap shorter than a step would otherwise mostly count as nothing.
func cpuInLap(wall, before, clock, step time.Duration) (lap, after time.Duration) {
	lap = max(0, min(wall, clock+step-before))
	return lap, min(max(before+lap, clock), clock+step)
}

// scale is what the CPU limits are multiplied by in the current call.
func (t *cpuTimer) scale() time.Duration {
	scale := time.Duration(max(1, t.attempt.Slowdown))
	if t.call.Tick < t.attempt.Settled {
		scale *= ampleRoom
	}
	return scale
}

func (t *cpuTimer) callLimit() time.Duration {
	if t.call.Phase == Compiling {
		return CompileCPU * t.scale()
	}
	return TickCPU * t.scale()
}

func (t *cpuTimer) enter(b *bot, phase Phase, tick int) {
	call := Call{Side: b.side, Phase: phase, Tick: tick}
	if t.attempt.OnCall != nil {
		t.attempt.OnCall(call)
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.call, t.bot, t.interrupted = call, b, false
	_, t.lapWall, t.lapCPU = t.soFar()
}

// leave ends the current call, and returns the bot's forfeit if it has run out of time.
func (t *cpuTimer) leave() (forfeit *Forfeit) {
	if t.attempt.OnCall != nil {
		defer t.attempt.OnCall(Call{})
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	var lap time.Duration
	lap, t.lapWall, t.lapCPU = t.soFar()
	side := t.call.Side
	t.cpu[side] += lap
	if t.call.Phase != Compiling {
		t.peak[side] = max(t.peak[side], lap)
	}
	switch {
	case t.interrupted || lap > t.callLimit():
		forfeit = t.call.timeout()
	case t.cpu[side] > MatchCPU*t.scale():
		message := locale.M("bot.match_timeout", "seconds", MatchCPU.Seconds())
		forfeit = &Forfeit{Tick: t.call.Tick, Reason: game.Timeout, Message: message}
	}
	t.timeouts[side], t.call = forfeit, Call{}
	return forfeit
}

// patrol samples the running call, so that the match itself makes next to no system calls.
func (t *cpuTimer) patrol() {
	ticker := time.NewTicker(samplePeriod)
	defer ticker.Stop()
	for {
		select {
		case <-t.done:
			return
		case <-ticker.C:
			t.sample()
		}
	}
}

func (t *cpuTimer) sample() {
	t.mu.Lock()
	defer t.mu.Unlock()
	lap, _, _ := t.soFar()
	switch {
	case t.call == Call{} || lap <= t.callLimit():
	case !t.interrupted:
		t.interrupted = true
		t.bot.vm.Interrupt()
	case lap > t.callLimit()+graceCPU*t.scale() && t.attempt.OnStall != nil:
		stall := Stall{Tick: t.call.Tick, Timeouts: t.timeouts, CPU: t.cpu}
		stall.Timeouts[t.call.Side] = t.call.timeout()
		if t.call.Phase != Compiling {
			t.bot.located(stall.Timeouts[t.call.Side], t.bot.vm.Stalled())
		}
		stall.CPU[t.call.Side] += lap
		t.attempt.OnStall(stall) // under the lock, so the play cannot also finish
	}
}

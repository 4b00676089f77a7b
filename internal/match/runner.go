package match

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/jsvm"
	"github.com/football-code-arena/arena/internal/script"
)

// A Runner plays matches, one at a time, in this process. It takes the whole process's CPU time for the bots', and
// does not protect the process from them, so everything else plays through the sandbox package.
type Runner struct {
	vms       [2]*jsvm.VM
	programs  map[string]compiled
	timer     *cpuTimer
	inSession bool
}

type compiled struct {
	program     *script.Program
	diagnostics []script.Diagnostic
}

// maxPrograms is more than a comparison against a field needs.
const maxPrograms = 32

// Attempt says how to play a match of which an earlier play may have been lost. The zero Attempt is a first play.
type Attempt struct {
	// Fixed holds forfeits to apply, in place of calling the bot, when their tick comes.
	Fixed [2]*Forfeit
	// Settled is the first tick at which the CPU limits are exact. Earlier ticks were seen to keep within them.
	Settled int
	// Slowdown, if over 1, multiplies the CPU limits, for a process that runs under an emulator.
	Slowdown int
	// OnCall, if set, hears of each call into a bot before it is made, and of the zero Call once it has returned.
	OnCall func(Call) `json:"-"`
	// OnStall is called, on another goroutine, when a bot is over its time and cannot be stopped.
	// The play will not return: the process must end.
	OnStall func(Stall) `json:"-"`
}

// NewRunner starts both sides' engines.
func NewRunner() *Runner {
	config := jsvm.Config{
		TickOps: TickOps, MatchOps: MatchOps,
		MemoryBytes: MemoryBytes, CallDepth: CallDepth, PowGlobal: script.PowGlobal,
	}
	return &Runner{vms: [2]*jsvm.VM{jsvm.New(config), jsvm.New(config)}, programs: map[string]compiled{}}
}

// CheckEngine returns an error if the JavaScript engine is not the one whose op counts were released.
func (r *Runner) CheckEngine() error { return r.vms[game.Home].SelfCheck() }

// TouchedBytes is the memory that bots have made resident so far. It is never given back.
func (r *Runner) TouchedBytes() int { return r.vms[0].TouchedBytes() + r.vms[1].TouchedBytes() }

// Play plays a whole match, whatever the bots do.
func (r *Runner) Play(spec Spec, attempt Attempt) *Report {
	report, _ := r.play(spec, attempt)
	if spec.Profile != nil {
		report.Profile = r.profile(spec, attempt, report)
	}
	return report
}

func (r *Runner) play(spec Spec, attempt Attempt) (*Report, [2]*bot) {
	if spec.Timeouts != nil {
		attempt.Settled = game.Ticks
		for side, forfeit := range spec.Timeouts {
			if attempt.Fixed[side] == nil {
				attempt.Fixed[side] = forfeit
			}
		}
	}
	r.timer = startCPUTimer(attempt)
	defer r.timer.stop()

	referee := game.NewDrill(spec.Rules(), spec.Seed, spec.Drill)
	var bots [2]*bot
	for _, side := range game.Sides {
		bots[side] = r.start(&spec, side, referee, attempt)
	}
	for !referee.Over() {
		referee.Step([2]game.Orders{bots[game.Home].play(referee), bots[game.Away].play(referee)})
	}

	report := &Report{Result: referee.Result()}
	for side, b := range bots {
		report.Bots[side] = b.finish(referee.Warnings(b.side))
		if b.trace != nil {
			report.Trace = b.trace.ticks
		}
	}
	return report, bots
}

// start loads one side's bot for a match that is about to begin.
func (r *Runner) start(spec *Spec, side game.Side, referee *game.Referee, attempt Attempt) *bot {
	r.vms[side].League = spec.Rules()
	b := &bot{runner: r, side: side, vm: r.vms[side], fixed: attempt.Fixed[side], firstTick: referee.Tick()}
	if spec.Trace != nil && spec.Trace.Side == side {
		b.trace = &tracer{request: *spec.Trace}
	}
	b.load(spec.Sources[side], randomSeed(spec.Seed, side == referee.FirstTeam()))
	return b
}

// Check compiles and loads a bot, without calling its decide.
func (r *Runner) Check(source string, attempt Attempt) ([]script.Diagnostic, time.Duration) {
	r.timer = startCPUTimer(attempt)
	defer r.timer.stop()
	r.vms[game.Home].League = game.Lowest() // loading sees no view, so it is the same in every league
	b := &bot{runner: r, side: game.Home, vm: r.vms[game.Home], fixed: attempt.Fixed[game.Home]}
	b.load(source, randomSeed("", true))
	return b.diagnostics, r.timer.spent(game.Home)
}

func (r *Runner) compile(source string) compiled {
	result, known := r.programs[source]
	if !known {
		if len(r.programs) == maxPrograms {
			clear(r.programs)
		}
		result.program, result.diagnostics = script.Compile(source)
		r.programs[source] = result
	}
	return result
}

// randomSeed starts a bot's Math.random. It follows the first team, as all luck does, and is a hash of other text
// than the referee's draws, so it tells nothing of them.
func randomSeed(seed string, isFirstTeam bool) uint64 {
	sum := sha256.Sum256(fmt.Appendf(nil, "%s:Math.random:%t", seed, isFirstTeam))
	return binary.BigEndian.Uint64(sum[:])
}

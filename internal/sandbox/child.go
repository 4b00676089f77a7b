package sandbox

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/match"
)

// childArgument marks a re-executed process, and shows in process listings.
const childArgument = "__sandbox"

// firstChild is set in the environment of a Pool's first child, which checks the engine for all that follow.
const firstChild = "ARENA_FIRST_CHILD"

const (
	// maxGoStack is twice what the engine's deepest recursion takes on arm64, whose frames are the largest.
	maxGoStack = 256 << 20
	// bloatedBytes is the memory, in the bots' heaps and Go's, beyond which a child is not worth keeping.
	bloatedBytes = 32 << 20
)

// IsChild reports whether a Pool started this process.
func IsChild() bool { return len(os.Args) == 2 && os.Args[1] == childArgument }

// RunIfChild must be the first call in main, unless the program imports package early, and in the TestMain of tests
// that play matches. In a process that a Pool started it serves that Pool and never returns.
func RunIfChild() {
	if !IsChild() {
		return
	}
	runner, unlocked := become(false)
	say(message{Greeting: &greeting{Unlocked: unlocked}})

	// The pipe closes when the parent ends, however it ends, so it is read even during a job.
	jobs := make(chan *job, 1)
	go func() {
		for {
			j := new(job)
			if receive(os.Stdin, maxMessage, j) != nil {
				os.Exit(0)
			}
			jobs <- j
		}
	}()
	for j := range jobs {
		say(work(runner, j))
	}
}

// Become locks this very process down for good, leaving it only the files that it has open, and returns a runner for
// it. It is for a process that cannot afford a child's round trip at every tick, and that may die with a bot.
// unlocked says what the system could not take away.
func Become() (runner *match.Runner, unlocked string) { return become(true) }

func become(isCommand bool) (runner *match.Runner, unlocked string) {
	time.Local = time.UTC
	debug.SetMaxStack(maxGoStack)
	unlocked = lockDown(isCommand)
	runner = match.NewRunner()
	if isCommand || os.Getenv(firstChild) != "" {
		if err := runner.CheckEngine(); err != nil {
			panic(err) // the program was built wrongly, and would miscount
		}
	}
	return runner, unlocked
}

func say(m message) {
	var attachments [][]byte
	if m.Report != nil {
		attachments = append(attachments, m.Frames)
	}
	if err := send(os.Stdout, m, attachments...); err != nil {
		panic(err)
	}
}

func work(runner *match.Runner, j *job) (outcome message) {
	attempt := j.Attempt
	attempt.OnStall = func(stall match.Stall) {
		say(message{Stall: &stall})
		os.Exit(0)
	}
	if j.Narrate {
		attempt.OnCall = func(call match.Call) { say(message{Call: &call}) }
	}
	sources := [2]string{string(j.Sources[0]), string(j.Sources[1])}
	if j.CheckOnly {
		diagnostics, cpu := runner.Check(sources[0], attempt)
		outcome.Checked = &Checked{Diagnostics: diagnostics, CPU: cpu}
	} else {
		report := runner.Play(match.Spec{
			League: game.FindLeague(j.League), Seed: string(j.Seed), Sources: sources, Drill: j.Drill,
			Timeouts: j.Timeouts, Trace: j.Trace, Profile: j.Profile,
		}, attempt)
		outcome.Report, outcome.Frames = report, packFrames(report.Frames)
		report.Frames = nil
	}
	goMemory := []metrics.Sample{{Name: "/memory/classes/total:bytes"}}
	metrics.Read(goMemory)
	outcome.Bloated = runner.TouchedBytes()+int(goMemory[0].Value.Uint64()) > bloatedBytes
	return outcome
}

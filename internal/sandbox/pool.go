// Package sandbox plays matches and checks bots in locked-down child processes, which are this same program again.
// Nothing that a bot does can harm the caller, another match, or the other side's result.
package sandbox

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"runtime"
	"slices"
	"sync"
	"time"
)

// Options configures a Pool. The zero Options suits a local command.
type Options struct {
	// Spares is how many fresh children to keep started, so that a new tenant does not wait for one.
	Spares int
	// Log hears of children that die, and once if they cannot be locked down. The default is slog's.
	Log *slog.Logger
	// Emulator is a program, such as qemu-aarch64, that children run under, with CPU limits raised to match.
	// The default is the environment's ARENA_EMULATOR.
	Emulator string
	// Program is the path of what children run, in place of this program. It must be built from the same source.
	Program string
}

const (
	// idleTime covers an agent that simulates as fast as its cooldown allows.
	idleTime = 10 * time.Second
	// emulatorSlowdown multiplies the CPU limits under an emulator or the race detector.
	emulatorSlowdown = 30
	// startPatience and jobPatience are wall-clock limits, for a child that is stopped or has stopped minding its CPU
	// time. Breaking one is an error, never a result.
	startPatience = time.Minute
	jobPatience   = 5 * time.Minute
)

// ErrClosed is the error of a job that a Pool's Close ended or came before.
var ErrClosed = errors.New("the sandbox is closed")

// A Pool starts a child whenever a job finds none that fits, so callers limit how many run at once.
//
// A child sees its jobs' sources, and a bot that took it over would see all later ones. So a job names a tenant, and a
// used child only ever takes jobs of the same tenant.
type Pool struct {
	log      *slog.Logger
	command  []string
	slowdown int
	wanted   int // spares
	maxIdle  int

	closing context.Context
	close   context.CancelCauseFunc
	busy    sync.WaitGroup

	mu       sync.Mutex
	spares   []*process
	starting int        // spares on their way
	idle     []*process // used, oldest first
}

// NewPool starts a first child, to learn whether children work here.
func NewPool(options Options) (*Pool, error) {
	program := options.Program
	emulator := cmp.Or(options.Emulator, os.Getenv("ARENA_EMULATOR"))
	if program == "" && emulator == "" {
		program = runningProgram
	}
	if program == "" {
		var err error
		if program, err = os.Executable(); err != nil {
			return nil, fmt.Errorf("find this program: %w", err)
		}
	}
	p := &Pool{
		log: cmp.Or(options.Log, slog.Default()), command: []string{program}, slowdown: 1,
		wanted: options.Spares, maxIdle: max(2, runtime.NumCPU()),
	}
	if emulator != "" {
		p.command = []string{emulator, program}
	}
	if emulator != "" || instrumented {
		p.slowdown = emulatorSlowdown
	}
	p.closing, p.close = context.WithCancelCause(context.Background())

	first, err := start(p.command, firstChild+"=1")
	if err != nil {
		return nil, fmt.Errorf("start a match process (under an emulator, name it in ARENA_EMULATOR): %w", err)
	}
	timer := time.AfterFunc(startPatience, first.kill)
	defer timer.Stop()
	if err := first.greet(); err != nil {
		first.end()
		return nil, fmt.Errorf("start a match process: it ended (%s): %w %s",
			ending(first.cmd.ProcessState, string(first.stderr.text)), err, first.stderr.text)
	}
	if first.greeting.Unlocked != "" {
		p.log.Warn("match processes are not fully locked down here; see docs/sandbox.md",
			"missing", first.greeting.Unlocked)
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.spares = append(p.spares, first)
	p.replenish()
	return p, nil
}

// Close ends every child, and the jobs still running with ErrClosed.
func (p *Pool) Close() {
	p.mu.Lock()
	p.close(ErrClosed)
	waiting := slices.Concat(p.spares, p.idle)
	p.spares, p.idle = nil, nil
	p.mu.Unlock()
	for _, child := range waiting {
		child.end()
	}
	p.busy.Wait()
}

// take finds a child for a tenant. After a loss, ask for a new one: those that were waiting may have died too.
func (p *Pool) take(tenant string, brandNew bool) (*process, error) {
	if !brandNew {
		if child := p.takeWaiting(tenant); child != nil {
			return child, nil
		}
	}
	child, err := start(p.command)
	if err != nil {
		return nil, fmt.Errorf("start a match process: %w", err)
	}
	return child, nil
}

func (p *Pool) takeWaiting(tenant string) *process {
	p.mu.Lock()
	defer p.mu.Unlock()
	for i, child := range slices.Backward(p.idle) {
		if child.tenant == tenant {
			child.expiry.Stop()
			p.idle = slices.Delete(p.idle, i, i+1)
			return child
		}
	}
	defer p.replenish()
	if len(p.spares) == 0 {
		return nil
	}
	child := p.spares[0]
	p.spares = slices.Delete(p.spares, 0, 1)
	return child
}

// replenish starts the missing spares in the background. The caller holds the lock.
func (p *Pool) replenish() {
	for ; len(p.spares)+p.starting < p.wanted && p.closing.Err() == nil; p.starting++ {
		p.busy.Go(func() {
			child, err := start(p.command)
			p.mu.Lock()
			defer p.mu.Unlock()
			p.starting--
			switch {
			case err != nil:
				p.log.Warn("cannot start a spare match process", "error", err)
			case p.closing.Err() != nil:
				child.end()
			default:
				p.spares = append(p.spares, child)
			}
		})
	}
}

// keep holds a used child for a while, in case its tenant has more to do.
func (p *Pool) keep(child *process, tenant string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closing.Err() != nil {
		p.busy.Go(child.end)
		return
	}
	if len(p.idle) == p.maxIdle {
		p.evict(p.idle[0])
	}
	child.tenant = tenant
	child.expiry = time.AfterFunc(idleTime, func() {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.evict(child)
	})
	p.idle = append(p.idle, child)
}

// evict ends a child if it is still idle. The caller holds the lock.
func (p *Pool) evict(child *process) {
	if i := slices.Index(p.idle, child); i >= 0 {
		child.expiry.Stop()
		p.idle = slices.Delete(p.idle, i, i+1)
		p.busy.Go(child.end)
	}
}

// enter counts a job in, unless the Pool is closed.
func (p *Pool) enter() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.closing.Err() != nil {
		return false
	}
	p.busy.Add(1)
	return true
}

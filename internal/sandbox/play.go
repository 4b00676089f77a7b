package sandbox

import (
	"context"
	"errors"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/script"
)

// maxPlays allows for both sides crashing twice, and one loss besides.
const maxPlays = 6

var errTooSlow = errors.New("the match process did not answer in time")

// Play plays a match. Whatever a bot does is in the Report: an error means that ctx ended or that the system failed.
// Each side's CPU includes its share of any plays that were lost on the way.
func (p *Pool) Play(ctx context.Context, tenant string, spec match.Spec) (*match.Report, error) {
	outcome, lost, err := p.run(ctx, tenant, &job{
		League: spec.Rules().Name, Seed: []byte(spec.Seed),
		Sources: [2][]byte{bounded(spec.Sources[0]), bounded(spec.Sources[1])},
		Drill:   spec.Drill, Timeouts: spec.Timeouts, Trace: spec.Trace, Profile: spec.Profile,
	})
	if err != nil {
		return nil, err
	}
	for side := range lost {
		outcome.Report.Bots[side].CPU += lost[side]
	}
	return outcome.Report, nil
}

// Check compiles a bot and runs its top level, but does not call decide.
func (p *Pool) Check(ctx context.Context, tenant, source string) (Checked, error) {
	outcome, lost, err := p.run(ctx, tenant, &job{CheckOnly: true, Sources: [2][]byte{bounded(source)}})
	if err != nil {
		return Checked{}, err
	}
	outcome.Checked.CPU += lost[game.Home]
	return *outcome.Checked, nil
}

// bounded keeps a job within a message. A source that it cuts is still refused for its size.
func bounded(source string) []byte { return []byte(source[:min(len(source), 16*script.MaxBytes)]) }

// run plays until it has an outcome, and returns the CPU time of the plays that it lost.
//
// A bot that stalls or crashes its child forfeits: the match is played again with that forfeit fixed, so that it goes
// on to the end and cannot be voided. A child that was killed from outside is replaced once.
func (p *Pool) run(ctx context.Context, tenant string, j *job) (outcome *message, lost [2]time.Duration, err error) {
	if !p.enter() {
		return nil, lost, ErrClosed
	}
	defer p.busy.Done()
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(p.closing, func() { cancel(ErrClosed) })()
	ctx, release := context.WithTimeoutCause(ctx, jobPatience*time.Duration(p.slowdown), errTooSlow)
	defer release()

	j.Attempt.Slowdown = p.slowdown
	var unexplained *loss
	for range maxPlays {
		if ctx.Err() != nil {
			return nil, lost, context.Cause(ctx)
		}
		child, err := p.take(tenant, unexplained != nil)
		if err != nil {
			return nil, lost, err
		}
		outcome, failure := child.do(ctx, j)
		switch {
		case failure == nil && outcome.Stall == nil:
			p.finish(child, tenant, outcome)
			return outcome, lost, nil

		case failure == nil:
			p.busy.Go(child.end)
			j.Attempt.Settled = max(j.Attempt.Settled, outcome.Stall.Tick)
			for side, forfeit := range outcome.Stall.Timeouts {
				lost[side] += outcome.Stall.CPU[side]
				if forfeit != nil {
					j.Attempt.Fixed[side] = forfeit
				}
			}

		case ctx.Err() != nil:
			return nil, lost, context.Cause(ctx)

		case failure.crashed && failure.during.Phase != 0:
			p.log.Warn("a bot crashed its match process, and forfeits",
				"side", failure.during.Side.String(), "tick", failure.during.Tick, "error", failure)
			j.Attempt.Fixed[failure.during.Side] = failure.during.Crash(failure.reason())
			if lost[failure.during.Side] += failure.cpu; unexplained.crashed {
				lost[failure.during.Side] += unexplained.cpu
				unexplained.cpu = 0
			}

		case unexplained == nil:
			p.log.Warn("playing a match again", "error", failure)
			unexplained, j.Narrate = failure, true

		default:
			return nil, lost, failure
		}
	}
	return nil, lost, errors.New("the match process kept failing")
}

func (p *Pool) finish(child *process, tenant string, outcome *message) {
	if outcome.Bloated {
		p.busy.Go(child.end)
		return
	}
	if outcome.Report != nil {
		child.billed += outcome.Report.Bots[game.Home].CPU + outcome.Report.Bots[game.Away].CPU
	}
	p.keep(child, tenant)
}

package cli

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/sync/errgroup"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/compare"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/tune"
)

// A testBench plays a bot, with other values for its marked numbers, against a field.
type testBench struct {
	bot      localBot
	numbers  []script.Number
	field    []localBot
	league   *game.League
	pool     *sandbox.Pool
	workers  int
	progress *tuneProgress
}

func (b *testBench) play(ctx context.Context, candidates [][]float64, trials []tune.Trial) ([]compare.Outcome, error) {
	project := b.bot.files()
	sources := apitypes.List(candidates, func(values []float64) func() string {
		return sync.OnceValue(func() string { return project.SourceWith(project.Edits(b.numbers, values)) })
	})
	outcomes := make([]compare.Outcome, len(trials))
	workers, playing := errgroup.WithContext(ctx)
	workers.SetLimit(b.workers)
	for n := 0; n < len(trials) && playing.Err() == nil; n++ {
		workers.Go(func() error {
			trial := trials[n]
			spec := match.Spec{League: b.league, Seed: trial.Seed}
			spec.Sources[trial.Side] = sources[trial.Candidate]()
			spec.Sources[trial.Side.Other()] = b.field[trial.Opponent].source
			report, err := b.pool.Play(playing, localTenant, spec)
			if err == nil {
				outcomes[n] = compare.Fixture{Side: trial.Side}.Outcome(report)
				b.progress.played()
			}
			return err
		})
	}
	return outcomes, cmp.Or(workers.Wait(), ctx.Err())
}

// compare plays two sets of values against the field, as arena compare would with the plan's seed.
func (b *testBench) compare(ctx context.Context, plan compare.Plan, tuned, original []float64) (compare.Result, error) {
	trials := make([]tune.Trial, plan.Matches())
	for n := range trials {
		f := plan.Fixture(n)
		trials[n] = tune.Trial{Candidate: f.Subject, Opponent: f.Opponent - compare.Field, Side: f.Side, Seed: f.Seed}
	}
	outcomes, err := b.play(ctx, [][]float64{compare.A: tuned, compare.B: original}, trials)
	return plan.Summarize(outcomes), err
}

// tuneProgress is a bar with the time left or, where there is no terminal, a line now and then.
type tuneProgress struct {
	t   *terminal
	bar *progressbar.ProgressBar

	mu            sync.Mutex
	done, total   int
	began, saidAt time.Time
}

func newTuneProgress(t *terminal, matches int) *tuneProgress {
	bar := progressbar.NewOptions(matches, progressbar.OptionSetWriter(t.err),
		progressbar.OptionSetVisibility(isTerminal(t.err)),
		progressbar.OptionShowCount(), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
	return &tuneProgress{t: t, bar: bar, total: matches, began: time.Now(), saidAt: time.Now()}
}

func (p *tuneProgress) played() {
	const linePeriod = 10 * time.Second
	p.mu.Lock()
	defer p.mu.Unlock()
	p.done++
	_ = p.bar.Add(1) // progress that cannot be shown is no reason to stop
	if time.Since(p.saidAt) > linePeriod && !isTerminal(p.t.err) {
		left := time.Since(p.began) / time.Duration(p.done) * time.Duration(p.total-p.done)
		p.t.aside("tools.progress", "done", p.done, "total", p.total, "left", left.Round(time.Second))
		p.saidAt = time.Now()
	}
}

func (p *tuneProgress) end() { _ = p.bar.Finish() }

package tune

import (
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/compare"
	"github.com/football-code-arena/arena/internal/rating"
	"github.com/football-code-arena/arena/internal/script"
)

// hill is a game whose chance of a win falls from 90% with the distance of the first two numbers from 20 and -0.3.
// The third does nothing. It counts the matches played.
func hill(seed uint64, played *int) Search {
	luck := rand.New(rand.NewPCG(seed, 0))
	return Search{
		Numbers: []script.Number{
			{Value: 6, Low: 5, High: 30, Whole: true}, {Value: 0.5, Low: -1, High: 1}, {Value: 7, Low: 0, High: 1},
		},
		Opponents: 2, Matches: 3000, Seed: fmt.Sprint(seed),
		Play: func(_ context.Context, candidates [][]float64, trials []Trial) ([]compare.Outcome, error) {
			outcomes := make([]compare.Outcome, len(trials))
			for i, trial := range trials {
				if luck.Float64() < chance(candidates[trial.Candidate]) {
					outcomes[i].Points = 1
				}
			}
			*played += len(trials)
			return outcomes, nil
		},
	}
}

func chance(values []float64) float64 {
	x, y := (values[0]-20)/12, values[1]+0.3
	return 0.9 * math.Exp(-x*x-y*y)
}

func TestTheSearchClimbsThroughNoiseWithinItsRangesAndMatches(t *testing.T) {
	for seed := range uint64(20) {
		played := 0
		best, err := hill(seed, &played).Run(t.Context())
		if err != nil || chance(best) < 0.8 || best[0] != math.Round(best[0]) || best[2] < 0 || best[2] > 1 ||
			played > 3000 || played < 2900 {
			t.Errorf("seed %d: %v wins %.2f after %d matches: %v", seed, best, chance(best), played, err)
		}
		if again, _ := hill(seed, &played).Run(t.Context()); !slices.Equal(again, best) {
			t.Errorf("seed %d: %v, then %v", seed, best, again)
		}
	}
}

func TestAnyNumberOfMatchesGivesAnAnswer(t *testing.T) {
	for _, matches := range []int{1, 24, 25, 50, 99, 400} {
		played := 0
		search := hill(1, &played)
		search.Matches = matches
		if best, err := search.Run(t.Context()); err != nil || len(best) != 3 || played > matches {
			t.Errorf("%d matches: %v after %d: %v", matches, best, played, err)
		}
	}
}

func TestASearchThatIsStoppedGivesTheBestSoFar(t *testing.T) {
	for _, after := range []int{1200, 2600} {
		played := 0
		search := hill(1, &played)
		play := search.Play
		search.Play = func(ctx context.Context, candidates [][]float64, trials []Trial) ([]compare.Outcome, error) {
			if played > after {
				return nil, context.Canceled
			}
			return play(ctx, candidates, trials)
		}
		if best, err := search.Run(t.Context()); !errors.Is(err, context.Canceled) || chance(best) < 0.7 {
			t.Errorf("after %d matches: %v, %v", after, best, err)
		}
	}
}

// The search always names a winner. What keeps luck from being claimed is the comparison on seeds that it never used.
func TestAWinnerByLuckIsSeldomConfirmedOnFreshSeeds(t *testing.T) {
	const runs = 1000
	claims := 0
	for run := range runs {
		// The number changes how each match goes, but not the odds. The same number and seed repeat a match.
		toss := func(values []float64, side game.Side, seed string) compare.Outcome {
			sum := sha256.Sum256(fmt.Append(nil, values[0], side, seed))
			return compare.Outcome{Points: float64(sum[0] % 2)}
		}
		search := Search{
			Numbers:   []script.Number{{Value: 5, High: 1000, Whole: true}},
			Opponents: 1, Matches: 200, Seed: fmt.Sprint(run),
			Play: func(_ context.Context, candidates [][]float64, trials []Trial) (outcomes []compare.Outcome, _ error) {
				for _, trial := range trials {
					outcomes = append(outcomes, toss(candidates[trial.Candidate], trial.Side, trial.Seed))
				}
				return outcomes, nil
			},
		}
		best, _ := search.Run(t.Context())
		plan := compare.Plan{Seed: search.Seed, Pairs: 100, Opponents: 1}
		outcomes := make([]compare.Outcome, plan.Matches())
		for n := range outcomes {
			f := plan.Fixture(n)
			outcomes[n] = toss([][]float64{compare.A: best, compare.B: {5}}[f.Subject], f.Side, f.Seed)
		}
		if plan.Summarize(outcomes).Verdict == rating.Better {
			claims++
		}
	}
	if t.Logf("%d claims in %d runs", claims, runs); claims > runs*4/100 {
		t.Error("too many")
	}
}

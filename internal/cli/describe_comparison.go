package cli

import (
	"cmp"
	"fmt"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/compare"
)

func (t *terminal) describeComparison(c apitypes.Comparison, a, b string) {
	t.say("cli.verdict."+c.Verdict, "a", a, "b", b)
	t.say("cli.comparison", "score", fmt.Sprintf("%.1f%%", 100*c.Score), "elo", fmt.Sprintf("%+.0f", c.Elo),
		"low", fmt.Sprintf("%+.0f", c.EloInterval[0]), "high", fmt.Sprintf("%+.0f", c.EloInterval[1]), "pairs", c.Pairs,
		"seed", c.Seed)
	if interval := c.GoalDifferenceInterval; interval != nil {
		t.say("comparing.goals", "difference", fmt.Sprintf("%+.2f", c.GoalDifference),
			"low", fmt.Sprintf("%+.2f", interval[0]), "high", fmt.Sprintf("%+.2f", interval[1]))
	}
	if c.Drill != nil {
		for i, scoring := range []*compare.Scoring{&c.Drill.A, c.Drill.B} {
			if scoring != nil {
				t.say("comparing.drill", "name", []string{a, b}[i],
					"scored", scoring.Scored, "conceded", scoring.Conceded,
					"matches", scoring.Matches)
			}
		}
	}
	var rows [][]any
	add := func(name string, opponent apitypes.Contender, tally compare.Tally) {
		rows = append(rows, []any{name, opponent.Name, tally.Wins, tally.Draws, tally.Losses, tally.Forfeits})
	}
	for _, vs := range c.ByOpponent {
		add(a, vs.Opponent, vs.A)
		if vs.B != nil {
			add(b, vs.Opponent, *vs.B)
		}
	}
	t.line("")
	t.table(t.Lang.T("cli.tally_heading"), rows)
	if c.B.Forfeits > 0 {
		t.say("cli.baseline_forfeited", "name", b, "count", c.B.Forfeits)
	}
}

// describeForfeits lists a comparison's forfeits by reason and line. bots are A and B, as far as they are here.
func (t *terminal) describeForfeits(groups []apitypes.ForfeitGroup, bots map[string]localBot) {
	for _, f := range groups {
		bot, known := bots[f.Bot]
		if !known {
			bot = localBot{path: f.Name, isDraft: true}
		}
		t.finding(bot, f.Place, t.Lang.T("comparing.forfeits", "count", f.Count, "reason", f.Reason, "message", f.Message,
			"tick", f.Tick, "seed", f.Seed, "side", f.Side, "opponent", cmp.Or(f.Opponent.Boss, f.Opponent.Name)))
	}
	if len(groups) > 0 {
		t.line("")
	}
}

// describeLosses lists A's worst losses, each with the command that repeats it, and then any rows.
func (t *terminal) describeLosses(c apitypes.Comparison, a string, again func(n int) string) {
	if len(c.WorstLosses) > 0 {
		t.line("")
		t.say("cli.worst_losses", "name", a)
	}
	for n, loss := range c.WorstLosses {
		t.line("  " + t.scoreline(loss.Score, loss.Forfeited, false) + "  " + again(n))
	}
	if len(c.Rows) > 0 {
		t.line("")
		t.table(t.Lang.T("comparing.rows_heading"), apitypes.List(c.Rows, func(r apitypes.Row) []any {
			return []any{
				strings.ToUpper(r.Bot), r.Opponent, r.Seed, r.Side, r.Points, t.scoreline(r.Score, r.Forfeited, false),
			}
		}))
	}
}

// runningRecord keeps a comparison's record so far, and its time left, on standard error: in a bar on a terminal, and
// otherwise in a line now and then.
type runningRecord struct {
	t      *terminal
	bar    *progressbar.ProgressBar
	toldAt time.Time
}

const tellEvery = 10 * time.Second

func (t *terminal) newRunningRecord() *runningRecord {
	return &runningRecord{t: t, toldAt: time.Now(), bar: progressbar.NewOptions(100, progressbar.OptionSetWriter(t.err),
		progressbar.OptionSetVisibility(isTerminal(t.err)), progressbar.OptionThrottle(100*time.Millisecond),
		progressbar.OptionSetWidth(15),
		progressbar.OptionSetPredictTime(false), progressbar.OptionSetElapsedTime(false))}
}

func (r *runningRecord) show(progress float64, a compare.Tally, left time.Duration) {
	text := r.t.Lang.T("comparing.so_far", "wins", a.Wins, "draws", a.Draws, "losses", a.Losses, "forfeits", a.Forfeits,
		"left", left.Round(time.Second))
	r.bar.Describe(text)
	_ = r.bar.Set(min(int(100*progress), 99)) // it is only a courtesy
	if !isTerminal(r.t.err) && time.Since(r.toldAt) > tellEvery {
		r.toldAt = time.Now()
		fmt.Fprintf(r.t.err, "%.0f%% %s\n", 100*progress, text)
	}
}

func (r *runningRecord) end() { _ = r.bar.Clear() } // likewise

package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"strings"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/profile"
	"github.com/football-code-arena/arena/internal/script"
)

type profileCommand struct {
	Bot   string  `arg:"" help:"A BOT."`
	Vs    string  `placeholder:"BOT" help:"The opponent (default: the bot itself)."`
	Seed  *string `placeholder:"S" help:"Random by default."`
	Side  string  `enum:"home,away" default:"home" help:"The bot's side: home or away."`
	Rows  int     `default:"10" placeholder:"N" help:"Rows in each table (default: ${default}). The JSON has all."`
	Pprof string  `placeholder:"FILE" help:"Also write a file for go tool pprof."`
	leagueFlag
	jsonFlag
}

func (c profileCommand) Run(ctx context.Context, t *terminal) error {
	if err := inRange("--rows", c.Rows, 1, apitypes.MaxProfileRows); err != nil {
		return err
	}
	loaded, err := t.loadBots(ctx, c.Bot, cmp.Or(c.Vs, c.Bot))
	if err != nil {
		return err
	}
	bot, side := loaded[0], game.ParseSide(c.Side)
	if bot.holds(c.Pprof) || loaded[1].holds(c.Pprof) {
		return problem.New(problem.Conflict, "tools.out_is_input", "file", c.Pprof)
	}
	spec := match.Spec{Profile: &side}
	spec.Sources[side], spec.Sources[side.Other()] = bot.source, loaded[1].source
	if spec.Seed, err = lab.ChooseSeed(c.Seed); err != nil {
		return err
	}
	if spec.League, err = c.rules(loaded...); err != nil {
		return err
	}
	report, err := t.playOnce(ctx, spec)
	if err != nil {
		return err
	}
	own := report.Bots[side]
	if own.Ops == 0 && script.HasError(own.Diagnostics) { // code that ran out of ops as it loaded is worth a profile
		return &unfitBot{bot: bot, found: own.Diagnostics}
	}
	if c.Pprof != "" {
		var file bytes.Buffer
		if err := profile.WritePprof(&file, report.Profile, bot.pathOf); err != nil {
			return err
		}
		if err := os.WriteFile(c.Pprof, file.Bytes(), 0o666); err != nil {
			return err
		}
	}
	shown := struct {
		apitypes.OpsProfile
		Seed    string            `json:"seed"`
		Forfeit *apitypes.Forfeit `json:"forfeit"`
	}{
		apitypes.NewProfile(report.Profile, math.MaxInt, bot.files().Main),
		spec.Seed, t.Forfeit(spec.League, own.Forfeit),
	}
	return t.result(c.jsonFlag, shown, func() {
		t.describeForfeit(bot, withoutView(shown.Forfeit))
		t.say("tools.profiled", "name", bot.path, "opponent", loaded[1].path, "seed", spec.Seed)
		t.describeProfile(bot, apitypes.NewProfile(report.Profile, c.Rows, ""))
		if c.Pprof != "" {
			t.say("tools.pprof_written", "file", c.Pprof)
		}
	})
}

// withoutView keeps describeForfeit from pointing to where a local match's JSON has it.
func withoutView(f *apitypes.Forfeit) *apitypes.Forfeit {
	if f != nil {
		f = new(*f)
		f.View = nil
	}
	return f
}

func (t *terminal) describeProfile(bot localBot, p apitypes.OpsProfile) {
	t.line("")
	t.say("tools.match_cost", "ops", p.Ops, "share", percent(p.Ops, match.MatchOps), "cpu", p.CPUMs,
		"limit", match.MatchCPU.Milliseconds())
	t.describeCosts(bot, p.Costs)
	t.line("")
	t.say("tools.tick_cost", "tick", p.DearestTick.Tick, "ops", p.DearestTick.Ops,
		"share", percent(p.DearestTick.Ops, match.TickOps),
		"cpu", p.PeakCPUMs, "limit", match.TickCPU.Milliseconds())
	t.describeCosts(bot, p.DearestTick.Costs)
}

func (t *terminal) describeCosts(bot localBot, costs apitypes.Costs) {
	const reach = 80
	lines := apitypes.List(costs.Lines, func(l apitypes.LineCost) []any {
		at := script.Place{File: l.File, Line: l.Line}
		return []any{
			l.Ops, percent(l.Ops, costs.Ops), bot.where(at), strings.Join(strings.Fields(bot.excerpt(at, reach)), " "),
		}
	})
	functions := apitypes.List(costs.Functions, func(f apitypes.FunctionCost) []any {
		return []any{f.Ops, percent(f.Ops, costs.Ops), percent(f.WithCalls, costs.Ops), f.Name, bot.where(script.Place{
			File: f.File, Line: f.Line,
		})}
	})
	if rest := costs.Unlisted; rest != nil && rest.Lines > 0 {
		lines = append(lines, []any{rest.Lines, percent(rest.Lines, costs.Ops), t.Lang.T("tools.the_rest")})
	}
	if rest := costs.Unlisted; rest != nil && rest.Functions > 0 {
		functions = append(functions, []any{
			rest.Functions, percent(rest.Functions, costs.Ops), "", t.Lang.T("tools.the_rest"),
		})
	}
	t.line("")
	t.table(t.Lang.T("tools.lines_heading"), lines)
	t.line("")
	t.table(t.Lang.T("tools.functions_heading"), functions)
}

func percent(part, whole int64) string {
	return fmt.Sprintf("%.1f%%", 100*float64(part)/float64(max(1, whole)))
}

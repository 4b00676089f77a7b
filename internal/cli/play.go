package cli

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/pkg/browser"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/watch"
)

type playCommand struct {
	Home    string   `arg:"" help:"A BOT."`
	Away    string   `arg:"" help:"A BOT."`
	Seed    *string  `placeholder:"S" help:"The same bots and seed always give the same match. Random by default."`
	Set     []string `sep:"none" placeholder:"NAME=VALUE" help:"Give a number of HOME another value, for this match. Can be repeated."`
	SetAway []string `sep:"none" placeholder:"NAME=VALUE" help:"The same for AWAY."`
	Watch   bool     `help:"Open the match in the browser."`
	Addr    string   `placeholder:"HOST:PORT" help:"Where --watch listens (default: a free port of 127.0.0.1). Use :8000 to let other machines watch, and read both bots' logs."`
	leagueFlag
	jsonFlag
}

func (c playCommand) Run(ctx context.Context, t *terminal) error {
	sides, err := loadBots(c.Home, c.Away)
	if err != nil {
		return err
	}
	if err := c.applySettings(sides); err != nil {
		return err
	}
	seed, err := lab.ChooseSeed(c.Seed)
	if err != nil {
		return err
	}
	rules, err := c.rules(sides...)
	if err != nil {
		return err
	}
	pool, err := t.localPool()
	if err != nil {
		return err
	}
	defer pool.Close()
	spec := match.Spec{League: rules, Seed: seed, Sources: [2]string{sides[game.Home].source, sides[game.Away].source}}
	report, err := pool.Play(ctx, localTenant, spec)
	if err != nil {
		return err
	}

	played := archive.NewRecord(archive.Local, spec, [2]archive.Bot{sides[game.Home].Bot, sides[game.Away].Bot}, report)
	// Nothing is stored, so the output need hold nothing that differs between runs.
	played.ID, played.PlayedAt = "local", time.Time{}
	shown := t.Match(played, "")
	if err := t.result(c.jsonFlag, shown, func() { t.describeMatch(shown, sides, report) }); err != nil || !c.Watch {
		return err
	}
	spec.Timeouts = played.Timeouts()
	traces, err := traceBothSides(ctx, pool, spec)
	if err != nil {
		return err
	}
	return watch.Serve(ctx, c.Addr, t.Lang, shown, apitypes.NewFrames(rules, report.Frames, 0), traces, func(url string) {
		fmt.Fprintln(t.err, t.Lang.T("cli.watch_at", "url", url))
		browser.Stdout = t.err
		go browser.OpenURL(url) //nolint:errcheck // without a browser, the address has been printed
	})
}

// applySettings lets --set reach AWAY when HOME has no such number, as in play wood-3 bot.js.
func (c playCommand) applySettings(sides []localBot) error {
	home, err := sides[game.Home].set(c.Set)
	if problem.Has(err, problem.NotFound) {
		if away, failed := sides[game.Away].set(slices.Concat(c.Set, c.SetAway)); failed == nil {
			sides[game.Away] = away
			return nil
		}
	}
	if err != nil {
		return err
	}
	sides[game.Home] = home
	sides[game.Away], err = sides[game.Away].set(c.SetAway)
	return err
}

func traceBothSides(ctx context.Context, pool *sandbox.Pool, spec match.Spec) (map[string]any, error) {
	traces := map[string]any{}
	for _, side := range game.Sides {
		spec.Trace = &match.TraceRequest{Side: side, To: game.Ticks - 1}
		traced, err := pool.Play(ctx, localTenant, spec)
		if err != nil {
			return nil, err
		}
		traces[side.String()] = apitypes.NewTicks(spec.League, side, traced.Trace)
	}
	return traces, nil
}

func (t *terminal) describeMatch(m apitypes.Match, sides []localBot, played *match.Report) {
	t.describeForfeit(sides[game.Home], m.Bots.Home.Error)
	t.describeForfeit(sides[game.Away], m.Bots.Away.Error)
	names := [2]string{m.Home.Name, m.Away.Name}
	if names[game.Home] == names[game.Away] {
		names = [2]string{t.Lang.T("cli.as_home", "name", m.Home.Name), t.Lang.T("cli.as_away", "name", m.Away.Name)}
	}
	t.line(fmt.Sprintf("%s  %d - %d  %s", names[game.Home], m.Score.Home, m.Score.Away, names[game.Away]))
	switch {
	case m.Winner == game.Nobody:
		t.say("cli.drawn", "seed", m.Seed)
	case m.Bots.Home.Error != nil || m.Bots.Away.Error != nil:
		t.say("cli.won_by_forfeit", "name", names[m.Winner], "seed", m.Seed)
	default:
		t.say("cli.won", "name", names[m.Winner], "seed", m.Seed)
	}

	var goals [][]any
	for i, e := range m.Events {
		if e.Type == game.GoalEvent {
			cause := game.CauseOf(m.Events[:i+1])
			how := t.Lang.T("cli.cause."+string(cause.How), "player", cause.LostBy, "tick", cause.LostAt)
			goals = append(goals, []any{e.Tick, fmt.Sprintf("%d-%d", e.Score.Home, e.Score.Away), names[e.Side], how})
		}
	}
	if len(goals) > 0 {
		t.line("")
		t.table(t.Lang.T("cli.goals_heading"), goals)
	}

	reports := [2]*apitypes.BotReport{m.Bots.Home, m.Bots.Away}
	var stats [][]any
	for side, s := range [2]game.Stats{m.Stats.Home, m.Stats.Away} {
		stats = append(stats, append(statsRow(names[side], s), reports[side].Ops.Total, reports[side].Ops.Peak, apitypes.Milliseconds(played.Bots[side].CPU)))
	}
	t.line("")
	t.table(t.Lang.T("cli.stats_heading"), stats)
	for side, report := range reports {
		t.describeBot(sides[side], report)
	}
}

func statsRow(name string, s game.Stats) []any {
	return []any{name, fmt.Sprintf("%.0f%%", 100*s.Possession), s.Shots, fmt.Sprintf("%d/%d", s.PassesCompleted, s.PassesTried()), s.Tackles}
}

const shownLogs = 10

func (t *terminal) describeBot(bot localBot, report *apitypes.BotReport) {
	if len(report.Warnings) == 0 && len(report.Logs) == 0 {
		return
	}
	t.line("")
	for _, log := range report.Logs[max(0, len(report.Logs)-shownLogs):] {
		t.say("cli.log", "name", bot.path, "tick", log.Tick, "text", log.Text)
	}
	for _, w := range report.Warnings {
		when := t.Lang.T("cli.warning_when", "count", w.Count, "tick", w.FirstTick)
		if w.Player != nil {
			when += t.Lang.T("cli.warning_player", "player", *w.Player)
		}
		t.say("cli.warning", "name", bot.where(w.Place), "message", w.Message, "when", when)
	}
}

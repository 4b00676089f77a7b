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
	Logs    string   `placeholder:"FILE" help:"Write all that both bots log to this file."`
	drillFlags
	meFlag
	leagueFlag
	jsonFlag
}

func (c playCommand) Run(ctx context.Context, t *terminal) error {
	sides, err := t.loadBots(ctx, c.Home, c.Away)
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
	rules, drill, err := c.start(c.leagueFlag, sides...)
	if err != nil {
		return err
	}
	pool, err := t.localPool()
	if err != nil {
		return err
	}
	defer pool.Close()
	spec := match.Spec{League: rules, Drill: drill.As(game.ParseSide(c.Me)), Seed: seed, Sources: [2]string{
		sides[game.Home].source, sides[game.Away].source,
	}}
	report, err := pool.Play(ctx, localTenant, spec)
	if err != nil {
		return err
	}

	played := archive.NewRecord(archive.Local, spec, [2]archive.Bot{sides[game.Home].Bot, sides[game.Away].Bot}, report)
	// Nothing is stored, so the output need hold nothing that differs between runs.
	played.ID, played.PlayedAt = "local", time.Time{}
	spec.Timeouts = played.Timeouts()
	if c.Logs != "" {
		if err := writeLogs(ctx, pool, spec, c.Logs, sides); err != nil {
			return err
		}
	}
	shown := t.Match(played, "")
	if err := t.result(c.jsonFlag, shown, func() { t.describeMatch(shown, sides, &report.Bots) }); err != nil || !c.Watch {
		return err
	}
	traces, err := traceBothSides(ctx, pool, spec)
	if err != nil {
		return err
	}
	watched := watch.Shown{
		Match: shown, Frames: apitypes.NewFrames(rules, report.Frames, played.FirstTick()), Traces: traces,
	}
	watched.Position = func(tick int, side string) (any, error) {
		return apitypes.Position(played, apitypes.PositionRequest{Tick: tick, Side: side})
	}
	return watch.Serve(ctx, c.Addr, t.Lang, watched, func(url string) {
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

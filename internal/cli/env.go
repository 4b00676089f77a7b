package cli

import (
	"cmp"
	"context"
	"os"
	"os/signal"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/env"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/script"
)

type envCommand struct {
	Vs string `placeholder:"BOT" help:"The opponent (default: the league's first boss)."`
	leagueFlag
}

func (c envCommand) Run(ctx context.Context, t *terminal) error {
	asked, err := league.Parse(c.League)
	if err != nil {
		return err
	}
	opponent, err := t.loadBot(ctx, cmp.Or(c.Vs, bots.Next(cmp.Or(asked, game.Lowest()), 0).Key))
	if err != nil {
		return err
	}
	signal.Reset() // there is nothing to tidy, and a read cannot be interrupted
	runner, unlocked := sandbox.Become()
	if unlocked != "" {
		t.log().Warn("the opponent is not fully locked down", "missing", unlocked)
	}
	stalled := func(match.Stall) {
		t.fail(problem.New(problem.CodeInvalid, "env.stalled", "name", opponent.path))
		os.Exit(1)
	}
	attempt := match.Attempt{OnStall: stalled}
	if found, _ := runner.Check(opponent.source, attempt); script.HasError(found) {
		return &unfitBot{bot: opponent, found: found}
	}
	playground := env.Env{
		Reader: t.Reader, Runner: runner, League: asked, OpponentsLeague: opponent.league, Opponent: opponent.source,
		Attempt: attempt,
	}
	return playground.Serve(sandbox.Input(), t.out)
}

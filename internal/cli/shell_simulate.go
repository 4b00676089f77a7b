package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/client"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/problem"
)

type simulateCommand struct {
	Opponent string        `arg:"" optional:"" help:"A boss (wood-2), one of your versions (v3), a draft (draft, or its short hash) or a team's id. The default is your next boss."`
	Seed     *string       `placeholder:"S" help:"Random by default."`
	Side     string        `enum:",home,away" default:"" help:"home (the default) or away."`
	File     string        `placeholder:"FILE" help:"Play this file instead of the draft, without saving it."`
	Profile  bool          `help:"Show the lines and functions that spent most ops."`
	Wait     time.Duration `default:"1m" help:"How long to wait out a cooldown or a busy server."`
	drillFlags
	leagueFlag
	teamFlags
	jsonFlag
}

func (c simulateCommand) Run(ctx context.Context, t *terminal) error {
	server, err := c.connect(t)
	if err != nil {
		return err
	}
	start, _, err := c.request()
	if err != nil {
		return err
	}
	opponent, name, err := c.opponent(ctx, server)
	if err != nil {
		return err
	}
	bot, err := c.bot(ctx, t, server)
	if err != nil {
		return err
	}
	// The draft is sent as it was read, so that the lines shown are those that played.
	request := apitypes.SimulateRequest{
		League: c.League, DrillRequest: start,
		Opponent: &opponent, Seed: (*apitypes.Seed)(c.Seed), Side: c.Side, Code: &bot.source, Profile: c.Profile,
	}
	played, err := patiently(ctx, t, c.Wait, func() (apitypes.Simulation, error) {
		return server.Simulate(ctx, request)
	})
	if refusal, invalid := client.Refused(err, problem.CodeInvalid); invalid {
		t.onStderr().diagnostics(bot, refusal.Diagnostics)
	}
	if err != nil {
		return err
	}
	return t.result(c.jsonFlag, played, func() { t.describeSimulation(played, bot, name) })
}

// onStderr is the terminal for what is no part of a command's result.
func (t *terminal) onStderr() *terminal { return &terminal{Reader: t.Reader, out: t.err, err: t.err} }

func (t *terminal) aside(id string, args ...any) { t.onStderr().say(id, args...) }

func (c simulateCommand) opponent(
	ctx context.Context, server *client.Client,
) (_ apitypes.Opponent, name string, _ error) {
	if c.Opponent == "" {
		team, err := server.TeamIn(ctx, c.League)
		for _, boss := range team.Advised().Bosses {
			if name = boss.Key; !boss.Cleared {
				break
			}
		}
		return apitypes.Opponent{Kind: string(lab.BossOpponent), Key: name}, name, err
	}
	opponent, err := opponentOn(ctx, server, c.Opponent)
	return opponent, strings.ToLower(strings.TrimSpace(c.Opponent)), err
}

func (c simulateCommand) bot(ctx context.Context, t *terminal, server *client.Client) (localBot, error) {
	if c.File != "" {
		return loadFile(c.File)
	}
	team, err := server.Team(ctx)
	if err != nil {
		return localBot{}, err
	}
	draft, err := server.Draft(ctx)
	if err != nil {
		return localBot{}, err
	}
	bot, file := localBot{path: t.Lang.T("shell.draft"), source: draft.Code, isDraft: true}, folderFile(team.ID)
	local, err := openFile(file)
	_, isUnfit := errors.AsType[*unfitBot](err)
	switch same := textHash(local.source) == textHash(draft.Code); {
	case err == nil && same && local.isBundled():
		bot.project = local.project
	case err == nil && !same || isUnfit:
		t.aside("shell.not_pushed", "file", file)
	}
	return bot, nil
}

func (t *terminal) describeSimulation(s apitypes.Simulation, bot localBot, opponent string) {
	t.describeForfeit(bot, withoutView(s.Forfeits.Me))
	t.line(fmt.Sprintf("%s  %d - %d  %s", bot.path, s.Score.Me, s.Score.Opp, opponent))
	t.say("shell.result."+s.Result, "seed", s.Seed, "side", s.Side, "league", s.League)
	if f := s.Forfeits.Opp; f != nil {
		t.say("shell.opponent_forfeited", "name", opponent, "tick", f.Tick, "reason", f.Reason)
	}

	me := game.ParseSide(s.Side)
	var names [2]string
	names[me], names[me.Other()] = bot.path, opponent
	t.describeGoals(s.Events, names, me)

	t.line("")
	t.table(t.Lang.T("cli.stats_heading"), [][]any{
		append(statsRow(bot.path, s.Stats.Me), s.Ops.Total, s.Ops.Peak, s.CPUMs), statsRow(opponent, s.Stats.Opp),
	})
	t.describeBot(bot, &apitypes.BotReport{Warnings: s.Warnings, Logs: s.Logs})
	if s.Profile != nil {
		t.describeProfile(bot, *s.Profile)
	}
	t.line("")
	t.say("shell.replay", "url", s.ReplayURL)
}

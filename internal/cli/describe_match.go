package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/match"
)

// describeMatch tells of each bot whose report the match has. spent is nil for a match on a server.
func (t *terminal) describeMatch(m apitypes.Match, sides []localBot, spent *[2]match.BotReport) {
	reports := [2]*apitypes.BotReport{m.Bots.Home, m.Bots.Away}
	for side, report := range reports {
		if report != nil {
			t.describeForfeit(sides[side], report.Error)
		}
	}
	names := [2]string{m.Home.Name, m.Away.Name}
	if names[game.Home] == names[game.Away] {
		names = [2]string{t.Lang.T("cli.as_home", "name", m.Home.Name), t.Lang.T("cli.as_away", "name", m.Away.Name)}
	}
	t.line(fmt.Sprintf("%s  %d - %d  %s", names[game.Home], m.Score.Home, m.Score.Away, names[game.Away]))
	switch {
	case m.Winner == game.Nobody:
		t.say("cli.drawn", "seed", m.Seed)
	case slices.ContainsFunc(m.Events, func(e apitypes.Event) bool { return e.Type == game.ForfeitEvent }):
		t.say("cli.won_by_forfeit", "name", names[m.Winner], "seed", m.Seed)
	default:
		t.say("cli.won", "name", names[m.Winner], "seed", m.Seed)
	}

	t.describeGoals(m.Events, names, game.Home)

	var stats [][]any
	for side, s := range [2]game.Stats{m.Stats.Home, m.Stats.Away} {
		row := statsRow(names[side], s)
		if report := reports[side]; report != nil {
			row = append(row, report.Ops.Total, report.Ops.Peak)
		}
		if spent != nil {
			row = append(row, apitypes.Milliseconds(spent[side].CPU))
		}
		stats = append(stats, row)
	}
	t.line("")
	t.table(t.Lang.T("cli.stats_heading"), stats)
	for side, report := range reports {
		t.describeBot(sides[side], report)
	}
}

// describeGoals gives each score with one side's goals first.
func (t *terminal) describeGoals(events []apitypes.Event, names [2]string, first game.Side) {
	var goals [][]any
	for _, e := range events {
		if cause := e.Cause; cause != nil {
			how := t.Lang.T("cli.cause."+cause.How, "player", *cmp.Or(cause.LostBy, new(game.NoPlayer)),
				"tick", cause.LostAt)
			if cause.Air != "" {
				how += t.Lang.T("cli.air." + cause.Air)
			}
			goals = append(goals, []any{
				e.Tick, fmt.Sprintf("%d-%d", e.Score.Of(first), e.Score.Of(first.Other())),
				names[e.Side], cause.ShotAt, how,
			})
		}
	}
	if len(goals) > 0 {
		t.line("")
		t.table(t.Lang.T("cli.goals_heading"), goals)
	}
}

func statsRow(name string, s game.Stats) []any {
	return []any{
		name, fmt.Sprintf("%.0f%%", 100*s.Possession), s.Shots,
		fmt.Sprintf("%d/%d", s.PassesCompleted, s.PassesTried()), s.Tackles,
	}
}

const shownLogs = 10

func (t *terminal) describeBot(bot localBot, report *apitypes.BotReport) {
	if report == nil || len(report.Warnings) == 0 && len(report.Logs) == 0 {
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

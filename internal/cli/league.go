package cli

import (
	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/league"
)

// leagueFlag is on every command that plays or makes a bot.
type leagueFlag struct {
	League string `placeholder:"L" help:"One of ${leagues} (default: the league of the boss, version or match that is named, or else the first)."`
}

// rules returns the league asked for, or else the one that the bosses among these bots imply.
func (f leagueFlag) rules(playing ...localBot) (*game.League, error) {
	if asked, err := league.Parse(f.League); asked != nil || err != nil {
		return asked, err
	}
	implied := make([]*game.League, len(playing))
	for i, bot := range playing {
		boss, _ := bots.FindBoss(bot.Owner) // any other bot has no league
		implied[i] = boss.League
	}
	return league.Implied(implied...), nil
}

package cli

import (
	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/league"
)

// leagueFlag is on every command that plays or makes a bot.
type leagueFlag struct {
	League string `placeholder:"L" help:"One of ${leagues} (default: the league of the boss, version or match that is named, or else the first)."`
}

// rules returns the league asked for, or else the one that the bosses and versions among these bots imply.
func (f leagueFlag) rules(playing ...localBot) (*game.League, error) {
	if asked, err := league.Parse(f.League); asked != nil || err != nil {
		return asked, err
	}
	return league.Implied(apitypes.List(playing, func(bot localBot) *game.League { return bot.league })...), nil
}

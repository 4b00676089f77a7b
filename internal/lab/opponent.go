package lab

import (
	"context"
	"strings"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/team"
)

// OpponentKind says where an opponent's code comes from.
type OpponentKind string

// The kinds of opponent.
const (
	BossOpponent    OpponentKind = "boss"    // by Key
	VersionOpponent OpponentKind = "version" // one's own, by Version
	DraftOpponent   OpponentKind = "draft"   // one's own, by Hash
	TeamOpponent    OpponentKind = "team"    // TeamID's active version in the league
)

// Opponent says whom to play.
type Opponent struct {
	Kind    OpponentKind
	Key     string
	Version int
	Hash    string
	TeamID  string
}

// Benchmark is what a team's new code is measured against in a league: its live version, or else the first boss.
func Benchmark(me team.Team, in *game.League) Opponent {
	if live := me.In(in).ActiveVersion; live > 0 {
		return Opponent{Kind: VersionOpponent, Version: live}
	}
	return Opponent{Kind: BossOpponent, Key: bots.Next(in, 0).Key}
}

// LeagueOf returns the league that a request implies by naming these opponents. One that does not exist implies none,
// and is refused when it is resolved.
func (l *Lab) LeagueOf(ctx context.Context, me team.Team, opponents ...Opponent) (*game.League, error) {
	var named []*game.League
	for _, opponent := range opponents {
		switch opponent.Kind {
		case BossOpponent:
			boss, _ := bots.FindBoss(opponent.Key)
			named = append(named, boss.League)
		case VersionOpponent:
			version, err := l.teams.Version(ctx, me.ID, opponent.Version)
			if err != nil && !problem.Has(err, problem.NotFound) {
				return nil, err
			}
			named = append(named, version.League)
		}
	}
	return league.Implied(named...), nil
}

// resolve finds an opponent's code. field names it in the request, for errors.
func (l *Lab) resolve(
	ctx context.Context, me team.Team, in *game.League, field string, opponent Opponent,
) (archive.Bot, error) {
	switch {
	case opponent.Kind == BossOpponent && opponent.Key != "":
		boss, ok := bots.FindBoss(opponent.Key)
		if !ok {
			return archive.Bot{}, problem.New(problem.NotFound, "lab.unknown_boss", "key", problem.Excerpt(opponent.Key),
				"keys", bossKeys())
		}
		return archive.Bot{Owner: boss.Key, Hash: script.Hash(boss.Source)}, nil
	case opponent.Kind == VersionOpponent && opponent.Version != 0:
		return l.version(ctx, me, opponent.Version)
	case opponent.Kind == DraftOpponent && opponent.Hash != "":
		draft, err := l.drafts.Get(ctx, me.ID, opponent.Hash)
		return archive.Bot{Owner: me.ID, Name: me.Name, Hash: draft.Hash}, err
	case opponent.Kind == TeamOpponent && opponent.TeamID != "":
		if current, err := l.settings.Get(ctx); err != nil {
			return archive.Bot{}, err
		} else if !current.TeamSimulations && opponent.TeamID != me.ID {
			return archive.Bot{}, problem.New(problem.Forbidden, "lab.no_teams")
		}
		rival, err := l.teams.Public(ctx, opponent.TeamID)
		if err != nil {
			return archive.Bot{}, err
		}
		switch active, entered := rival.In(in).ActiveVersion, rival.Leagues(); {
		case len(entered) == 0:
			return archive.Bot{}, problem.New(problem.NotFound, "lab.team_unpublished", "name", rival.Name)
		case active == 0:
			return archive.Bot{}, problem.New(problem.NotFound, "lab.team_elsewhere",
				"name", rival.Name, "league", in.Name, "leagues", league.List(entered))
		default:
			return l.version(ctx, rival, active)
		}
	}
	lacking := map[OpponentKind]string{
		BossOpponent: "key", VersionOpponent: "version", DraftOpponent: "hash", TeamOpponent: "teamId",
	}[opponent.Kind]
	if lacking == "" {
		lacking = "kind"
	}
	return archive.Bot{}, problem.New(problem.BadRequest, "lab.bad_opponent", "field", field+"."+lacking,
		"keys", bossKeys())
}

func (l *Lab) version(ctx context.Context, owner team.Team, number int) (archive.Bot, error) {
	version, err := l.teams.Version(ctx, owner.ID, number)
	return archive.Bot{Owner: owner.ID, Name: owner.Name, Version: version.Number, Hash: version.Hash}, err
}

func bossKeys() string {
	keys := make([]string, len(bots.All))
	for i, boss := range bots.All {
		keys[i] = boss.Key
	}
	return strings.Join(keys, ", ")
}

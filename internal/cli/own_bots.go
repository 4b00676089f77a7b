package cli

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/client"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/problem"
)

// serverForms goes by shape, since the server may have bosses that this program has not heard of.
var serverForms = regexp.MustCompile(`^(?:([a-z]+-\d+)|v?([1-9]\d{0,5})|([a-z0-9]{20})|draft|(?:draft:)?([0-9a-f]{7,64}))$`)

// serverOpponent reads a name as the server knows it: a boss, a version, a team, or a draft by its hash.
// The current draft has no hash.
func serverOpponent(name string) (_ apitypes.Opponent, ok bool) {
	form := serverForms.FindStringSubmatch(strings.ToLower(strings.TrimSpace(name)))
	if form == nil {
		return apitypes.Opponent{}, false
	}
	switch boss, version, teamID, hash := form[1], form[2], form[3], form[4]; {
	case boss != "":
		return apitypes.Opponent{Kind: string(lab.BossOpponent), Key: boss}, true
	case version != "":
		number, _ := strconv.Atoi(version) // it has a few digits
		return apitypes.Opponent{Kind: string(lab.VersionOpponent), Version: number}, true
	case teamID != "":
		return apitypes.Opponent{Kind: string(lab.TeamOpponent), TeamID: teamID}, true
	default:
		return apitypes.Opponent{Kind: string(lab.DraftOpponent), Hash: hash}, true
	}
}

// opponentOn is serverOpponent for a request, in which the current draft needs its hash.
func opponentOn(ctx context.Context, server *client.Client, name string) (apitypes.Opponent, error) {
	opponent, ok := serverOpponent(name)
	if !ok {
		return opponent, problem.New(problem.BadRequest, "shell.bad_opponent", "name", problem.Excerpt(name))
	}
	if opponent.Kind != string(lab.DraftOpponent) || opponent.Hash != "" {
		return opponent, nil
	}
	draft, err := server.Draft(ctx)
	opponent.Hash = draft.Hash
	return opponent, err
}

// fetchBot gets one of the team's own versions or drafts, to play on this machine.
func (t *terminal) fetchBot(ctx context.Context, name string, own apitypes.Opponent) (localBot, error) {
	bot := localBot{Bot: archive.Bot{Name: name}, path: name, isDraft: true}
	fromEnvironment := &teamFlags{urlFlag{cmp.Or(os.Getenv("ARENA_URL"), usualURL)}, os.Getenv("ARENA_KEY")}
	server, err := cmp.Or(t.team, fromEnvironment).connect(t)
	if err != nil {
		return bot, err
	}
	path := "/api/agent/draft"
	if own.Version > 0 {
		path = fmt.Sprint("/api/agent/versions/", own.Version)
	} else if own.Hash != "" {
		path = "/api/agent/drafts/" + own.Hash
	}
	found, err := client.Get[apitypes.VersionCode](ctx, server, path)
	bot.source, bot.league = found.Code, game.FindLeague(found.League)
	return bot, err
}

// patiently waits out a cooldown or a busy server, and says so.
func patiently[Reply any](
	ctx context.Context, t *terminal, patience time.Duration, try func() (Reply, error),
) (Reply, error) {
	reason := ""
	return client.Patiently(ctx, patience, func(refusal *client.Refusal) {
		if refusal.Message != reason {
			reason = refusal.Message
			t.aside("shell.waiting", "reason", reason)
		}
	}, try)
}

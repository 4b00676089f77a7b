package web_test

import (
	"database/sql"
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/rating"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/server"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
	"github.com/football-code-arena/arena/internal/store/storetest"
	"github.com/football-code-arena/arena/internal/team"
	"github.com/football-code-arena/arena/internal/tournament"
)

const (
	standingBot = "function decide() { return []; }"
	markupName  = `<img src=x onerror="alert(1)">猛虎`
)

// league is a server that plays nothing by itself, so that a test decides every rating and result.
type league struct {
	*servertest.Arena
	raw *sql.DB
}

func newLeague(t testing.TB, where store.Location) league {
	arena := servertest.Start(t, func(config *server.Config) { config.Data, config.Workers = where, 0 })
	return league{arena, storetest.Raw(t, where)}
}

func (l league) must(err error) {
	l.T.Helper()
	if err != nil {
		l.T.Fatal(err)
	}
}

func (l league) exec(statement string, args ...any) {
	l.T.Helper()
	_, err := l.raw.Exec(statement, args...)
	l.must(err)
}

// enrol adds ranked teams t1, t2... called Team 1, Team 2..., with cautious ratings that fall from top by step.
// They have cleared every boss, and have no password, which would take a while to hash.
func (l league) enrol(count, top, step int) {
	l.T.Helper()
	ctx := l.T.Context()
	l.must(l.DB.Write(ctx, func(tx *store.Tx) error {
		for i := range count {
			id := fmt.Sprint("t", i+1)
			_, err := tx.InsertTeam(ctx, query.InsertTeamParams{
				ID: id, Name: fmt.Sprint("Team ", i+1), NameKey: id, KeyHash: id,
			})
			l.must(err)
			code := team.Draft{Code: standingBot, Hash: script.Hash(standingBot), Note: "private note"}
			_, err = team.AddVersion(ctx, tx, id, game.Lowest(), code, rating.Estimate{
				Rating: float64(top - i*step + 100), Uncertainty: 50,
			})
			l.must(err)
			l.must(tx.SetActiveVersion(ctx, id, game.Lowest().Name, 1))
		}
		return nil
	}))
	l.exec("UPDATE versions SET placed = TRUE, matches = 20 WHERE uncertainty = 50")
	l.exec("UPDATE team_leagues SET bosses_cleared = $1 WHERE team_id IN (SELECT id FROM teams WHERE password_hash = '')", len(bots.Of(game.Lowest())))
}

func (l league) found(plan tournament.Plan) (id, path string) {
	l.T.Helper()
	plan.Name = "Cup " + store.NewID()
	id, err := l.Organiser.Create(l.T.Context(), plan)
	l.must(err)
	return id, "/tournaments/" + id
}

func (l league) tournament(id string) *tournament.Tournament {
	l.T.Helper()
	t, err := l.Tournaments.Get(l.T.Context(), id)
	l.must(err)
	return t
}

// decideRounds gives every tie of the next rounds to the higher seed, or to the lower, without playing.
func (l league) decideRounds(id string, rounds int, upsets bool) {
	l.T.Helper()
	halfPoints := 4
	if upsets {
		halfPoints = 0
	}
	for range rounds {
		l.exec(`UPDATE series SET played = 2 * pairs, a_half_points = $1 * pairs, finished_at = 1
			WHERE finished_at = 0 AND id IN (SELECT series_id FROM ties WHERE tournament_id = $2)
			AND id NOT IN (SELECT series_id FROM ties WHERE round > $3)`, halfPoints, id, l.tournament(id).Round)
		_, err := l.Organiser.Pass(l.T.Context())
		l.must(err)
	}
}

func (l league) html(path string) string {
	l.T.Helper()
	return l.Get(path).Expect(200).Body
}

// captured joins what a pattern's group matches, all through a page.
func captured(page, pattern string) string {
	var found []string
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(page, -1) {
		found = append(found, html.UnescapeString(match[1]))
	}
	return strings.Join(found, " ")
}

func wantCaptured(t testing.TB, page, pattern, want string) {
	t.Helper()
	if got := captured(page, pattern); got != want {
		t.Errorf("%s finds %q, want %q", pattern, got, want)
	}
}

func wantTimes(t testing.TB, page, text string, times int) {
	t.Helper()
	if got := strings.Count(page, text); got != times {
		t.Errorf("the page has %q %d times, want %d", text, got, times)
	}
}

package web_test

import (
	"fmt"
	"maps"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
	"github.com/football-code-arena/arena/internal/tournament"
	"github.com/football-code-arena/arena/internal/web"
)

// crawler reads everything that a pupil can: every GET route of the site and the API, and every tool that only reads.
type crawler struct {
	league
	me      servertest.Team
	readers map[string]servertest.Client
	paths   []string
	tools   []string
}

func newCrawler(l league, me servertest.Team) crawler {
	c := crawler{league: l, me: me}
	c.readers = map[string]servertest.Client{"anyone": l.Client, "the key": me.Client, "the owner": me.Owner()}
	for _, pattern := range web.Patterns() {
		// The host's routes have a test of their own, and the exhibition is two bosses playing.
		path, isGet := strings.CutPrefix(pattern, "GET ")
		if isGet && !strings.HasPrefix(path, "/host") && !strings.HasPrefix(path, "/exhibition") {
			c.paths = append(c.paths, strings.TrimSuffix(path, "{$}"))
		}
	}
	for path, methods := range servertest.Decode[struct{ Paths map[string]map[string]any }](l.Get("/openapi.json")).Paths {
		if methods["get"] != nil {
			c.paths = append(c.paths, path)
		}
	}
	type tool struct {
		Name        string
		Annotations struct{ ReadOnlyHint bool }
	}
	for _, tool := range servertest.Decode[struct{ Result struct{ Tools []tool } }](c.rpc("tools/list", "{}")).Result.Tools {
		if tool.Annotations.ReadOnlyHint {
			c.tools = append(c.tools, tool.Name)
		}
	}
	return c
}

func (c crawler) rpc(method, params string) servertest.Reply {
	client := c.me.With("Content-Type", "application/json").With("Accept", "application/json, text/event-stream")
	return client.Do(http.MethodPost, "/mcp", fmt.Sprintf(`{"jsonrpc":"2.0","id":1,"method":%q,"params":%s}`, method, params))
}

var (
	wildcard = regexp.MustCompile(`\{\w+\}`)
	// perRequest is what differs between two answers when nothing has happened.
	perRequest = regexp.MustCompile(`\b[A-Z2-7]{26}\b|data-ms-left="\d+"`)
)

// crawl returns every answer, with each of these ids in turn wherever a route or a tool takes one. With no ids it
// reads those that take none.
func (c crawler) crawl(ids ...string) map[string]string {
	answers := map[string]string{}
	keep := func(what string, reply servertest.Reply) {
		answers[what] = fmt.Sprint(reply.Status, " ", perRequest.ReplaceAllString(reply.Body, ""))
	}
	for _, pattern := range c.paths {
		var paths []string
		if len(ids) == 0 && !wildcard.MatchString(pattern) {
			paths = []string{pattern}
		}
		for _, id := range ids {
			if wildcard.MatchString(pattern) {
				paths = append(paths, wildcard.ReplaceAllString(pattern, id))
			}
		}
		queries := []string{""}
		if strings.Contains(pattern, "/tournaments/{id}") {
			queries = []string{
				"", "?round=1", "?round=2", "?round=3", "?view=ties", "?view=standings&find=Team+1", "?ties=all",
			}
		}
		for _, path := range paths {
			for who, reader := range c.readers {
				for _, query := range queries {
					keep(who+" at "+path+query, reader.Get(path+query))
				}
			}
		}
	}
	for _, tool := range c.tools {
		if len(ids) == 0 {
			keep(tool, c.rpc("tools/call", fmt.Sprintf(`{"name":%q,"arguments":{}}`, tool)))
		}
		for _, id := range ids {
			keep(tool+" of "+id, c.rpc("tools/call", fmt.Sprintf(`{"name":%q,"arguments":{"id":%q}}`, tool, id)))
		}
	}
	return answers
}

// tryMatch uses a match's id in every way that there is, and returns the answers with the id taken out.
func (c crawler) tryMatch(id string) map[string]string {
	answers := c.crawl(id)
	drill := fmt.Sprintf(`{"opponent":{"kind":"boss","key":"wood-1"},"from":{"matchId":%q,"tick":2},"ticks":1}`, id)
	for what, try := range map[string]func() servertest.Reply{
		"a drill": func() servertest.Reply { return c.me.Do(http.MethodPost, "/api/agent/simulate", drill) },
		"playing on": func() servertest.Reply {
			return submit(c.readers["the owner"], "/team/matches/"+id+"/play-on", "tick", "2")
		},
		"a cursor": func() servertest.Reply { return c.me.Get("/api/agent/matches?before=" + id) },
	} {
		c.EndCooldowns()
		answers[what] = perRequest.ReplaceAllString(try().Body, "")
	}
	without := map[string]string{}
	for what, answer := range answers {
		without[strings.ReplaceAll(what, id, "ID")] = strings.ReplaceAll(answer, id, "ID")
	}
	return without
}

// differences names the answers that are not the same, each with where it starts to differ.
func differences(before, after map[string]string) (found []string) {
	for _, what := range slices.Sorted(maps.Keys(before)) {
		a, b, at := before[what], after[what], 0
		for at < min(len(a), len(b)) && a[at] == b[at] {
			at++
		}
		if a != b {
			found = append(found, fmt.Sprintf("%s: %.90q became %.90q\n", what, a[max(0, at-30):], b[max(0, at-30):]))
		}
	}
	return found
}

func TestPlayingASealedRoundChangesNoAnswerOfAnyRouteOrTool(t *testing.T) {
	t.Parallel()
	l := newLeague(t, storetest.SQLite(t))
	l.enrol(3, 2000, 10)
	me := l.NewTeam("Lions")
	hash := me.Publish(bots.Tutorial)
	l.exec("UPDATE team_leagues SET bosses_cleared = $1", len(bots.Of(game.Lowest())))
	servertest.Eventually(t, "the ladder has seen the new version", func() bool {
		return storetest.Count(t, l.raw, "SELECT COUNT(*) FROM series WHERE sponsor = $1", me.ID) > 0
	})
	l.exec("UPDATE tasks SET due_at = 0") // so that what the ladder waits for does not change with time
	id, _ := l.found(tournament.Plan{Format: bracket.Knockout, Pairs: 1, Sealed: true})
	c := newCrawler(l, me)
	look := func() map[string]string {
		answers := c.crawl(id, me.ID, "t1", hash, "1")
		maps.Copy(answers, c.crawl())
		return answers
	}
	l.Tournaments = l.Tournaments.Unsealed() // for playRound
	myMatch := func(round int) string {
		var found string
		l.must(l.raw.QueryRow(`SELECT matches.id FROM matches JOIN ties USING (series_id)
				WHERE round = $1 AND home_owner = $2`, round, me.ID).Scan(&found))
		return found
	}
	for round := 1; round <= 2; round++ {
		before := look()
		l.playRound(id)
		if changed := differences(before, look()); len(changed) > 0 {
			t.Fatalf("playing round %d has changed:\n%s", round, changed)
		}
		unknown := c.tryMatch(store.NewID())
		if changed := differences(unknown, c.tryMatch(myMatch(round))); len(changed) > 0 {
			t.Fatalf("a sealed match is not like one that does not exist:\n%s", changed)
		}

		l.must(l.Organiser.Reveal(t.Context(), id, round))
		changed := strings.Join(differences(before, look()), "")
		for _, want := range []string{"anyone at /tournaments/" + id, "the key at /api/agent/matches", "anyone at /teams/" + me.ID, "\nmatches:"} {
			if !strings.Contains(changed, want) {
				t.Errorf("revealing round %d does not show to %s", round, want)
			}
		}
		me.Get("/api/agent/matches/" + myMatch(round) + "/ticks").Expect(http.StatusOK)
	}
}

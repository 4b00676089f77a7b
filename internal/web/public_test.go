package web_test

import (
	"fmt"
	"html"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
	"github.com/football-code-arena/arena/internal/tournament"
)

const rowIDs = `<tr id="(?:team-)?([\w-]+)"`

func TestAnEmptyLadderInvitesAndShowsTheBosses(t *testing.T) {
	page := newLeague(t, storetest.SQLite(t)).html("/ladder")
	wantTimes(t, page, "First place is free", 1)
	wantCaptured(t, page, rowIDs, "wood-8 wood-7 wood-6 wood-5 wood-4 wood-3 wood-2 wood-1")
}

func TestLadderPagesListEachTeamAndEachBossOnceInOrder(t *testing.T) {
	storetest.Each(t, func(t *testing.T, where store.Location) {
		l := newLeague(t, where)
		// The second boss falls between the first page and the second.
		second := int(bots.Of(game.Lowest())[1].Rating)
		l.enrol(102, second+99, 2)
		l.exec("UPDATE versions SET placed = FALSE WHERE owner = 't102'")

		want := "wood-8 wood-7 wood-6 wood-5 wood-4 wood-3"
		for i := 1; i <= 101; i++ {
			if i == 51 {
				want += " wood-2"
			}
			want += fmt.Sprint(" t", i)
		}
		first := l.html("/ladder")
		wantCaptured(t, first+l.html("/ladder?page=2")+l.html("/ladder?page=99"), rowIDs, want+" wood-1")
		wantCaptured(t, first, `<li id="team-(\w+)"`, "t102")
		wantTimes(t, first, fmt.Sprintf("%d <small>±100", second+199), 1)
		for _, bad := range []string{"0", "two", "99999999999999999999"} {
			l.Get("/ladder?page=" + bad).Expect(http.StatusBadRequest)
		}
	})
}

func TestAnOwnerFollowsTheirCampaignAndAnyoneTheirMatches(t *testing.T) {
	arena := servertest.Start(t)
	climber := arena.NewTeam("Climber")
	wantTimes(t, arena.Get("/teams/"+climber.Status().ID).Expect(200).Body, "has not published", 1)
	climber.Publish(standingBot)
	owner, profile := climber.Owner(), "/teams/"+climber.Status().ID
	servertest.Eventually(t, "the team is ranked and has two pages of matches", func() bool {
		status := climber.Status()
		return status.Ladder.Rank != nil && status.Ladder.Matches > 20 && status.Challenge.Status == "failed"
	})

	campaign := owner.Get("/bosses").Expect(200).Body
	wantCaptured(t, campaign, `id="wood-\d" class="card campaign-stage level-\d (\w+)`,
		"next"+strings.Repeat(" locked", len(bots.Of(game.Lowest()))-1))
	wantTimes(t, campaign, `href="/matches/`, 6)
	wantTimes(t, campaign, "Take 3.5 of the 6", 1)
	wantTimes(t, arena.Get("/bosses").Body, `href="/matches/`, 0)
	wantTimes(t, owner.Get("/ladder").Body, "Your team is #1", 1)

	newest := arena.Get(profile).Expect(200).Body
	wantTimes(t, newest, `href="/matches/`, 20)
	wantTimes(t, newest, "<polyline", 1)
	older := strings.Fields(captured(arena.Get(captured(newest, `rel="next" href="([^"#]+)`)).Expect(200).Body, `href="(/matches/\w+)`))
	if len(older) == 0 || strings.Contains(newest, older[0]) {
		t.Errorf("the second page lists %v", older)
	}
	arena.Get(profile + "?before=nothing").Expect(http.StatusBadRequest)
}

func TestABossPageHoldsItsExactSource(t *testing.T) {
	l := newLeague(t, storetest.SQLite(t))
	for _, boss := range bots.Of(game.Lowest()) {
		listing := regexp.MustCompile(`(?s)<code>.*</code>`).FindString(l.html("/bosses/" + boss.Key))
		shown := html.UnescapeString(regexp.MustCompile(`<[^>]+>`).ReplaceAllString(listing, ""))
		missing := slices.ContainsFunc(boss.Files(), func(f bots.File) bool { return !strings.Contains(shown, f.Text) })
		if missing || len(boss.Files()) == 1 && shown != boss.Source ||
			l.html("/bosses/"+boss.Key+"/source.js") != boss.Source {
			t.Errorf("%s is not shown as it is", boss.Key)
		}
	}
	l.Get("/bosses/wood-99").Expect(http.StatusNotFound)
}

func TestAProfileChartsEachVersionAndKeepsNotesPrivate(t *testing.T) {
	l := newLeague(t, storetest.SQLite(t))
	l.enrol(2, 1200, 10)
	l.exec("INSERT INTO versions VALUES (100, 't1', 2, 'hash', 'private note', 0, 1400, 25, 4, TRUE, 'wood')")
	l.exec("INSERT INTO rating_points SELECT id, 2, 1100, 25, number FROM versions WHERE owner = 't1'")
	l.exec("UPDATE rating_points SET rating = 1250 WHERE version_id = 100")

	page := l.html("/teams/t1")
	wantTimes(t, page, "private note", 0)
	wantCaptured(t, page, `text-anchor="end">(\d+)`, "1050 1100 1150 1200 1250 1300 1350")
	wantCaptured(t, page, `<polyline points="([^"]+)`, "0,83.3 25,83.3 50,83.3 50,33.3 75,33.3 100,33.3")
	wantTimes(t, page, `<polygon points="50,16.6 75,16.6 100,16.6 100,50 75,50 50,50"`, 1)
}

func TestABracketOf200IsDrawnInSectionsThatHoldEveryTeamOnce(t *testing.T) {
	l := newLeague(t, storetest.SQLite(t))
	l.enrol(200, 2000, 1)
	id, path := l.found(tournament.Plan{Format: bracket.Knockout})
	seen := map[string]int{}
	for section := 1; section <= 16; section++ {
		firstColumn, _, _ := strings.Cut(l.html(fmt.Sprint(path, "?section=", section)), "Last 128")
		for number := range strings.FieldsSeq(captured(firstColumn, `<bdi>Team (\d+)`)) {
			seen[number]++
		}
	}
	for i := 1; i <= 200; i++ {
		if times := seen[fmt.Sprint(i)]; times != 1 {
			t.Errorf("team %d is drawn %d times", i, times)
		}
	}
	l.Get(path + "?section=17").Expect(http.StatusBadRequest)

	l.decideRounds(id, 8, false)
	finals := l.html(path)
	wantCaptured(t, finals, `<h3>([^<]+)`, "Last 16 Quarter-finals Semi-finals Final Champion")
	wantCaptured(t, finals, `(?s)id="champion".*?<bdi>([^<]+)`, "Team 1")
	wantTimes(t, finals, "data-live", 0)

	found := l.html(path + "?find=TEAM+20")
	wantCaptured(t, found, `<b>(\d – \d)`, "6 – 0 6 – 0 0 – 6")
	wantTimes(t, found, "seed 20 · rank 17", 1)
	wantTimes(t, found, ` marked">`, 4)
	wantTimes(t, l.html(path+"?find=nobody"), "No entrant has", 1)
}

func TestTheProjectorsBoardIsTheSameWhateverHappensLater(t *testing.T) {
	for teams, format := range map[int]bracket.Format{11: bracket.Swiss, 13: bracket.Knockout, 40: bracket.Knockout, 6: bracket.RoundRobin} {
		l := newLeague(t, storetest.SQLite(t))
		l.enrol(teams, 2000, 1)
		var boards [2]string
		for i, upsets := range []bool{false, true} {
			id, path := l.found(tournament.Plan{Format: format})
			l.decideRounds(id, 1, false)
			wantTimes(t, l.html(path+"/projector?round=2"), "still being played", 1)
			l.Get(path + "/projector?round=3").Expect(http.StatusBadRequest)

			l.decideRounds(id, 1+20*i, upsets)
			board := l.html(path + "/projector?round=2&ties=all")
			wantTimes(t, board, "Kick off", 1)
			boards[i] = strings.NewReplacer(id, "", l.tournament(id).Name, "").Replace(board)
		}
		if boards[0] != boards[1] {
			t.Errorf("a %s's board gives something away:\n%s\n%s", format, boards[0], boards[1])
		}
	}
}

func TestTheProjectorOffersTheTiesAtTheTopOfTheTable(t *testing.T) {
	l := newLeague(t, storetest.SQLite(t))
	l.enrol(200, 2000, 1)
	id, path := l.found(tournament.Plan{Format: bracket.Swiss})
	l.decideRounds(id, 1, true)
	fixtures := func(query string) string {
		_, coming, _ := strings.Cut(l.html(path+"/projector?round=2"+query), `id="fixtures"`)
		return coming
	}
	wantCaptured(t, fixtures(""), `<bdi>Team (\d+)`, "101 102 103 104 105 106")
	wantTimes(t, fixtures("&ties=all"), "data-slot", 100)
	wantTimes(t, fixtures("&ties=1"), "data-slot", 1)
}

func TestEveryPublicPageIsTranslatedKeepsNamesAsTextAndNeedsNothingInline(t *testing.T) {
	storetest.Each(t, func(t *testing.T, where store.Location) {
		l := newLeague(t, where)
		l.enrol(5, 1500, 100)
		paths := []string{"/ladder", "/bosses", "/bosses/wood-1", "/teams/t1", "/tournaments"}
		for _, format := range []bracket.Format{bracket.Swiss, bracket.Knockout, bracket.RoundRobin} {
			for _, rounds := range []int{0, 2, 5} {
				id, path := l.found(tournament.Plan{Format: format})
				l.decideRounds(id, rounds, false)
				if rounds == 2 {
					l.must(l.Organiser.Cancel(t.Context(), id))
				}
				last := fmt.Sprint(path, "/projector?round=", l.tournament(id).FinishedRounds()+1)
				paths = append(paths, path+"?find=%3Cimg", path+"?view=ties",
					path+"?view=standings&find=%3Cimg+src=x+none", last)
			}
		}
		_, scheduled := l.found(tournament.Plan{Format: bracket.Swiss, At: time.Now().Add(time.Hour)})
		calledOff, calledOffPath := l.found(tournament.Plan{Format: bracket.Knockout, At: time.Now().Add(time.Hour)})
		l.must(l.Organiser.Cancel(t.Context(), calledOff))
		paths = append(paths, scheduled, scheduled+"/projector", calledOffPath, calledOffPath+"/projector")
		l.exec("UPDATE teams SET name = $1 WHERE id = 't1'", markupName)
		l.exec("UPDATE tournaments SET name = $1", markupName)

		fault := regexp.MustCompile(`<img src=x| style=|<style|<script>|ZgotmplZ|no value|\b(public|cup|viewer|site)\.[a-z_]+[.<" ]`)
		for _, lang := range []string{"en", "zh"} {
			for _, path := range paths {
				if found := fault.FindString(l.With("Accept-Language", lang).Get(path).Expect(200).Body); found != "" {
					t.Errorf("%s in %s has %q", path, lang, found)
				}
			}
		}
		l.Get("/tournaments/nothing").Expect(http.StatusNotFound)
		l.Get(paths[5] + "&view=bracket").Expect(http.StatusNotFound)
	})
}

func BenchmarkPublicPagesWith2000Teams(b *testing.B) {
	l := newLeague(b, storetest.SQLite(b))
	l.enrol(2000, 3000, 1)
	swissID, swiss := l.found(tournament.Plan{Format: bracket.Swiss})
	l.decideRounds(swissID, 11, false)
	knockoutID, knockout := l.found(tournament.Plan{Format: bracket.Knockout})
	l.decideRounds(knockoutID, 3, false)
	for _, page := range [][2]string{
		{"ladder", "/ladder"}, {"ladder-end", "/ladder?page=40"}, {"team", "/teams/t1000"}, {"bosses", "/bosses"},
		{"standings", swiss}, {"round", swiss + "?view=ties"}, {"bracket", knockout},
		{"projector", swiss + "/projector?round=11"},
	} {
		b.Run(page[0], func(b *testing.B) {
			for b.Loop() {
				l.html(page[1])
			}
		})
	}
}

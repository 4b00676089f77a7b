package web_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/rating"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
	"github.com/football-code-arena/arena/internal/team"
	"github.com/football-code-arena/arena/internal/tournament"
)

// quitsAt is a bot that stands still, and throws at a tick.
func quitsAt(tick string) string {
	return "function decide(view) { if (view.tick === " + tick + ") throw new Error('enough'); return []; }"
}

// field makes some code an enrolled team's active version, at a rating that settles its seeding.
func (l league) field(id, code string, points float64) {
	l.T.Helper()
	ctx := l.T.Context()
	l.must(l.DB.Write(ctx, func(tx *store.Tx) error {
		_, err := team.AddVersion(ctx, tx, id, game.Lowest(), team.Draft{Code: code, Hash: script.Hash(code)},
			rating.Estimate{Rating: points, Uncertainty: 50})
		l.must(err)
		return tx.SetActiveVersion(ctx, id, game.Lowest().Name, 2)
	}))
}

func TestATournamentMarksEveryForfeitAndItsMatchesLinkBack(t *testing.T) {
	storetest.Each(t, func(t *testing.T, where store.Location) {
		l := newLeague(t, where)
		l.enrol(4, 2000, 100)
		l.field("t2", quitsAt("20"), 2000)
		l.field("t3", quitsAt("10"), 1900)
		id, path := l.found(tournament.Plan{Format: bracket.Knockout, Pairs: 1})
		l.playRound(id) // 1 v 4 is level throughout, and 2 v 3 has both forfeit
		l.playRound(id) // 1 v 2

		const marks = `class="forfeit-mark">([^<]+)`
		both := "both forfeited: the first to do so loses "
		semiFinal := "Team 2 forfeited 2 matches Team 3 forfeited 2 matches"
		wantCaptured(t, l.html(path+"?view=ties&round=1"), marks, both+both+semiFinal)
		final := l.html(path + "?view=ties")
		wantTimes(t, final, `Won 0–0 <span class="forfeit-mark">by forfeit`, 2)
		for range 2 { // the second time, the first round comes from memory
			wantCaptured(t, l.html(path), marks, semiFinal+" Team 2 forfeited 2 matches")
		}
		wantTimes(t, l.html(path), "the higher seed goes through", 1)
		wantCaptured(t, l.html(path+"?view=standings&find=Team+3"), marks,
			"Team 3 forfeited 2 matches Team 2 forfeited 2 matches 4 matches forfeited 2 matches forfeited")
		if tie := servertest.Decode[apitypes.Tournament](l.Get("/api" + path)).Ties[0]; tie.A.Forfeits != 0 || tie.B.Forfeits != 2 {
			t.Errorf("the API's final is %+v", tie)
		}

		match := l.html(strings.Fields(captured(final, `href="(/matches/\w+)`))[0])
		wantCaptured(t, match, `<title>.*(\(by forfeit\))`, "(by forfeit)")
		wantCaptured(t, match, `id="tournament" href="([^"]+)`, path+"?view=ties&round=2&page=1#tie-2-0")
	})
}

func TestAKnockoutGivesNoRankOrMedalThatIsNotSettled(t *testing.T) {
	l := newLeague(t, storetest.SQLite(t))
	l.enrol(16, 2000, 1)
	id, path := l.found(tournament.Plan{Format: bracket.Knockout})
	l.decideRounds(id, 1, false)
	l.must(l.Organiser.Cancel(t.Context(), id))
	page := l.html(path + "?view=standings")
	wantTimes(t, page, "medal-", 0)
	wantTimes(t, page, "Unbeaten", 8)
	wantTimes(t, page, "<span>9</span>", 8)

	id, path = l.found(tournament.Plan{Format: bracket.Knockout})
	l.decideRounds(id, 4, false)
	wantCaptured(t, l.html(path+"?view=standings"), `medal-(\d)`, "1 2 3 3")
}

func TestATeamThatWasNotEnteredIsToldSo(t *testing.T) {
	l := newLeague(t, storetest.SQLite(t))
	l.enrol(2, 2000, 1)
	early, late := l.NewTeam("Early"), l.NewTeam("Late")
	early.Publish(standingBot)
	_, path := l.found(tournament.Plan{Format: bracket.Swiss})
	const notice = "Your team is not in this tournament"
	mustSay(t, late.Owner().Get(path), notice)
	mustNotSay(t, early.Owner().Get(path), notice)
	mustNotSay(t, l.Get(path), notice)
}

func TestTheProjectorSaysWhatItLeavesOut(t *testing.T) {
	l := newLeague(t, storetest.SQLite(t))
	l.enrol(25, 2000, 1)
	_, path := l.found(tournament.Plan{Format: bracket.Swiss})
	board := l.html(path + "/projector?ties=all")
	wantCaptured(t, board, `id="byes".*<bdi>([^<]+)`, "Team 25")
	wantTimes(t, board, "The top 10 of 25 teams", 1)
	wantCaptured(t, board, `id="more-ties"[^>]*>([^<]+)`, "and 2 more")

	_, path = l.found(tournament.Plan{Format: bracket.Knockout})
	wantCaptured(t, l.html(path+"/projector"), `id="byes".*</bdi> · (and \d+ more)`, "and 3 more")
}

func TestAForfeitIsMarkedOnEveryPageOfATeamAndItsOwnerIsToldWhy(t *testing.T) {
	arena := servertest.Start(t)
	quitter := arena.NewTeam("Quitters")
	quitter.Publish(quitsAt("850"))
	servertest.Eventually(t, "the challenge has failed",
		func() bool { c := quitter.Status().Challenge; return c != nil && c.Status == "failed" })
	const mark, reason = `<span class="forfeit-mark">by forfeit`, "Its code threw an error"
	owner := quitter.Owner()
	for _, path := range []string{"/team", "/bosses"} {
		page := owner.Get(path).Expect(200).Body
		wantTimes(t, page, mark, 6)
		wantTimes(t, page, reason, 1)
	}
	profile := arena.Get("/teams/" + quitter.ID).Expect(200).Body
	if matches := strings.Count(profile, `href="/matches/`); matches < 6 || strings.Count(profile, mark) != matches {
		t.Errorf("%d matches have %d marks", matches, strings.Count(profile, mark))
	}
}

func TestTheNumberThatATeamRanksByIsNamedAndIsOnItsPage(t *testing.T) {
	l := newLeague(t, storetest.SQLite(t))
	l.enrol(3, 1500, 100)
	wantCaptured(t, l.html("/ladder"), `</b>(\d+)<small>Cautious rating`, "1500 1400 1300")
	wantCaptured(t, l.html("/teams/t2"), `Cautious rating</dt><dd id="cautious">(\d+)`, "1400")
}

func TestTheHomePageLooksPastARunOfForfeits(t *testing.T) {
	l := newLeague(t, storetest.SQLite(t))
	request := apitypes.SimulateRequest{
		Opponent: &apitypes.Opponent{Kind: "boss", Key: bots.Of(game.Highest())[0].Key}, Code: new(standingBot),
	}
	played := servertest.Decode[apitypes.Simulation](l.NewTeam("Rovers").Do(http.MethodPost, "/api/agent/simulate", request))
	l.exec("UPDATE matches SET kind = 'boss', home_goals = 1")
	l.exec("CREATE TABLE later AS SELECT * FROM matches")
	for range 20 {
		l.exec("UPDATE later SET id = id || 'x', played_at = played_at + 1, home_forfeit = 'ops'")
		l.exec("INSERT INTO matches SELECT * FROM later")
	}
	wantCaptured(t, l.html("/"), `data-link="([^"]+)"`, strings.TrimPrefix(played.ReplayURL, l.URL))
}

func TestALinkToADisabledTeamLeadsToAnExplanation(t *testing.T) {
	l := newLeague(t, storetest.SQLite(t))
	l.enrol(1, 1200, 10)
	l.exec("UPDATE teams SET disabled = TRUE")
	disabled := l.Get("/teams/t1").Expect(http.StatusOK)
	mustSay(t, disabled, "no longer taking part")
	mustNotSay(t, disabled, "Team 1")
	mustNotSay(t, l.Get("/teams/t2").Expect(http.StatusNotFound), "/api/")
}

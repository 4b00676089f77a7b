package web_test

import (
	"context"
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store/storetest"
)

func simulateAgainstBoss(agent servertest.Team, code string) apitypes.Simulation {
	agent.T.Helper()
	request := apitypes.SimulateRequest{
		Opponent: &apitypes.Opponent{Kind: "boss", Key: "wood-1"}, Seed: new(apitypes.Seed("site")), Code: &code,
	}
	return servertest.Decode[apitypes.Simulation](agent.Do(http.MethodPost, "/api/agent/simulate", request))
}

func TestEveryPageIsWholeInBothLanguagesAndHasAStrictPolicy(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	me.Publish(standStill)
	owner, review := me.Owner(), "/team/review/"+me.Save(chaseBall)
	unrendered := regexp.MustCompile(`\b(site|viewer|editor)\.[a-z_]+\b[^-]|no value|ZgotmplZ`)
	nonces := map[string]bool{}
	for _, path := range []string{"/", "/signup", "/login", "/guide", "/team", "/team/settings", review, simulateAgainstBoss(me, chaseBall).ReplayURL} {
		for lang, link := range map[string]string{"en": ">Guide<", "zh": ">指南<"} {
			page := owner.With("Accept-Language", lang).Get(path).Expect(http.StatusOK)
			mustSay(t, page, `<html lang="`+lang, link)
			if found := unrendered.FindString(page.Body); found != "" {
				t.Errorf("%s in %s shows %q", path, lang, found)
			}
			policy := page.Header.Get("Content-Security-Policy")
			if !strings.Contains(policy, "default-src 'none'; script-src 'self';") ||
				strings.Contains(policy, "unsafe") || nonces[policy] {
				t.Errorf("%s has a loose policy, or a nonce used before: %s", path, policy)
			}
			nonces[policy] = true
		}
	}
}

func TestTheSwitchesOverruleTheBrowserAndReturnToThePage(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	switched := submit(arena.Client, "/preferences", "lang", "zh", "next", "/guide?lang=en&x=1").
		Expect(http.StatusSeeOther)
	if got := switched.Header.Get("Location"); got != "/guide?x=1" {
		t.Errorf("it returns to %s", got)
	}
	mustSay(t, loggedIn(arena.With("Accept-Language", "en"), switched).Get("/"), `<html lang="zh">`)

	switched = submit(arena.Client, "/preferences", "theme", "dark", "next", "//other.example")
	if got := switched.Header.Get("Location"); got != "/" {
		t.Errorf("it returns to %s", got)
	}
	mustSay(t, loggedIn(arena.Client, switched).Get("/"), `data-theme="dark"`)
}

func TestErrorPagesExplainThemselves(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	mustSay(t, arena.Get("/nowhere").Expect(http.StatusNotFound), "there is no page here")
	mustSay(t, arena.With("Accept-Language", "zh").Get("/nowhere"), "这里没有页面")
	mustSay(t, arena.Get("/matches/nothing").Expect(http.StatusNotFound), "Old test matches are deleted")
	if allowed := arena.Get("/team/publish").Expect(http.StatusMethodNotAllowed).Header.Get("Allow"); allowed != "POST" {
		t.Errorf("Allow is %q", allowed)
	}
}

func TestTheHomePageFeaturesAnOfficialMatchOrElseTheExhibition(t *testing.T) {
	arena := servertest.Start(t)
	featured := func() apitypes.Match {
		page := arena.Get("/")
		if frames := servertest.Decode[apitypes.Frames](arena.Get(capture(t, page, `data-frames="([^"]+)"`))).Frames; len(frames) == 0 {
			t.Fatal("the match has no frames")
		}
		return servertest.Decode[apitypes.Match](arena.Get(capture(t, page, `data-match="([^"]+)"`)))
	}
	if m := featured(); m.Home.Boss == "" || m.Away.Boss == "" || m.Score.Home+m.Score.Away == 0 {
		t.Errorf("the exhibition is %+v against %+v, ending %+v", m.Home, m.Away, m.Score)
	}

	me := arena.NewTeam("Rovers")
	me.PublishIn(game.Highest().Name, bots.Tutorial)
	servertest.Eventually(t, "an official match is featured",
		func() bool { m := featured(); return m.Home.TeamID == me.ID || m.Away.TeamID == me.ID })

	if err := arena.Accounts.SetDisabled(context.Background(), me.ID, true); err != nil {
		t.Fatal(err)
	}
	if m := featured(); m.Home.TeamID != "" || m.Away.TeamID != "" {
		t.Error("a disabled team is still featured")
	}
}

func TestTheHomePagesSampleIsAWorkingBot(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	sample := regexp.MustCompile(`</?[bi]>`).ReplaceAllString(capture(t, arena.Get("/"), `(?s)id="sample".*?<code>(.*?)</code>`), "")
	played := simulateAgainstBoss(arena.NewTeam("Rovers"), sample)
	if played.Forfeits.Me != nil || len(played.Warnings) > 0 || played.Stats.Me.Shots+played.Stats.Me.Passes == 0 {
		t.Errorf("it played so: %+v", played)
	}
}

func TestOnlyItsOwnerCanDebugABotAndAPrunedReplayIsExplained(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	me, stranger := arena.NewTeam("Rovers"), arena.NewTeam("Rival").Owner()
	owner := me.Owner()
	played := simulateAgainstBoss(me, "function decide() { console.log('secret plan'); return []; }")

	trace := capture(t, owner.Get(played.ReplayURL), `data-trace="([^"]+)"`)
	mustSay(t, owner.Get(trace).Expect(http.StatusOK), "secret plan")
	stranger.Get(trace).Refusal(http.StatusConflict, "conflict")
	stranger.Get("/team/matches/"+played.MatchID+"/trace").Refusal(http.StatusNotFound, "not_found")
	me.Get(trace).Refusal(http.StatusUnauthorized, "unauthorized")
	page := stranger.Get(played.ReplayURL).Expect(http.StatusOK)
	mustNotSay(t, page, "data-trace", "secret plan")
	mustSay(t, page, `property="og:title" content="Rovers 0 – `, `property="og:url" content="`+played.ReplayURL)
	if preview := arena.Get(capture(t, page, `property="og:image" content="([^"]+)"`)); preview.Header.Get("Content-Type") != "image/png" {
		t.Errorf("the link preview's image is %s", preview.Header.Get("Content-Type"))
	}

	raw := storetest.Raw(t, arena.Data)
	defer raw.Close()
	if _, err := raw.Exec("DELETE FROM replays"); err != nil {
		t.Fatal(err)
	}
	page = owner.Get(played.ReplayURL).Expect(http.StatusOK)
	mustSay(t, page, "no longer kept", "Possession")
	mustNotSay(t, page, "data-viewer")
}

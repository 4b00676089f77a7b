package web_test

import (
	"net/http"
	"regexp"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/internal/server/servertest"
)

func TestEveryFormOfAnOwnerActsOnlyOnTheTeamThatItsPageShows(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t, withoutOfficialMatches)
	ants, bees := arena.NewTeam("Ants"), arena.NewTeam("Bees")
	var hash string
	for _, me := range []servertest.Team{ants, bees} { // with the same hashes and numbers, A's forms would fit B
		me.Publish(standStill)
		me.Publish(chaseBall)
		hash = me.Save(standStill + "// next")
	}
	shown, current := ants.Owner(), bees.Owner()
	form, hidden := regexp.MustCompile(`(?s)<form[^>]* action="([^"]+)".*?</form>`), regexp.MustCompile(`type="hidden" name="(\w+)" value="([^"]*)"`)
	actions := map[string]bool{}
	for _, path := range []string{"/team", "/team/settings", "/team/review/" + hash, simulateAgainstBoss(ants, standStill).ReplayURL} {
		for _, found := range form.FindAllStringSubmatch(shown.Get(path).Body, -1) {
			if found[1] == "/preferences" {
				continue
			}
			actions[found[1]] = true
			fields := []string{"code", "// typed by A", "version", "1", "hash", hash}
			for _, field := range hidden.FindAllStringSubmatch(found[0], -1) {
				fields = append(fields, field[1], field[2])
			}
			refused := submit(current, found[1], fields...).Expect(http.StatusConflict)
			mustSay(t, refused, "is for Ants, but this browser is now logged in as Bees")
			if strings.HasPrefix(found[1], "/team") {
				mustSay(t, refused, "// typed by A</textarea>")
			}
		}
	}
	if len(actions) != 9 {
		t.Errorf("the forms are %v", actions)
	}
	if draftOf(bees).Hash != hash || liveVersion(bees) != 2 {
		t.Error("the other team changed")
	}
	submit(current.With("Arena-Team", ants.ID), "/team/check", "code", standStill).
		Refusal(http.StatusConflict, "conflict")
	mustSay(t, submit(arena.Client, "/team/draft", "code", "// logged out").Expect(http.StatusUnauthorized),
		"// logged out</textarea>")
}

func TestAnOpenPageSaysThatTheLoginHasChangedAndKeepsItsCode(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t, withoutOfficialMatches)
	ants, bees := arena.NewTeam("Ants"), arena.NewTeam("Bees")
	theirs := bees.Save(standStill)
	p := newOwnerTab(t, arena, "status of 409")
	p.logIn(ants, "/team", "workbench")
	p.write(chaseBall)
	logInElsewhere := func(me servertest.Team) {
		p.Eval(`fetch("/login", { method: "POST", body: new URLSearchParams({ name: "` + me.Name + `", password: "` + me.Password + `" }) })`)
	}

	logInElsewhere(bees)
	p.click("#save")
	p.click("#simulate")
	for _, region := range []string{"#save-news", "#play-news", "#contact"} {
		p.shows(region, "is for Ants, but this browser is now logged in as Bees")
	}
	p.shows("h1", "Ants")

	logInElsewhere(ants)
	p.click("#save")
	p.shows("#save-state", "Saved")
	if draftOf(bees).Hash != theirs || draftOf(ants).Code != chaseBall {
		t.Errorf("Ants have %q, and Bees %q", draftOf(ants).Code, draftOf(bees).Code)
	}
}

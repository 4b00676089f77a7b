package web_test

import (
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store/storetest"
)

func TestAKeyOpensNothingOfTheOwners(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	hash := me.Save(standStill)
	for _, agent := range []servertest.Client{me.Client, arena.With("Cookie", caller.LoginCookie+"="+me.Key)} {
		for _, path := range []string{
			"/team/publish", "/team/rollback", "/team/restore", "/team/draft", "/team/simulate", "/team/check",
			"/team/key/reset", "/team/password", "/team/review/" + hash + "/comparison",
		} {
			submit(agent, path, "hash", hash, "version", "1", "code", chaseBall, "key", me.Key).
				Expect(http.StatusUnauthorized)
		}
		for _, path := range []string{"/team", "/team/settings", "/team/standing", "/team/review/" + hash} {
			agent.Get(path).Expect(http.StatusSeeOther)
		}
	}
	submit(arena.Client, "/login", "name", me.Name, "password", me.Key).Expect(http.StatusUnauthorized)
	submit(me.Client, "/api/agent/publish", "hash", hash).Expect(http.StatusNotFound)
	if liveVersion(me) != 0 || draftOf(me).Hash != hash {
		t.Error("the key changed the team")
	}
}

func TestWhatShipsIsWhatWasReviewedThoughTheDraftHasChanged(t *testing.T) {
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		me := arena.NewTeam("Rovers")
		owner := me.Owner()
		review := "/team/review/" + saveWithNote(me, standStill, "hold the line")
		page := owner.Get(review + "?trial=1").Expect(http.StatusOK)
		mustSay(t, page, "hold the line", standStill, "data-viewer")
		mustNotSay(t, page, `id="moved-on"`, `id="forfeit"`)

		later := me.Save(chaseBall)
		mustSay(t, owner.Get(review), `id="moved-on"`, "/team/review/"+later)
		submit(owner, "/team/publish", "hash", capture(t, page, `action="/team/publish">\s*<input type="hidden" name="hash" value="(\w+)"`)).Expect(http.StatusSeeOther)

		shipped := servertest.Decode[apitypes.VersionCode](me.Get("/api/agent/versions/1"))
		if shipped.Code != standStill || shipped.Note != "hold the line" || draftOf(me).Hash != later {
			t.Errorf("shipped %+v, and the draft is %+v", shipped, draftOf(me))
		}
	})
}

func TestAnotherTeamsHashCanBeNeitherReadNorPublished(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	rival, me := arena.NewTeam("Rival"), arena.NewTeam("Rovers")
	me.Publish(standStill)
	owner := me.Owner()
	for _, hash := range []string{rival.Publish(standStill + "// secret plan"), rival.Save(chaseBall + "// secret plan")} {
		for _, reply := range []servertest.Reply{
			owner.Get("/team/review/" + hash), owner.Get("/team/review/" + hash + "/comparison"),
			submit(owner, "/team/review/"+hash+"/comparison"),
			submit(owner, "/team/publish", "hash", hash), submit(owner, "/team/restore", "hash", hash),
		} {
			mustNotSay(t, reply.Expect(http.StatusNotFound), "secret plan")
		}
		mustNotSay(t, submit(owner, "/team/draft", "code", "// mine", "baseHash", hash).Expect(http.StatusConflict),
			"secret plan")
	}
	if liveVersion(me) != 1 || draftOf(me).Code != standStill {
		t.Error("another team's hash changed the team")
	}
}

func TestPublishingTheLiveCodeChangesNothingAndRollingBackAddsNoVersion(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	owner := me.Owner()
	me.Publish(standStill)
	live := me.Publish(chaseBall)
	mustNotSay(t, owner.Get("/team/review/"+live), `id="publish"`)
	again := submit(owner, "/team/publish", "hash", live).Expect(http.StatusSeeOther)
	mustSay(t, owner.Get(again.Header.Get("Location")), "nothing changed")

	submit(owner, "/team/publish").Expect(http.StatusBadRequest)
	submit(owner, "/team/rollback", "version", "first").Expect(http.StatusBadRequest)
	submit(owner, "/team/rollback", "version", "3").Expect(http.StatusNotFound)
	submit(owner, "/team/rollback", "version", "1").Expect(http.StatusSeeOther)
	if status := me.Status(); *status.ActiveVersion != 1 || len(status.Versions) != 2 || status.Draft.Hash != live {
		t.Errorf("after rolling back: %+v", status)
	}
}

func TestCodeThatCannotLoadIsNotPublished(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	owner, hash := me.Owner(), me.Save("function decide() {\n  return [;\n}")
	page := owner.Get("/team/review/" + hash).Expect(http.StatusOK)
	mustSay(t, page, "cannot be published", "Line 2")
	mustNotSay(t, page, `id="publish"`)
	mustSay(t, submit(owner, "/team/publish", "hash", hash).Expect(http.StatusUnprocessableEntity), "Line 2")
	if liveVersion(me) != 0 {
		t.Error("it was published")
	}
}

func TestTheReviewWarnsOfAForfeitThatTheTrialDoesNotRepeat(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	owner := me.Owner()
	me.Publish(standStill)
	hash := me.Save("function decide(view) {\n  if (view.ball.owner) throw new Error('who has it?');\n  return [];\n}")
	mustNotSay(t, owner.Get("/team/review/"+hash+"?trial=1"), `id="forfeit"`) // the live version never touches the ball

	me.Do(http.MethodPost, "/api/agent/simulate", `{"opponent":{"kind":"boss","key":"wood-1"}}`).Expect(http.StatusOK)
	mustSay(t, owner.Get("/team/review/"+hash), "This code has forfeited a match.",
		"Line 2: ", "Publish in Wood anyway")
}

func TestTheReviewOfABundleNamesTheFileThatItsErrorIsIn(t *testing.T) {
	dir := t.TempDir()
	for name, text := range map[string]string{"bot.js": "export { decide } from './aim.js'", "aim.js": "\n\nexport const decide = (view) => view.no.x"} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	project, err := script.Open(filepath.Join(dir, "bot.js"))
	if err != nil {
		t.Fatal(err)
	}
	me := servertest.Start(t, withoutOfficialMatches).NewTeam("Rovers")
	hash := me.Save(project.Source)
	me.Do(http.MethodPost, "/api/agent/simulate", `{"opponent":{"kind":"boss","key":"wood-1"}}`).Expect(http.StatusOK)
	mustSay(t, me.Owner().Get("/team/review/"+hash), "aim.js Line 3: ")
}

func TestAReviewStillOpensWhenNoTrialCanBePlayed(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	hash := me.Save(standStill)
	raw := storetest.Raw(t, arena.Data)
	defer raw.Close()
	if _, err := raw.Exec("UPDATE quotas SET playing_until = 1 << 50"); err != nil {
		t.Fatal(err)
	}
	mustSay(t, me.Owner().Get("/team/review/"+hash+"?trial=1").Expect(http.StatusOK),
		"No trial could be played", `id="publish"`)
}

func TestTheReviewComparesTheCandidateWithTheLiveVersion(t *testing.T) {
	arena := servertest.Start(t)
	me := arena.NewTeam("Rovers")
	owner := me.Owner()
	review := "/team/review/" + me.Save(chaseBall)
	mustSay(t, submit(owner, review+"/comparison").Expect(http.StatusNotFound), "Publish a draft first")

	const givesUp = "function decide() { throw new Error('no idea'); }"
	me.Publish(givesUp)
	mustSay(t, owner.Get(review), `id="compare"`, `<tr class="delete"><td>1</td><td></td><td>−</td><td>`+givesUp)
	mustSay(t, submit(owner, review+"/comparison", "pairs", "0").Expect(http.StatusBadRequest),
		"A comparison plays from 1 to")
	submit(owner, review+"/comparison", "pairs", "8").Expect(http.StatusSeeOther)
	servertest.Eventually(t, "the comparison ends", func() bool {
		return strings.Contains(owner.Get(review+"/comparison").Body, `data-status="done"`)
	})
	mustSay(t, owner.Get(review), "Yes: it is stronger.",
		"It won 16, drew 0 and lost 0", "with 95% confidence, between +")
}

func TestAnOldVersionIsShownAsOneAndMadeLiveInEachLeague(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	owner := me.Owner()
	for i, in := range game.Leagues {
		old := fmt.Sprint(2*i + 1)
		// The same code is a mere draft in a league where it has not played.
		mustSay(t, owner.Get("/team/review/"+me.Save(standStill)+"?league="+in.Name), `id="publish"`)
		me.PublishIn(in.Name, standStill)
		me.PublishIn(in.Name, chaseBall)
		page := owner.Get(capture(t, owner.Get("/team"), `href="([^"]+)"><strong>Version `+old+`<`))
		mustSay(t, page, "<h1>Version "+old+" in ", `formaction="/team/rollback" name="version" value="`+old+`"`)
		mustNotSay(t, page, `id="publish"`, `id="moved-on"`, "Draft ")
	}
	mustNotSay(t, owner.Get("/team"), `class="cluster spread outcome"`) // no review has played a match
}

func TestTheBannerTellsOfTheLiveVersionOnly(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t)
	me := arena.NewTeam("Rovers")
	owner := me.Owner()
	for _, version := range []string{"1", "2"} {
		me.Publish(standStill + "// " + version)
		servertest.Eventually(t, "the challenge ends", func() bool {
			return strings.Contains(owner.Get("/team/standing").Body, "Version "+version+" took")
		})
	}
	submit(owner, "/team/rollback", "version", "1").Expect(http.StatusSeeOther)
	page := owner.Get("/team/standing")
	mustSay(t, page, "Version 1 took")
	mustNotSay(t, page, "Version 2 took")
}

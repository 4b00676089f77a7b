package web_test

import (
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/server"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store/storetest"
	"github.com/football-code-arena/arena/internal/team"
)

func asSubmitted(code string) string { return strings.ReplaceAll(code, "\n", "\r\n") }

func TestLineEndsAloneNeverChangeADraftsHash(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	owner := me.Owner()
	for _, saved := range []string{chaseBall, asSubmitted(chaseBall), strings.ReplaceAll(chaseBall, "\n", "\r")} {
		hash := me.Save(saved)
		submit(owner, "/team/draft", "code", asSubmitted(chaseBall), "baseHash", hash, "note", "no change").
			Expect(http.StatusSeeOther)
		if got := draftOf(me).Code; got != saved {
			t.Errorf("%q became %q", saved, got)
		}
	}
	submit(owner, "/team/draft", "code", asSubmitted(standStill), "baseHash", draftOf(me).Hash).
		Expect(http.StatusSeeOther)
	if got := draftOf(me).Code; got != standStill {
		t.Errorf("an edit was saved as %q", got)
	}
}

func TestAConflictLosesNeitherEditWhicheverTheOwnerChooses(t *testing.T) {
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		for _, choice := range []string{"keep-mine", "take-theirs"} {
			me := arena.NewTeam(choice)
			owner, base := me.Owner(), me.Save(standStill)
			mine, theirs := standStill+"// the owner's\n", standStill+"// the agent's\n"
			me.Save(theirs)

			page := submit(owner, "/team/draft", "code", mine, "baseHash", base).Expect(http.StatusConflict)
			mustSay(t, page, "<td>−</td><td>// the agent's", "<td>+</td><td>// the owner's", mine+"</textarea>", `name="baseHash" value="`+base)
			if draftOf(me).Code != theirs {
				t.Fatal("the stale save replaced the agent's")
			}

			name, value := capture(t, page, `id="`+choice+`"[^>]* name="(\w+)"`), capture(t, page, `id="`+choice+`"[^>]* value="(\w+)"`)
			submit(owner, "/team/draft", "code", mine, "baseHash", base, name, value).Expect(http.StatusSeeOther)
			kept, other := mine, theirs
			if choice == "take-theirs" {
				kept, other = theirs, mine
			}
			if got := draftOf(me).Code; got != kept {
				t.Errorf("%s left %q", choice, got)
			}
			mustSay(t, owner.Get("/team"), `name="hash" value="`+script.Hash(other))
			submit(owner, "/team/restore", "hash", script.Hash(other)).Expect(http.StatusSeeOther)
			if got := draftOf(me).Code; got != other {
				t.Errorf("restoring after %s gave %q", choice, got)
			}
		}
	})
}

func TestSavingOverOneDraftDoesNotSaveOverALaterOne(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	base, seen := draftOf(me).Hash, me.Save(standStill)
	me.Save(standStill + "// later")
	mustSay(t, submit(me.Owner(), "/team/draft", "code", chaseBall, "baseHash", base, "replace", seen).Expect(http.StatusConflict), "// later")
}

func TestCodeSetAsideNeverPushesOutTheCurrentDraft(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	owner := me.Owner()
	me.Save(standStill)
	for i := range team.KeptDrafts + 1 {
		submit(owner, "/team/draft", "code", fmt.Sprint("// ", i), "then", "aside").Expect(http.StatusSeeOther)
	}
	if got := draftOf(me).Code; got != standStill {
		t.Errorf("the draft is %q", got)
	}
}

func TestARefusedSaveGivesTheCodeBack(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	owner, hash := me.Owner(), me.Save(standStill)
	long := "// " + strings.Repeat("长", script.MaxBytes/3)
	mustSay(t, submit(owner, "/team/draft", "code", long, "note", "too long").Expect(http.StatusRequestEntityTooLarge),
		long, `value="too long"`, "data-unsaved")
	submit(owner, "/team/draft", "note", "no code at all").Expect(http.StatusBadRequest)
	if draftOf(me).Hash != hash {
		t.Error("the draft changed")
	}
}

func TestTheFormSimulatesItsOwnCodeAgainstAnyKindOfOpponent(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	me, rival := arena.NewTeam("Rovers"), arena.NewTeam("Rival")
	saved, owner := me.Publish(standStill), me.Owner()
	rival.Publish(standStill)
	for opponent, name := range map[string]string{"boss:wood-2": "Hawkeye", "version:1": "Rovers", "team:" + rival.ID: "Rival"} {
		mustSay(t, owner.Get("/team"), `<option value="`+opponent+`"`)
		arena.EndCooldowns()
		page := submit(owner, "/team/simulate", "code", chaseBall, "opponent", opponent, "seed", "derby", "side", "away").Expect(http.StatusOK)
		mustSay(t, page, chaseBall, `value="`+opponent+`" selected`, `value="derby"`, `value="away" selected`)
		played := arena.Get(capture(t, page, `data-match="([^"]+)"`))
		mustSay(t, played, `"seed":"derby"`, `"home":{"name":"`+name,
			`"away":{"name":"Rovers","hash":"`+script.Hash(chaseBall))
	}
	if draftOf(me).Hash != saved {
		t.Error("simulating changed the draft")
	}

	raw := storetest.Raw(t, arena.Data)
	defer raw.Close()
	if _, err := raw.Exec("UPDATE quotas SET cooldown_until = 1 << 41"); err != nil {
		t.Fatal(err)
	}
	early := submit(owner, "/team/simulate", "code", chaseBall, "opponent", "boss:wood-1").
		Expect(http.StatusTooManyRequests)
	if mustSay(t, early, chaseBall); capture(t, early, `data-wait="(\d+)"`) == "0" {
		t.Error("the page has no wait to count down")
	}
}

func TestTeamsAreNeitherOfferedNorPlayedWhenThatIsSwitchedOff(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches, func(c *server.Config) {
		c.Flags.TeamSimulations = new(false)
	})
	owner, rival := arena.NewTeam("Rovers").Owner(), arena.NewTeam("Rival")
	rival.Publish(standStill)
	mustNotSay(t, owner.Get("/team?opponent=team:"+rival.ID).Expect(http.StatusOK), "Rival")
	submit(owner, "/team/simulate", "code", chaseBall, "opponent", "team:"+rival.ID).Expect(http.StatusForbidden)
}

func TestTheTeamPageExplainsFailedAndHeldChallenges(t *testing.T) {
	arena := servertest.Start(t)
	me := arena.NewTeam("Rovers")
	owner := me.Owner()
	mustSay(t, owner.Get("/team"), "Nothing is published here yet")
	for version := 1; version <= ladder.FailedChallenges; version++ {
		mustNotSay(t, owner.Get("/team"), `id="held"`)
		submit(owner, "/team/publish", "hash", me.Save(fmt.Sprint(standStill, "// ", version))).
			Expect(http.StatusSeeOther)
		servertest.Eventually(t, "the challenge fails", func() bool {
			return strings.Contains(owner.Get("/team/standing").Body,
				fmt.Sprintf("Version %d took 0 of 6 points from Mittens", version))
		})
	}
	mustSay(t, owner.Get("/team"), `id="held"`, `class="badge replay loss" href="/matches/`)
}

func TestGoingOnWithTheirsNeverTakesADraftThatTheDiffDidNotShow(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	owner, base, seen := me.Owner(), draftOf(me).Hash, me.Save(standStill)
	later := me.Save(standStill + "// later")
	aside := func(theirs string) servertest.Reply {
		return submit(owner, "/team/draft", "code", chaseBall, "baseHash", base, "then", "aside", "theirs", theirs)
	}
	mustSay(t, aside(seen).Expect(http.StatusConflict), "changed again", "// later", `name="theirs" value="`+later)
	mustSay(t, owner.Get(aside(later).Header.Get("Location")), "Yours is in the draft history", "Set aside")
}

func TestTheOwnersNoteJoinsTheAgentsAndTheHistorySaysWhoSaved(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	owner, hash := me.Owner(), saveWithNote(me, standStill, "the agent's reasons")
	for range 2 {
		submit(owner, "/team/draft", "code", standStill, "baseHash", hash, "note", "looks good").
			Expect(http.StatusSeeOther)
	}
	submit(owner, "/team/draft", "code", chaseBall, "note", "my own").Expect(http.StatusSeeOther)
	listed := apitypes.List(servertest.Decode[apitypes.Drafts](me.Get("/api/agent/drafts")).Drafts, func(d apitypes.DraftEntry) string {
		return d.SavedBy + ":" + d.Note
	})
	if want := []string{"owner:my own", "agent:the agent's reasons\nlooks good", ":"}; !slices.Equal(listed, want) {
		t.Errorf("the drafts are %q", listed)
	}
	mustSay(t, owner.Get("/team"), "saved by you", "saved by your agent")
}

func TestRefusalsOfAFormDoNotSpeakOfTheAPI(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	jargon := regexp.MustCompile(`/api/|"kind"|baseHash|NUL|diagnostics|\b(note|seed|opponent) (must|is missing)|team name|队名|site\.`)
	for _, lang := range []string{"en", "zh"} {
		owner := me.Owner().With("Accept-Language", lang)
		for _, refused := range []servertest.Reply{
			submit(owner, "/team/draft", "code", chaseBall, "note", strings.Repeat("x", team.MaxNote+1)),
			submit(owner, "/team/simulate", "code", chaseBall, "opponent",
				"boss:wood-1", "seed", strings.Repeat("x", 200)),
			submit(owner, "/team/simulate", "code", chaseBall, "opponent", "nobody"),
			submit(owner, "/team/simulate", "code", "broken (", "opponent", "boss:wood-1"),
			submit(owner, "/team/password", "current", "not it at all", "password", goodPassword),
		} {
			if said := capture(t, refused, `(?s)role="alert".*?<p>(.*?)</p>`); jargon.MatchString(said) {
				t.Errorf("a form is refused with %q", said)
			}
		}
	}
}

func TestATeamPageShowsOnlyAWholeMatchOfItsOwnLeague(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t, withoutOfficialMatches)
	me := arena.NewTeam("Rovers")
	owner := me.Owner()
	me.Save(standStill)
	whole := capture(t, submit(owner, "/team/simulate", "code", standStill, "opponent", "boss:bronze-1"),
		`data-link="([^"]+)"`)
	arena.EndCooldowns()
	submit(owner, "/team"+whole+"/play-on", "tick", "100").Expect(http.StatusSeeOther)
	mustNotSay(t, owner.Get("/team?league=wood"), "data-link")
	mustSay(t, owner.Get("/team?league=bronze"), `data-link="`+whole)
}

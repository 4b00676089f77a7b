package web_test

import (
	"html"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"

	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/spreadsheet"
	"github.com/football-code-arena/arena/internal/team"
)

// hostForm returns the hidden fields of a page's first form with this action, and more as names and values.
func hostForm(t *testing.T, page servertest.Reply, action string, more ...string) url.Values {
	t.Helper()
	_, form, found := strings.Cut(page.Body, `action="`+action+`"`)
	if !found {
		t.Fatalf("the page has no form for %s:\n%s", action, page.Body)
	}
	form, _, _ = strings.Cut(form, "</form>")
	fields := url.Values{}
	for _, input := range regexp.MustCompile(`type="hidden" name="(\w+)" value="([^"]*)"`).FindAllStringSubmatch(form, -1) {
		fields.Set(input[1], html.UnescapeString(input[2]))
	}
	for i := 0; i < len(more); i += 2 {
		fields.Set(more[i], more[i+1])
	}
	return fields
}

// sendThrice posts a form twice at once and then again, as a double click and a reload do, and follows the answer.
func sendThrice(t *testing.T, teacher servertest.Client, action string, fields url.Values) (address string) {
	t.Helper()
	var replies [3]servertest.Reply
	var clicks sync.WaitGroup
	for i := range 2 {
		clicks.Go(func() { replies[i] = teacher.Do(http.MethodPost, action, fields) })
	}
	clicks.Wait()
	replies[2] = teacher.Do(http.MethodPost, action, fields)
	address = replies[0].Header.Get("Location")
	for _, reply := range replies {
		if to := reply.Expect(http.StatusSeeOther).Header.Get("Location"); to != address {
			t.Errorf("one form led to both %s and %s", address, to)
		}
	}
	return address
}

func upload(teacher servertest.Client, content string) servertest.Reply {
	var body strings.Builder
	form := multipart.NewWriter(&body)
	file, _ := form.CreateFormFile("file", "roster")
	_, _ = io.WriteString(file, content)
	form.Close()
	return teacher.With("Content-Type", form.FormDataContentType()).
		Do(http.MethodPost, "/host/roster/preview", body.String())
}

func cardsOn(page servertest.Reply) (cards []team.Credentials) {
	for _, card := range strings.Split(page.Expect(http.StatusOK).Body, `class="team-card"`)[1:] {
		cards = append(cards, team.Credentials{
			Name:     captured(card, `<h2><bdi>(.*?)</bdi>`),
			Password: captured(card, `class="password">(.*?)<`), Key: captured(card, `class="key">(.*?)<`),
		})
	}
	return cards
}

func wantLog(t *testing.T, arena *servertest.Arena, since int, want ...string) {
	t.Helper()
	if got := logged(t, arena)[since:]; !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
		t.Errorf("the log has %q, want %q", got, want)
	}
}

func TestARosterIsPreviewedRowByRowAndItsCardsSurviveRepeats(t *testing.T) {
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		li := arena.NewHost("Ms Li")
		teacher, old := arena.AsHost(li), arena.NewTeam("Rovers")
		roster := "no;team;pupil\r\n1;=1+1;Ann\r\n2;;Bo\r\n3;rovers;Cy\r\n4;" +
			markupName + ";Di\r\n5;＝1+1;Ed\r\n6;wood-1;Flo\r\n"
		preview := upload(teacher, roster).Expect(http.StatusOK)
		wantCaptured(t, preview.Body, `id="row-(\d)" class="faulty"`, "3 6 7")
		mustSay(t, preview, "Row 3 has nothing", "repeats the name in row 2",
			"name of a boss", "ignored: no, pupil", "Create 2 teams")
		wantLog(t, arena, 1)

		address := sendThrice(t, teacher, "/host/roster/create", hostForm(t, preview, "/host/roster/create"))
		cards := cardsOn(teacher.Get(address))
		if len(cards) != 2 || cards[1].Name != markupName || cards[0].Key == cards[1].Key ||
			cards[0].Password == cards[1].Password {
			t.Fatalf("the cards are %+v", cards)
		}
		for _, card := range cards {
			if arena.As(card).Owner(); arena.As(card).Status().Name != card.Name {
				t.Errorf("the key of %s opens another team", card.Name)
			}
		}
		wantLog(t, arena, 1, "Ms Li: Created 2 teams: =1+1, "+markupName)
		mustSay(t, teacher.Get(address+"/teams.csv"), "'=1+1,"+cards[0].Password+","+cards[0].Key)
		mustSay(t, teacher.Get("/host/class.csv"), "\n'=1+1,")
		mustSay(t, teacher.Get("/host/roster"), address)
		for _, path := range []string{address, "/host", "/host/log", "/host/roster", "/host/teams/" + arena.As(cards[1]).Status().ID} {
			wantTimes(t, teacher.Get(path).Expect(http.StatusOK).Body+preview.Body, "<img src=x", 0)
		}
		arena.AsHost(li).Get(address).Expect(http.StatusNotFound)

		// A second tab's preview is out of date, and a card does not show what its team has replaced.
		stale := teacher.Do(http.MethodPost, "/host/roster/create",
			hostForm(t, preview, "/host/roster/create", "ticket", "other"))
		wantCaptured(t, stale.Expect(http.StatusConflict).Body, `id="(?:fresh|old)"[^>]*>(\d)`, "0 2")
		submit(arena.As(cards[0]).Owner(), "/team/password", "current",
			cards[0].Password, "password", "our own password")
		submit(arena.As(cards[1]).Owner(), "/team/key/reset")
		cards[0].Password, cards[1].Key = "", ""
		if now := cardsOn(teacher.Get(address)); !slices.Equal(now, cards) {
			t.Errorf("the cards are now %+v", now)
		}

		renewed := cardsOn(teacher.Get(sendThrice(t, teacher, "/host/roster/reset", hostForm(t, preview, "/host/roster/reset"))))
		old.Get("/api/agent/team").Expect(http.StatusUnauthorized)
		if arena.As(renewed[0]).Owner(); len(renewed) != 1 || arena.As(renewed[0]).Status().ID != old.ID {
			t.Errorf("the new cards are %+v", renewed)
		}
	})
}

func TestARosterIsReadAsItIsSavedOrPasted(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	teacher := arena.Host()
	paste := func(text string) servertest.Reply { return submit(teacher, "/host/roster/preview", "pasted", text) }
	gbk, _ := simplifiedchinese.GBK.NewEncoder().String("队名\r\n猛虎\r\n\"A, B\"\r\n")
	for how, preview := range map[string]servertest.Reply{
		"GBK":         upload(teacher, gbk),
		"large":       upload(teacher, "\uFEFFteam,note\n猛虎,"+strings.Repeat("x", 3<<20)+"\n\"A, B\",\n"),
		"cells":       paste("学号\t队名\r\n1\t猛虎\r\n2\tA, B\r\n"),
		"a bare list": paste("\r\n 猛虎 \r\n\r\nA, B"),
	} {
		if names := hostForm(t, preview, "/host/roster/create").Get("names"); names != "猛虎\nA, B" {
			t.Errorf("%s gives %q", how, names)
		}
	}
	workbook, err := os.ReadFile("../spreadsheet/testdata/libreoffice.xlsx")
	if err != nil {
		t.Fatal(err)
	}
	mustSay(t, upload(teacher, string(workbook)).Expect(http.StatusOK), "Will be created")
	mustSay(t, upload(teacher, gbk), "read as GBK")
	mustSay(t, paste("1\tLions\n2\tCubs").Expect(http.StatusBadRequest), "no column called name", "2\tCubs</textarea>")
	mustSay(t, upload(teacher, "team\n\xff\xff\n").Expect(http.StatusBadRequest), "Save it again")
	mustSay(t, upload(teacher, strings.Repeat("x", spreadsheet.MaxRosterBytes+1)).Expect(http.StatusBadRequest),
		"larger than 4 MB")
	submit(teacher, "/host/settings", "notice", strings.Repeat("x", 300<<10)).Expect(http.StatusRequestEntityTooLarge)
}

func TestEachActionOnATeamIsDoneAndLoggedOnce(t *testing.T) {
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		teacher, me := arena.Host(), arena.NewTeam("Rovers")
		arena.NewTeam("Taken")
		owner, home := me.Owner(), "/host/teams/"+me.ID
		page := teacher.Get(home)
		act := func(action string, more ...string) string {
			return sendThrice(t, teacher, home+action, hostForm(t, page, home+action, more...))
		}

		card := cardsOn(teacher.Get(act("/reset")))[0]
		owner.Get("/team").Expect(http.StatusSeeOther)
		if arena.As(card).Owner(); card.Key != "" || me.Status().ID != me.ID {
			t.Errorf("a new password came with the key %q", card.Key)
		}
		card = cardsOn(teacher.Get(act("/reset", "key", "new")))[0]
		me.Get("/api/agent/team").Expect(http.StatusUnauthorized)
		me = arena.As(card)

		mustSay(t, submit(teacher, home+"/rename", "name", "taken").Expect(http.StatusConflict),
			"is taken", `value="taken"`)
		act("/rename", "name", "Wanderers")
		act("/rename", "name", "Comets") // the same form after Back, with another name
		act("/disable")
		me.Get("/api/agent/team").Expect(http.StatusUnauthorized)
		submit(teacher, home+"/enable").Expect(http.StatusSeeOther)
		act("/disable") // the old tab, reloaded
		mustSay(t, arena.Get("/login?for="+me.Status().ID), `value="Comets"`)
		wantLog(t, arena, 1, "Ms Li: Reset the password of “Rovers”.", "Ms Li: Reset the password and key of “Rovers”.",
			"Ms Li: Renamed “Rovers” to “Wanderers”.", "Ms Li: Renamed “Wanderers” to “Comets”.",
			"Ms Li: Disabled “Comets”.", "Ms Li: Enabled “Comets”.")
	})
}

func TestAHostSeesCodeOnlyThroughAnEntryInTheLog(t *testing.T) {
	arena := servertest.Start(t, withoutOfficialMatches)
	mustSay(t, arena.Get("/signup"), "can read your team's code")
	teacher, colleague, me := arena.Host(), arena.AsHost(arena.NewHost("Mr Wu")), arena.NewTeam("Rovers")
	me.Publish(standStill + "// secret plan A")
	saveWithNote(me, "function decide() { secret plan B </code>", "secret plan note")
	home := "/host/teams/" + me.ID
	for _, path := range []string{"/host", "/host/class.csv", home, "/host/log"} {
		mustNotSay(t, teacher.Get(path).Expect(http.StatusOK), "secret")
	}

	draft := sendThrice(t, teacher, home+"/code", hostForm(t, teacher.Get(home), home+"/code"))
	me.Save(standStill + "// secret plan C")
	page := teacher.Get(draft).Expect(http.StatusOK)
	mustSay(t, page, "secret plan B", "secret plan note", "a newer draft", `class="findings"`)
	mustNotSay(t, page, "plan C")
	wantTimes(t, page.Body, "plan B </code>", 0)
	mustSay(t, teacher.Get(submit(teacher, home+"/code", "version", "1").Header.Get("Location")), "secret plan A")
	submit(teacher, home+"/code", "version", "2").Expect(http.StatusNotFound)
	colleague.Get(draft).Expect(http.StatusNotFound)
	wantLog(t, arena, 2, "Ms Li: Read the draft of “Rovers”.", "Ms Li: Read version 1 of “Rovers”.")
}

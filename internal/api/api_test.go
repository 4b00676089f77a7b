package api_test

import (
	"net/http"
	"os"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/server/servertest"
)

func TestMain(m *testing.M) {
	sandbox.RunIfChild()
	os.Exit(m.Run())
}

const (
	idle      = "function decide(view) { return { orders: [] } }"
	wood1     = `{"kind":"boss","key":"wood-1"}`
	draftPath = "/api/agent/draft"
	simulate  = "/api/agent/simulate"
)

var boss = &apitypes.Opponent{Kind: "boss", Key: "wood-1"}

func TestEveryBadRequestIsToldItsCauseAndCostsNothing(t *testing.T) {
	t.Parallel()
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		me, unpublished := arena.NewTeam("Lions"), arena.NewTeam("Cubs")
		for _, c := range []struct {
			method, path, body string
			status             int
			code, says         string
		}{
			{"GET", "/api", "", 404, "not_found", "/llms.txt"},
			{"GET", "/api/agent/nothing", "", 404, "not_found", "/api/agent/nothing"},
			{"POST", "/api/agent/publish", "{}", 404, "not_found", "owner"},
			{"DELETE", draftPath, "", 405, "method_not_allowed", "GET, PUT"},
			{"GET", simulate, "", 405, "method_not_allowed", "POST"},
			{"PUT", draftPath, `{"code":"x`, 400, "bad_request", "not valid JSON"},
			{"PUT", draftPath, "\uFEFF \n{code: 1}", 400, "bad_request", "not valid JSON"},
			{"PUT", draftPath, `{"code":"x"} trailing`, 400, "bad_request", "not valid JSON"},
			{"PUT", draftPath, `'{code:x}'`, 400, "bad_request", "single quote"},
			{"PUT", draftPath, `{}`, 400, "bad_request", "code is missing"},
			{"PUT", draftPath, `{"code":null}`, 400, "bad_request", "code is missing"},
			{"PUT", draftPath, `{"code":7}`, 400, "bad_request", "code has the wrong type"},
			{"PUT", draftPath, `"function decide() {}"`, 400, "bad_request", "JSON object"},
			{"PUT", draftPath, "", 400, "bad_request", "JSON object"},
			{"PUT", draftPath, "// \xc7\xf2", 400, "bad_request", "UTF-8"},
			{"PUT", draftPath, `{"code":"","note":"\u0000"}`, 400, "bad_request", "note"},
			{"PUT", draftPath, `{"code":"","baseHash":"stale"}`, 409, "draft_changed", script.Hash(bots.Tutorial)},
			{"PUT", draftPath, strings.Repeat("x", 32769), 413, "code_too_large", "32769"},
			{"PUT", draftPath, strings.Repeat("x", 300_000), 413, "body_too_large", "bytes"},
			{"POST", simulate, `{}`, 400, "bad_request", "opponent is missing"},
			{"POST", simulate, `{"opponent":"wood-1"}`, 400, "bad_request", "opponent has the wrong type"},
			{"POST", simulate, `{"opponent":{"kind":"bot"}}`, 400, "bad_request", "opponent.kind"},
			{"POST", simulate, `{"opponent":{"kind":"boss"}}`, 400, "bad_request", "opponent.key"},
			{"POST", simulate, `{"opponent":{"kind":"boss","key":"wood-9"}}`, 404, "not_found", "wood-1, wood-2"},
			{"POST", simulate, `{"opponent":{"kind":"version","version":1}}`, 404, "not_found", "not published"},
			{"POST", simulate, `{"opponent":{"kind":"team","teamId":"a\u0000"}}`, 400, "bad_request", "NUL"},
			{"POST", simulate, `{"opponent":{"kind":"team","teamId":"` + unpublished.ID + `"}}`, 404, "not_found", "Cubs"},
			{"POST", simulate, `{"opponent":` + wood1 + `,"side":"left"}`, 400, "bad_request", "side"},
			{"POST", simulate, `{"opponent":` + wood1 + `,"seed":[]}`, 400, "bad_request", "seed"},
			{"POST", simulate, `{"opponent":` + wood1 + `,"seed":"` + strings.Repeat("种", 43) + `"}`, 400,
				"bad_request", "128"},
			{"POST", simulate, `{"opponent":` + wood1 + `,"code":"function decide( {"}`, 422, "code_invalid", "cannot play"},
			{"POST", simulate, `{"opponent":` + wood1 + `,"code":"` + strings.Repeat("x", 32769) + `"}`, 413,
				"code_too_large", "32768"},
			{"POST", "/api/agent/compare", `{}`, 400, "bad_request", "baseline"},
			{"POST", "/api/agent/compare", `{"baseline":` + wood1 + `,"pairs":0}`, 400, "bad_request", "pairs"},
			{"POST", "/api/agent/compare", `{"baseline":` + wood1 + `,"pairs":201}`, 400, "bad_request", "200"},
			{"POST", "/api/agent/compare", `{"baseline":` + wood1 + `,"opponents":[{}]}`, 400, "bad_request",
				"opponents[0].kind"},
			{"POST", "/api/agent/compare", `{"baseline":` + wood1 + `,"code":""}`, 422, "code_invalid", "cannot play"},
			{"GET", "/api/agent/compare/none", "", 404, "not_found", "comparison"},
			{"GET", "/api/agent/versions/one", "", 400, "bad_request", "number"},
			{"GET", "/api/agent/versions/99999999999999999999", "", 404, "not_found", "version"},
			{"GET", "/api/agent/matches?limit=-1", "", 400, "bad_request", "limit"},
			{"GET", "/api/agent/matches?before=none", "", 400, "bad_request", "before"},
			{"GET", "/api/agent/matches?x=%zz&before=%00", "", 400, "bad_request", "NUL"},
			{"GET", "/api/agent/matches/none/ticks", "", 404, "not_found", "no match"},
			{"GET", "/api/matches/%ff", "", 400, "bad_request", "UTF-8"},
			{"GET", "/api/ladder?offset=-1", "", 400, "bad_request", "offset"},
			{"GET", "/api/teams/none", "", 404, "not_found", "no team"},
		} {
			english := me.Do(c.method, c.path, c.body).Refusal(c.status, c.code)
			if !strings.Contains(english.Message+english.Hint, c.says) {
				t.Errorf("%s %s %.60s: %+v does not say %q", c.method, c.path, c.body, english, c.says)
			}
			chinese := me.With("Accept-Language", "zh-CN").Do(c.method, c.path, c.body).Refusal(c.status, c.code)
			if chinese.Message == english.Message {
				t.Errorf("%s %s: %q is not translated", c.method, c.path, english.Message)
			}
		}
		if draft := servertest.Decode[apitypes.Draft](me.Get(draftPath)); draft.Code != bots.Tutorial {
			t.Errorf("the draft became %q", draft.Code)
		}
		me.Do(http.MethodPost, simulate, apitypes.SimulateRequest{Opponent: boss}).Expect(http.StatusOK)
	})
}

func TestOnlyAKeyOpensTheAgentRoutes(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t)
	me := arena.NewTeam("Lions")
	for _, caller := range []servertest.Client{
		arena.Client, me.Owner(), arena.With("Authorization", me.Key),
		arena.With("Authorization", "Bearer "+me.Password),
	} {
		caller.Get("/api/agent/team").Refusal(http.StatusUnauthorized, "unauthorized")
	}
	arena.With("Authorization", "bearer  "+me.Key).Get("/api/agent/team").Expect(http.StatusOK)
}

func TestADraftIsKeptExactlyHoweverItIsSent(t *testing.T) {
	t.Parallel()
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		me := arena.NewTeam("Lions")
		const source = "// 球 <b> \x00 + & %20\r\n" + idle + "\r\n"
		wide := []byte{0xFF, 0xFE}
		for _, unit := range utf16.Encode([]rune(source)) {
			wide = append(wide, byte(unit), byte(unit>>8))
		}
		for name, c := range map[string]struct {
			contentType string
			body        any
			want        string
		}{
			"JSON with no type":     {"", map[string]any{"code": source, "unknown": 1}, source},
			"JSON as curl -d":       {"application/x-www-form-urlencoded", map[string]any{"code": source}, source},
			"bare":                  {"application/x-www-form-urlencoded", source, source},
			"bare, declared JSON":   {"application/json", source, source},
			"bare, with a BOM":      {"text/plain", "\uFEFF" + source, "\uFEFF" + source},
			"bare, from PowerShell": {"text/plain", string(wide), source},
		} {
			me.Save("// something else")
			saved := servertest.Decode[apitypes.Saved](me.With("Content-Type", c.contentType).Do(http.MethodPut,
				draftPath, c.body))
			draft := servertest.Decode[apitypes.Draft](me.Get(draftPath))
			if draft.Code != c.want || saved.Hash != script.Hash(c.want) || draft.Hash != saved.Hash ||
				saved.Bytes != len(c.want) || len(saved.Diagnostics) > 0 {
				t.Errorf("%s: saved %+v, read %q", name, saved, draft.Code)
			}
		}

		broken := servertest.Decode[apitypes.Saved](me.Do(http.MethodPut, draftPath+"?baseHash="+me.Status().Draft.Hash,
			"function decide() {\n  let x = ；\n}"))
		d := broken.Diagnostics
		if len(d) == 0 || d[0].Severity != "error" || d[0].Line != 2 || me.Status().Draft.Hash != broken.Hash {
			t.Errorf("code with errors: %+v", broken)
		}
		refusal := me.Do(http.MethodPost, simulate, apitypes.SimulateRequest{Opponent: boss}).
			Refusal(422, "code_invalid")
		if refusal.Diagnostics[0].Line != 2 {
			t.Errorf("simulating it: %+v", refusal)
		}
	})
}

func TestNextFollowsTheTeamFromTutorialToBoss(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t)
	me := arena.NewTeam("Lions")
	expect := func(says string) {
		t.Helper()
		if next := me.Status().Next; !strings.Contains(next, says) || strings.Contains(next, "<no value>") {
			t.Errorf("next is %q, want it to say %q", next, says)
		}
	}
	play := func() string {
		arena.EndCooldowns()
		return servertest.Decode[apitypes.Simulation](me.Do(http.MethodPost, simulate, `{"opponent":`+wood1+`,"seed":"aa"}`)).MatchID
	}
	compare := func(key string, pairs int) {
		arena.EndCooldowns()
		request := apitypes.CompareRequest{
			Baseline: &apitypes.Opponent{Kind: "boss", Key: key}, Pairs: &pairs, Seed: new(apitypes.Seed("aa")),
		}
		url := servertest.Decode[apitypes.CompareStarted](me.Do(http.MethodPost, "/api/agent/compare", request).
			Expect(http.StatusAccepted)).URL
		servertest.Eventually(t, "it is done", func() bool {
			return servertest.Decode[apitypes.CompareStatus](me.Get(url)).Status == "done"
		})
	}
	expect(arena.URL + "/llms.txt")
	me.Save("function decide( {")
	expect("cannot play")
	me.Save("function decide() { throw 1 }")
	expect("has not played")
	compare("wood-1", 1)
	expect("forfeited in its last comparison")
	expect("/api/matches/" + play())
	me.Save(idle)
	expect("/matches/" + play() + "/ticks")
	compare("wood-1", 10)
	expect("lost its last comparison")
	hash := me.Save(bots.Of(game.Lowest())[3].Source)
	play()
	expect("/team/review/" + hash)
	compare("wood-4", 2)
	expect("could not tell")
	compare("wood-1", 10)
	expect("won its last comparison. Ask your owner to publish it at " + arena.URL + "/team/review/" + hash)
	me.Publish(idle)
	servertest.Eventually(t, "the challenge fails", func() bool {
		c := me.Status().Challenge
		return c != nil && c.Status == "failed"
	})
	expect("did not clear wood-1")
}

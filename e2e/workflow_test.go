//go:build linux

package e2e

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync"
	"testing"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/testenv"
)

const (
	idle     = "function decide(view){ return { orders: [] } }"
	simulate = `{"opponent":{"kind":"boss","key":"wood-1"},"seed":"aa"}`
)

func TestTheInstalledBinaryPlaysFromAnEmptyFolderAndLeavesItEmpty(t *testing.T) {
	t.Parallel()
	f := newFolder(t, store.Location{})
	played := runJSON[apitypes.Match](f, "play", "tutorial", "wood-1", "--seed", "aa")
	end := played.Events[len(played.Events)-1]
	if end.Tick != 900 || played.Bots.Home.Ops.Total == 0 || played.Bots.Away.Error != nil {
		t.Errorf("the match ended with %+v", end)
	}
	if left, _ := os.ReadDir(f.dir); len(left) > 0 {
		t.Errorf("it left %v", left)
	}
}

func TestTheCurlWorkflowRunsAgainstAServerWithNoConfiguration(t *testing.T) {
	t.Parallel()
	program := testenv.Program(t, "curl")
	f := newFolder(t, store.Location{})
	server := f.serve("--log-level", "debug")
	const password = "a password of mine"
	page := server.Do(http.MethodPost, "/signup", url.Values{"name": {"猛虎"}, "password": {password}}).
		Expect(http.StatusOK).Body
	key := regexp.MustCompile(`fk_[0-9a-f]{32}`).FindString(page)

	curl := func(key, path string, args ...string) (status, body string) {
		args = append(args, "-s", "--noproxy", "*", "-w", "%{http_code}",
			"-H", "Authorization: Bearer "+key, server.URL+path)
		command := exec.Command(program, args...)
		command.Dir = f.dir
		out, err := command.Output()
		if err != nil {
			t.Errorf("curl %s: %v", path, err)
			return "", ""
		}
		return string(out[len(out)-3:]), string(out[:len(out)-3])
	}
	expect := func(want, says, key, path string, args ...string) string {
		t.Helper()
		status, body := curl(key, path, args...)
		if status != want || !strings.Contains(body, says) {
			t.Fatalf("%s: got %s %.300s, want %s with %s", path, status, body, want, says)
		}
		return body
	}
	send := func(method, body string) []string {
		return []string{"-X", method, "-H", "content-type: application/json", "-d", body}
	}

	expect("200", `"name":"猛虎","activeVersion":null,"versions":[]`, key, "/api/agent/team")
	expect("200", `"diagnostics":[]`, key, "/api/agent/draft", send("PUT", `{"code":"`+idle+`"}`)...)
	expect("401", "unauthorized", "fk_wrong", "/api/agent/team")
	expect("400", "bad_request", key, "/api/agent/draft", send("PUT", `{"code":`)...)
	expect("404", "wood-1", key, "/api/agent/simulate", send("POST", `{"opponent":{"kind":"boss","key":"gold-1"}}`)...)

	// Ten at once: one runs, and nine are told to wait.
	var callers sync.WaitGroup
	var statuses, bodies [10]string
	for i := range statuses {
		callers.Go(func() { statuses[i], bodies[i] = curl(key, "/api/agent/simulate", send("POST", simulate)...) })
	}
	callers.Wait()
	var sim apitypes.Simulation
	refused := 0
	for i, status := range statuses {
		if status == "429" && strings.Contains(bodies[i], `"cooldown"`) &&
			strings.Contains(bodies[i], `"retryAfterMs"`) {
			refused++
		} else if err := json.Unmarshal([]byte(bodies[i]), &sim); err != nil {
			t.Fatal(err)
		}
	}
	if refused != 9 || sim.Result != "loss" || sim.Score.Opp == 0 || sim.Seed != "aa" {
		t.Fatalf("statuses %v, simulation %+v", statuses, sim)
	}
	expect("200", `{"matches":[]}`, key, "/api/agent/matches?limit=20")
	expect("200", `{"tick":900,"type":"end"`, "", "/api/matches/"+sim.MatchID)

	head := idle + " //"
	largest := head + strings.Repeat("球", (32768-len(head))/3) + strings.Repeat("!", (32768-len(head))%3)
	f.write("largest.js", largest)
	f.write("over.json", fmt.Sprintf(`{"code":"%s!"}`, largest))
	expect("200", `"bytes":32768`, key, "/api/agent/draft", "-X", "PUT", "--data-binary", "@largest.js")
	expect("413", "code_too_large", key, "/api/agent/draft", send("PUT", "@over.json")...)

	server.stop()
	for _, secret := range []string{key, password, sim.MatchID} {
		if log := server.log(); strings.Contains(log, secret) ||
			!strings.Contains(log, `"route":"POST /api/agent/simulate"`) {
			t.Errorf("the log holds %q, or no requests:\n%s", secret, log)
		}
	}
	server = f.serve()
	expect("200", largest, key, "/api/agent/draft")
	if out := f.run("verify", sim.MatchID); !strings.Contains(out, "identical") {
		t.Errorf("verify says %s", out)
	}
}

func TestMetricsAreServedOnlyWhereTheOperatorAsks(t *testing.T) {
	t.Parallel()
	server := newFolder(t, store.Location{}).serve("--metrics-addr", "127.0.0.1:0")
	server.Get("/healthz").Expect(http.StatusOK)
	server.Get("/metrics").Expect(http.StatusNotFound)
	private := servertest.Client{
		T: t, URL: regexp.MustCompile(`(http://[^"]+)/metrics`).FindStringSubmatch(server.log())[1],
	}
	scraped := private.Get("/metrics").Expect(http.StatusOK).Body
	for _, want := range []string{
		`arena_http_request_duration_seconds_count{route="GET /healthz",status="200"} 1`,
		`arena_queue_tasks{lane="official"} 0`,
	} {
		if !strings.Contains(scraped, want) {
			t.Errorf("no %s", want)
		}
	}
}

package api_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/server"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/store/storetest"
)

func TestASimulationIsTheStoredMatchFromMySide(t *testing.T) {
	t.Parallel()
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		me := arena.NewTeam("Lions")
		chatty := `function decide(view) { console.log("球".repeat(400)); return [{ player: "1", move: view.ball.pos }, { player: 9 }] }`
		reply := me.Do(http.MethodPost, simulate, map[string]any{
			"opponent": boss, "seed": 42, "side": "away", "code": chatty,
		})
		sim := servertest.Decode[apitypes.Simulation](reply)
		if len(reply.Body) >= 4096 || len(sim.Logs) == 0 || sim.Logs[len(sim.Logs)-1].Tick != 899 {
			t.Errorf("%d bytes with %d logs", len(reply.Body), len(sim.Logs))
		}
		public := servertest.Decode[apitypes.Match](arena.Get(sim.EventsURL))
		if sim.Seed != "42" || sim.Result != "loss" || sim.Score.Opp != public.Score.Home ||
			sim.Stats.Me != public.Stats.Away ||
			public.Away.TeamID != me.ID || public.Home.Boss != "wood-1" ||
			public.Home.Hash == "" || public.Bots != (apitypes.OwnBots{}) {
			t.Errorf("simulation %+v\nmatch %+v", sim, public)
		}
		goal := sim.Events[0]
		if goal.Type != "goal" || goal.Cause == nil || goal.Cause.LostAt >= goal.Tick || goal.Cause.ShotFrom.X < 30 {
			t.Errorf("the first goal is %+v, from %+v", goal.Event, goal.Cause)
		}
		own := servertest.Decode[apitypes.Match](me.Get(sim.EventsURL)).Bots
		if own.Home != nil || own.Away.Ops != sim.Ops || len(own.Away.Warnings) < 3 {
			t.Errorf("with my key: %+v", own)
		}
		frames := servertest.Decode[apitypes.Frames](arena.Get(fmt.Sprintf("%s/frames?from=%d&to=%d", sim.EventsURL, goal.Tick, goal.Tick+1))).Frames
		if len(frames) != 2 || frames[0].Tick != goal.Tick || frames[0].Ball[0] != 60 || frames[1].Owner == nil {
			t.Errorf("frames at the goal: %+v", frames)
		}
		if servertest.Decode[apitypes.Draft](me.Get(draftPath)).Code != bots.Tutorial ||
			len(servertest.Decode[apitypes.Matches](me.Get("/api/agent/matches")).Matches) > 0 {
			t.Error("a simulation changed the draft or counted as official")
		}
	})
}

func TestABlowoutStaysUnder4KB(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t)
	me := arena.NewTeam("Lions")
	for _, opponent := range bots.Of(game.Lowest()) {
		arena.EndCooldowns()
		reply := me.Do(http.MethodPost, simulate, map[string]any{
			"opponent": apitypes.Opponent{Kind: "boss", Key: opponent.Key}, "seed": "aa", "code": idle,
		})
		least := 3
		if opponent.Key == "wood-8" { // it keeps the ball, and scores at the end
			least = 1
		}
		if sim := servertest.Decode[apitypes.Simulation](reply); len(reply.Body) >= 4096 || sim.Score.Opp < least {
			t.Errorf("against %s: %d bytes for %d goals", opponent.Key, len(reply.Body), sim.Score.Opp)
		}
	}
}

func TestTicksShowExactlyWhatTheBotSawAndDid(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t)
	me, other := arena.NewTeam("Lions"), arena.NewTeam("Cubs")
	// The bot reports its own view, as a hash that survives the cap on a log's length.
	code := `function decide(view) {
  let sum = 0;
  for (const c of JSON.stringify(view)) sum = (sum * 31 + c.charCodeAt(0)) % 1000003;
  console.log(sum);
  arena.draw.circle(view.ball.pos.x, view.ball.pos.y, 2, "red");
  if (view.tick === 102) view.ball.nothing.x;
  return { orders: [{ player: 3, move: { x: 10 + Math.random(), y: view.tick } }] };
}`
	sim := servertest.Decode[apitypes.Simulation](me.Do(http.MethodPost, simulate,
		map[string]any{"opponent": boss, "side": "away", "code": code}))
	path := "/api/agent/matches/" + sim.MatchID + "/ticks?from=100&to=149"
	ticks := servertest.Decode[apitypes.Ticks](me.Get(path)).Ticks
	if len(ticks) != 3 {
		t.Fatalf("%d ticks up to the forfeit", len(ticks))
	}
	for _, tick := range ticks {
		view, _ := json.Marshal(tick.View)
		sum := 0
		for _, c := range view {
			sum = (sum*31 + int(c)) % 1000003
		}
		if tick.Logs[0].Text != fmt.Sprint(sum) || tick.Ops == 0 || tick.Drawings[0].X != tick.View.Ball.Pos.X {
			t.Errorf("tick %d: logs %v, drawings %v, view %s", tick.Tick, tick.Logs, tick.Drawings, view)
		}
	}
	if order := ticks[1].Orders[0]; order.Player != 3 || order.Move.Y != 101 || order.Move.X < 10 || order.Move.X > 11 {
		t.Errorf("the order was %+v", order.Move)
	}
	f := sim.Forfeits.Me
	if f.Tick != 102 || f.Reason != "exception" || f.Line != 6 || !reflect.DeepEqual(f.View, ticks[2].View) {
		t.Errorf("the forfeit is %+v", f)
	}
	thinned := servertest.Decode[apitypes.Ticks](me.Get(path + "&step=2")).Ticks
	if !reflect.DeepEqual(thinned, []apitypes.Tick{ticks[0], ticks[2]}) {
		t.Errorf("every second tick: %+v", thinned)
	}
	me.Get(path+"&step=0").Refusal(http.StatusBadRequest, "bad_request")
	other.Get(path).Refusal(http.StatusNotFound, "not_found")
	me.Get(path+"&side=home").Refusal(http.StatusNotFound, "not_found")
}

func TestPlayingAnotherTeamRevealsNothingOfIt(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t)
	me, rival := arena.NewTeam("Lions"), arena.NewTeam("Cubs")
	code := `// SECRET source
function decide(view) { console.log("SECRET log"); arena.draw.text(1, 1, "SECRET"); if (view.tick == 5) throw new Error("SECRET error"); return [] }`
	rival.Do(http.MethodPut, draftPath, apitypes.SaveRequest{Code: &code, Note: "SECRET note"}).Expect(http.StatusOK)
	live := rival.Publish(code)
	rival.Save(idle)

	opponent := apitypes.Opponent{Kind: "team", TeamID: rival.ID}
	reply := me.Do(http.MethodPost, simulate, apitypes.SimulateRequest{Opponent: &opponent})
	sim := servertest.Decode[apitypes.Simulation](reply)
	if *sim.Forfeits.Opp != (apitypes.PublicForfeit{Tick: 5, Reason: "exception"}) ||
		servertest.Decode[apitypes.Match](me.Get(sim.EventsURL)).Away.Hash != live {
		t.Errorf("the live version did not play: %+v", sim)
	}
	arena.EndCooldowns()
	started := servertest.Decode[apitypes.CompareStarted](me.Do(http.MethodPost, "/api/agent/compare",
		apitypes.CompareRequest{Baseline: &opponent, Pairs: new(1)}))
	servertest.Eventually(t, "the rival has played", func() bool { return rival.Status().Ladder.Matches > 0 })
	official := servertest.Decode[apitypes.Matches](rival.Get("/api/agent/matches")).Matches[0]

	seen := reply.Body
	for _, caller := range []servertest.Client{me.Client, me.Owner(), arena.Client} {
		for _, path := range []string{
			sim.EventsURL, sim.ReplayURL, official.EventsURL, official.ReplayURL, started.URL + "?wait=30",
			"/api/teams/" + rival.ID, "/teams/" + rival.ID,
			"/api/agent/matches/" + sim.MatchID + "/ticks?to=9",
			"/api/agent/matches/" + sim.MatchID + "/ticks?side=away",
			"/api/agent/matches/" + official.ID + "/ticks", "/api/agent/versions/1", "/team/review/" + live,
		} {
			seen += caller.Get(path).Body
		}
	}
	if at := strings.Index(seen, "SECRET"); at >= 0 {
		t.Errorf("leaked: %s", seen[max(0, at-100):at+20])
	}
	if !strings.Contains(me.Owner().Get("/teams/"+rival.ID).Body, "/team?opponent=team:"+rival.ID) {
		t.Error("the rival's page does not offer a match")
	}
	if !strings.Contains(rival.Get(official.EventsURL).Body, "SECRET error") {
		t.Error("the rival cannot see its own error")
	}
	rival.Get(started.URL).Refusal(http.StatusNotFound, "not_found")
}

func TestPlayingOtherTeamsCanBeSwitchedOff(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t, func(config *server.Config) { config.Flags.TeamSimulations = new(false) })
	me, rival := arena.NewTeam("Lions"), arena.NewTeam("Cubs")
	rival.Publish(idle)
	opponent := apitypes.Opponent{Kind: "team", TeamID: rival.ID}
	me.Do(http.MethodPost, simulate, apitypes.SimulateRequest{Opponent: &opponent}).
		Refusal(http.StatusForbidden, "forbidden")
	me.Do(http.MethodPost, "/api/agent/compare", apitypes.CompareRequest{Baseline: boss, Opponents: []apitypes.Opponent{opponent}}).Refusal(http.StatusForbidden, "forbidden")
}

func TestAComparisonRunsOnceATeamAndItsWorstLossCanBePlayedAgain(t *testing.T) {
	t.Parallel()
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		me := arena.NewTeam("Lions")
		request := apitypes.CompareRequest{
			Baseline: &apitypes.Opponent{Kind: "boss", Key: "wood-3"}, Opponents: []apitypes.Opponent{
				*boss, {Kind: "boss", Key: "wood-2"},
			},
			Pairs: new(4), Seed: new(apitypes.Seed("aa")),
		}
		started := servertest.Decode[apitypes.CompareStarted](me.Do(http.MethodPost, "/api/agent/compare", request).
			Expect(http.StatusAccepted))
		me.Do(http.MethodPost, simulate, apitypes.SimulateRequest{Opponent: boss}).
			Refusal(http.StatusTooManyRequests, "cooldown")
		arena.EndCooldowns()
		refusal := me.Do(http.MethodPost, "/api/agent/compare", request).Refusal(http.StatusTooManyRequests, "cooldown")
		if !strings.Contains(refusal.Hint, started.ID) {
			t.Errorf("a second comparison: %+v", refusal)
		}
		me.Save(idle) // the comparison keeps the draft that it began with

		var status apitypes.CompareStatus
		servertest.Eventually(t, "it is done", func() bool {
			status = servertest.Decode[apitypes.CompareStatus](me.Get(started.URL + "?wait=30"))
			return status.Status != "running"
		})
		c := status.Comparison
		if status.Progress != 1 || c.Verdict != "worse" || c.Pairs != 8 || c.Matches != 32 || len(c.ByOpponent) != 2 ||
			c.A.Wins+c.A.Draws+c.A.Losses != 16 {
			t.Fatalf("%+v: %+v", status, c)
		}
		worst := c.WorstLosses[0]
		again := servertest.Decode[apitypes.Simulation](me.Do(http.MethodPost, simulate, apitypes.SimulateRequest{
			Opponent: &apitypes.Opponent{Kind: "boss", Key: worst.Opponent.Boss}, Seed: new(apitypes.Seed(worst.Seed)),
			Side: worst.Side, Code: &bots.Tutorial,
		}))
		if again.Score != worst.Score {
			t.Errorf("the worst loss was %v, and is %v when played again", worst.Score, again.Score)
		}
	})
}

func TestOnlyItsTeamCanCancelAComparisonAndThenStartAnother(t *testing.T) {
	t.Parallel()
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		me, other := arena.NewTeam("Lions"), arena.NewTeam("Cubs")
		start := func(request string) string {
			arena.EndCooldowns()
			return servertest.Decode[apitypes.CompareStarted](me.Do(http.MethodPost, "/api/agent/compare", request).
				Expect(http.StatusAccepted)).URL
		}
		long := start(`{"baseline":{"kind":"boss","key":"wood-6"},"pairs":200}`)
		other.Do(http.MethodDelete, long, nil).Refusal(http.StatusNotFound, "not_found")
		if next := me.Status().Next; !strings.Contains(next, long) {
			t.Errorf("while it runs, next is %q", next)
		}
		me.Do(http.MethodDelete, long, nil).Expect(http.StatusOK)

		short := start(`{"baseline":` + wood1 + `,"pairs":1}`)
		servertest.Eventually(t, "the second is done", func() bool {
			return servertest.Decode[apitypes.CompareStatus](me.Get(short)).Status == "done"
		})
		for url, want := range map[string]string{long: "cancelled", short: "done"} {
			got := servertest.Decode[apitypes.CompareStatus](me.Do(http.MethodDelete, url, nil))
			if got.Status != want || (got.Comparison != nil) != (want == "done") || got.Note != "" {
				t.Errorf("got %+v, want %s", got, want)
			}
		}
	})
}

func TestAComparisonThatSpendsItsCPUSaysSoAndSumsUpWhatItPlayed(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t, func(c *server.Config) { c.Workers = 0 })
	me := arena.NewTeam("Lions")
	started := servertest.Decode[apitypes.CompareStarted](
		me.Do(http.MethodPost, "/api/agent/compare", `{"baseline":`+wood1+`,"pairs":200}`).Expect(http.StatusAccepted))
	pool, err := sandbox.NewPool(sandbox.Options{Log: storetest.Log(t)})
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	step := func() error {
		return lab.New(lab.Config{DB: arena.DB, Pool: pool, Queue: arena.Queue, Archive: arena.Archive}).
			StepComparison(t.Context(), started.ID)
	}
	first := step()
	_, spent := storetest.Raw(t, arena.Data).Exec("UPDATE comparisons SET cpu_ms = $1",
		lab.MaxCompareCPU.Milliseconds())
	if err := errors.Join(first, spent, step()); err != nil {
		t.Fatal(err)
	}
	got := servertest.Decode[apitypes.CompareStatus](me.Get(started.URL))
	if got.Status != "done" || got.Progress >= 1 || !strings.Contains(got.Note, "180 s of CPU") ||
		got.Comparison.Pairs == 0 {
		t.Errorf("got %+v", got)
	}
}

func TestAnEarlierDraftOfMineCanBeTheBaselineAndAnotherTeamsCannot(t *testing.T) {
	t.Parallel()
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		me, rival := arena.NewTeam("Lions"), arena.NewTeam("Cubs")
		request := apitypes.CompareRequest{
			Baseline: &apitypes.Opponent{Kind: "draft", Hash: me.Save(idle)},
			Pairs:    new(6), Seed: new(apitypes.Seed("aa")),
		}
		me.Save(bots.Of(game.Lowest())[0].Source)
		rival.Do(http.MethodPost, "/api/agent/compare", request).Refusal(http.StatusNotFound, "not_found")
		rival.Do(http.MethodPost, simulate, `{"opponent":{"kind":"draft","hash":"\u0000"}}`).Refusal(http.StatusBadRequest,
			"bad_request")
		started := servertest.Decode[apitypes.CompareStarted](me.Do(http.MethodPost, "/api/agent/compare", request))
		c := servertest.Decode[apitypes.CompareStatus](me.Get(started.URL + "?wait=30")).Comparison
		if c == nil || c.Verdict != "better" {
			t.Errorf("got %+v", c)
		}
	})
}

package watch

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/match"
)

type object = map[string]any

const (
	markup      = `<script>console.error("ran")</script><img src=x>`
	forfeitTick = 700
)

// fixture is a match under the real referee, in which away forfeits late and every user's text is markup.
type fixture struct {
	game.Result
	league    *game.League
	sides     [2]archive.Bot
	addr      string
	firstTick int
	traces    object
}

func newFixture(league *game.League, seed uint64) fixture {
	random := rand.New(rand.NewPCG(seed, 0))
	referee := game.NewReferee(league, "watch")
	var ticks [2][]object
	for !referee.Over() {
		if referee.Tick() == forfeitTick {
			referee.Forfeit(game.Away, game.Exception)
		}
		var orders [2]game.Orders
		for _, side := range game.Sides {
			if side == game.Home || referee.Tick() < forfeitTick {
				view := referee.View(side)
				orders[side] = decide(league, view, random)
			}
			if side == game.Home || referee.Tick() <= forfeitTick {
				ticks[side] = append(ticks[side], traceOf(referee.View(side)))
			}
		}
		referee.Step(orders)
	}
	traces := object{}
	for _, side := range game.Sides {
		traces[side.String()] = object{"side": side, "ticks": ticks[side]}
	}
	return fixture{
		Result: referee.Result(), league: league,
		sides: [2]archive.Bot{{Name: "Rovers"}, {Name: markup}}, traces: traces,
	}
}

// decide chases with two players, and kicks wildly enough to give every kind of pass and shot. Where
// it can, it lifts half of its kicks, and player 4 always sprints.
func decide(league *game.League, view game.View, random *rand.Rand) game.Orders {
	var orders game.Orders
	for player := 3; player < game.Squad; player++ {
		orders[player] = game.Order{Action: game.Move, Target: view.Ball.Pos.Ground()}
	}
	if view.Owner.Side == view.Side {
		order := game.Order{Action: game.Move, Target: game.Vec{X: 60, Y: 20}}
		if view.Ball.Pos.X > 44 && random.IntN(4) == 0 {
			order = game.Order{Action: game.Kick, Target: game.Vec{X: 60, Y: 14 + 12*random.Float64()}, Power: 100}
		} else if random.IntN(30) == 0 {
			order = game.Order{
				Action: game.Kick, Target: view.Me[random.IntN(game.Squad)].Pos, Power: 100 * random.Float64(),
			}
		}
		if league.Air != nil && random.IntN(2) == 0 {
			order.Lift = 16 * random.Float64()
		}
		orders[view.Owner.Player] = order
	}
	if league.Legs != nil {
		orders[4].Speed = game.Some(6.0)
	}
	return orders
}

// traceOf marks, in magenta, where the side saw the ball.
func traceOf(view game.View) object {
	logs := []object{}
	if view.Tick%50 == 0 {
		logs = append(logs, object{"tick": view.Tick, "level": "log", "text": view.Side.String() + markup})
	}
	ball := view.Ball.Pos
	return object{
		"tick": view.Tick, "ops": 1000 + view.Tick, "logs": logs,
		"orders": []object{
			{"player": 1, "move": game.Vec{X: 1e6, Y: -1e6}},
			{"player": 2, "kick": object{"x": 60, "y": 20, "power": 80}},
		},
		"drawings": []object{
			{"shape": "text", "x": 30, "y": 2, "text": markup, "color": "no such colour"},
			{"shape": "line", "x": 0, "y": 0, "x2": 1e6, "y2": 0},
			{"shape": "circle", "x": ball.X, "y": ball.Y, "radius": 0.05, "color": "#ff00ff"},
		},
	}
}

func (f fixture) match() apitypes.Match {
	report := &match.Report{Result: f.Result}
	if len(f.Frames) == 0 {
		report.Frames = make([]game.Frame, 1)
	}
	played := archive.NewRecord(archive.Local, match.Spec{League: f.league}, f.sides, report)
	shown := apitypes.Reader{Lang: locale.English}.Match(played, "")
	shown.Bots = apitypes.OwnBots{Away: &apitypes.BotReport{
		Ops:      apitypes.Ops{Total: 1234567, Peak: 1699},
		Warnings: []apitypes.Warning{{Message: markup, Count: 1, FirstTick: 44, Player: new(2)}},
		Logs:     []match.Log{{Tick: 650, Level: "log", Text: markup}},
		Error: &apitypes.Forfeit{
			Tick: forfeitTick, Reason: "exception", Message: markup, Line: 12, Column: 7,
			View: apitypes.NewView(f.league, &game.View{Tick: forfeitTick}),
		},
	}}
	return shown
}

func (f fixture) frames() apitypes.Frames { return apitypes.NewFrames(f.league, f.Frames, f.firstTick) }

func (f fixture) events(kind game.EventType) []game.Event {
	var events []game.Event
	for _, event := range f.Events {
		if event.Type == kind {
			events = append(events, event)
		}
	}
	return events
}

// fastKick finds a kick, away from the halfway line, whose ball moves most of 2 units in each of its first ticks.
func (f fixture) fastKick(t testing.TB) game.Event {
	t.Helper()
	for _, kick := range f.events(game.KickEvent) {
		if math.Hypot(kick.Vel.X, kick.Vel.Y) > 19 && math.Abs(kick.Pos.X-30) > 5 && kick.Tick < forfeitTick {
			return kick
		}
	}
	t.Fatal("the match has no such kick")
	return game.Event{}
}

// serve returns the page's address. Serve must stop, and without an error, when the test ends.
func (f fixture) serve(t testing.TB, lang locale.Lang) string {
	t.Helper()
	ctx, stop := context.WithCancel(context.Background())
	ready, done := make(chan string), make(chan error)
	go func() {
		done <- Serve(ctx, f.addr, lang, Shown{Match: f.match(), Frames: f.frames(), Traces: f.traces}, func(url string) {
			ready <- url
		})
	}()
	select {
	case url := <-ready:
		t.Cleanup(func() {
			stop()
			if err := <-done; err != nil {
				t.Error(err)
			}
		})
		return url
	case err := <-done:
		stop()
		t.Fatal(err)
		return ""
	}
}

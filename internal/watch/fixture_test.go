package watch

import (
	"context"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/locale"
)

type object = map[string]any

const (
	markup      = `<script>console.error("ran")</script><img src=x>`
	forfeitTick = 700
)

// fixture is a match under the real referee, in which away forfeits late and every user's text is markup.
type fixture struct {
	game.Result
	traces object
}

func newFixture(seed uint64) fixture {
	random := rand.New(rand.NewPCG(seed, 0))
	match := game.NewReferee(&game.Wood, "watch")
	var ticks [2][]object
	for !match.Over() {
		if match.Tick() == forfeitTick {
			match.Forfeit(game.Away, game.Exception)
		}
		var orders [2]game.Orders
		for _, side := range game.Sides {
			if side == game.Home || match.Tick() < forfeitTick {
				view := match.View(side)
				orders[side] = decide(view, random)
				ticks[side] = append(ticks[side], traceOf(view))
			}
		}
		match.Step(orders)
	}
	traces := object{}
	for _, side := range game.Sides {
		traces[side.String()] = object{"side": side, "ticks": ticks[side]}
	}
	return fixture{match.Result(), traces}
}

// decide chases with two players, and kicks wildly enough to give every kind of pass and shot.
func decide(view game.View, random *rand.Rand) game.Orders {
	var orders game.Orders
	for player := 3; player < game.Squad; player++ {
		orders[player] = game.Order{Action: game.Move, Target: view.Ball.Pos.Ground()}
	}
	if view.Owner.Side == view.Side {
		order := game.Order{Action: game.Move, Target: game.Vec{X: 60, Y: 20}}
		if view.Ball.Pos.X > 44 && random.IntN(4) == 0 {
			order = game.Order{Action: game.Kick, Target: game.Vec{X: 60, Y: 14 + 12*random.Float64()}, Power: 100}
		} else if random.IntN(30) == 0 {
			order = game.Order{Action: game.Kick, Target: view.Me[random.IntN(game.Squad)].Pos, Power: 100 * random.Float64()}
		}
		orders[view.Owner.Player] = order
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

func (f fixture) match() object {
	return object{
		"home": object{"name": "Rovers"}, "away": object{"name": markup},
		"score": f.Score, "winner": f.Winner, "events": f.Events,
		"stats": object{"home": f.Stats[game.Home], "away": f.Stats[game.Away]},
		"bots": object{"away": object{
			"ops":      object{"total": 1234567, "peak": 1699},
			"warnings": []object{{"message": markup, "count": 1, "firstTick": 44, "player": 2}},
			"logs":     []object{{"tick": 650, "level": "log", "text": markup}},
			"error":    object{"tick": forfeitTick, "reason": "exception", "message": markup, "line": 12, "column": 7},
		}},
	}
}

func (f fixture) frames() object {
	point := func(spot game.Spot) [2]float64 {
		return [2]float64{float64(spot[0]) / game.SpotsPerUnit, float64(spot[1]) / game.SpotsPerUnit}
	}
	frames := make([]object, len(f.Frames))
	for tick, frame := range f.Frames {
		frames[tick] = object{"tick": tick, "ball": point(frame.Ball), "owner": nil}
		if frame.Owner.Side != game.Nobody {
			frames[tick]["owner"] = frame.Owner
		}
		for _, side := range game.Sides {
			var team [game.Squad][2]float64
			for player, spot := range frame.Players[side] {
				team[player] = point(spot)
			}
			frames[tick][side.String()] = team
		}
	}
	return object{"frames": frames}
}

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
	go func() { done <- Serve(ctx, lang, f.match(), f.frames(), f.traces, func(url string) { ready <- url }) }()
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

package game

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

func TestADrillStartsFromExactlyTheViewAtEitherEndAndMovesOnAsTheMatchDid(t *testing.T) {
	inEveryLeague(t, func(t *testing.T, league *League) {
		r, home, away := NewReferee(league, "drill"), wildBot(3), wildBot(1003)
		for !r.Over() {
			seen := r.View(Side(r.Tick() % 2))
			drill := &Drill{From: seen, Ticks: 1}
			same, turned := NewDrill(league, "other", drill), NewDrill(league, "other", drill.As(seen.Side.Other()))
			if same.View(seen.Side) != seen || turned.View(seen.Side.Other()) != drill.As(seen.Side.Other()).From {
				t.Fatalf("from %v, a drill shows %v", seen, same.View(seen.Side))
			}

			orders, events := [2]Orders{r.ReadOrders(Home, home(r.View(Home))), r.ReadOrders(Away, away(r.View(Away)))}, len(r.events)
			r.Step(orders)
			same.Step(orders)
			if !same.Over() || len(same.frames) != 1 || same.events[len(same.events)-1].Tick != r.Tick() {
				t.Fatalf("a drill of one tick has the events %+v", same.events)
			}
			byChance := len(r.events) > events || len(same.events) > 2
			if !byChance && distance(same.View(Home), r.View(Home)) > 1e-9 {
				t.Fatalf("tick %d: %v, and in the match %v", r.Tick(), same.View(Home), r.View(Home))
			}
		}
	})
}

// distance is the most by which any position or velocity differs.
func distance(a, b View) (most float64) {
	note := func(x, y Vec) { most = max(most, x.minus(y).length()) }
	for i := range Squad {
		for _, two := range [][2]Player{{a.Me[i], b.Me[i]}, {a.Opp[i], b.Opp[i]}} {
			note(two[0].Pos, two[1].Pos)
			if atWall := math.Mod(two[1].Pos.X, 60) == 0 || math.Mod(two[1].Pos.Y, 40) == 0; !atWall {
				note(two[0].Vel, two[1].Vel)
			}
		}
	}
	note(a.Ball.Pos.Ground(), b.Ball.Pos.Ground())
	note(Vec{a.Ball.Pos.Z.Value, a.Ball.Vel.Z.Value}, Vec{b.Ball.Pos.Z.Value, b.Ball.Vel.Z.Value})
	if a.Owner.Side == Nobody {
		note(a.Ball.Vel.Ground(), b.Ball.Vel.Ground())
	}
	return most
}

func TestAPositionRebuiltFromFramesIsCloseToTheRealView(t *testing.T) {
	inEveryLeague(t, func(t *testing.T, league *League) {
		for n := range uint64(3) {
			r, home, away := NewReferee(league, fmt.Sprint(n)), wildBot(n), wildBot(n+1000)
			for r.Tick() < Ticks-1 {
				step(r, home, away)
				if slices.ContainsFunc(r.events, func(e Event) bool { return e.Type == KickOffEvent && e.Tick >= r.Tick()-1 }) {
					continue // the frame is from before the kick-off, or there is no earlier one to give velocities
				}
				got, want := league.PositionAfter(r.events, r.frames, r.Tick()-1, Away), r.View(Away)
				if distance(got, want) > 0.15 || got.Owner != want.Owner ||
					got.Tick != want.Tick || got.MyGoals != want.MyGoals {
					t.Fatalf("got %v\nwant %v", got, want)
				}
			}
		}
	})
}

func TestABallThatIsAlreadyGoingInScoresWithNoKicker(t *testing.T) {
	from := View{Tick: 800, Side: Away, MyGoals: 1, OppGoals: 2, Owner: PlayerID{Side: Nobody}, Ball: Ball{
		Vec3{X: 55, Y: 20}, Vec3{X: 15},
	}}
	r := NewDrill(&Wood, "aa", &Drill{From: from, Ticks: 5})
	for !r.Over() {
		r.Step([2]Orders{})
	}
	goal, cause := r.events[1], CauseOf(r.events[:2])
	result := r.Result()
	if result.Score != (Score{2, 2}) || goal.Side != Away || goal.Kicker != nil || cause.How != LostInPosition ||
		cause.ShotAt != 800 {
		t.Errorf("%+v, %+v, %+v", result.Score, goal, cause)
	}
}

package game

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"
)

// wildBot mixes football, so that there are tackles and goals, with the most extreme replies that it can make.
func wildBot(seed uint64) func(View) *Reply {
	random := rand.New(rand.NewPCG(seed, 1))
	extremes := []float64{
		0, 60, 40, 16, 24, 30, 1e-10, -1e6, 1e6, 1e300, -math.MaxFloat64, 5e-324, math.NaN(), math.Inf(1),
	}
	wildness := random.Float64() * random.Float64()
	number := func(sensible float64) float64 {
		switch {
		case random.Float64() >= wildness:
			return sensible
		case random.IntN(2) == 0:
			return extremes[random.IntN(len(extremes))]
		default:
			return random.Float64()*200 - 70
		}
	}
	var haunts [Squad]Vec // some players spend the match running into a wall
	var paces [Squad]float64
	for i := range haunts {
		paces[i] = float64(3 + random.IntN(4))
		haunts[i] = Vec{random.Float64()*120 - 30, random.Float64()*100 - 30}
	}
	return func(view View) *Reply {
		reply := &Reply{Shape: OrdersObject, Length: Squad}
		for i := range Squad {
			target := haunts[i]
			if i > 1 {
				target = view.Ball.Pos.Ground()
			}
			entry := Entry{Player: float64(i), Move: Target{
				Present: true, X: number(target.X), Y: number(target.Y), Speed: Some(number(paces[i])),
			}}
			if view.Owner == (PlayerID{view.Side, i}) && random.IntN(4) == 0 {
				entry.Kick = Target{
					Present: true, X: number(60), Y: number(random.Float64() * 40), Power: Some(number(100)),
					Lift: Some(number(float64(random.IntN(2) * random.IntN(17)))),
				}
			}
			reply.Entries = append(reply.Entries, entry)
		}
		return reply
	}
}

func step(r *Referee, home, away func(View) *Reply) {
	r.Step([2]Orders{r.ReadOrders(Home, home(r.View(Home))), r.ReadOrders(Away, away(r.View(Away)))})
}

func inEveryLeague(t *testing.T, test func(*testing.T, *League)) {
	for _, league := range Leagues {
		t.Run(league.Name, func(t *testing.T) { test(t, league) })
	}
}

func TestSwappingEndsGivesTheExactMirrorImage(t *testing.T) { inEveryLeague(t, checkMirror) }

func checkMirror(t *testing.T, league *League) {
	// neutral is a view without the two things that name a side.
	neutral := func(v View) View {
		if v.Owner.Side != Nobody {
			v.Owner.Side ^= v.Side
		}
		v.Side = Home
		return v
	}
	goals := 0
	for n := range uint64(60) {
		seed := fmt.Sprint("mirror ", n)
		straight, mirrored := newReferee(league, seed, false), newReferee(league, seed, true)
		a, b, mirroredA, mirroredB := wildBot(n), wildBot(n+1000), wildBot(n), wildBot(n+1000)
		for !straight.Over() {
			for _, side := range Sides {
				if got, want := neutral(mirrored.View(side.Other())), neutral(straight.View(side)); got != want {
					t.Fatalf("%s, tick %d:\n got %v\nwant %v", seed, straight.Tick(), got, want)
				}
			}
			step(straight, a, b)
			step(mirrored, mirroredB, mirroredA)
		}
		got, want := mirrored.Result(), straight.Result()
		if got.Stats != [2]Stats{want.Stats[Away], want.Stats[Home]} ||
			got.Score != (Score{want.Score.Away, want.Score.Home}) {
			t.Fatalf("%s: %v %v is not the mirror of %v %v", seed, got.Score, got.Stats, want.Score, want.Stats)
		}
		goals += want.Score.Home + want.Score.Away
	}
	if goals < 20 {
		t.Fatalf("only %d goals: the bots do not exercise kick-offs", goals)
	}
}

func TestNoOrdersPutAnythingOffTheFieldOrOverALimit(t *testing.T) { inEveryLeague(t, checkBounds) }

func checkBounds(t *testing.T, league *League) {
	topSpeed, stamina, height := league.TopSpeed(), 0.0, league.Ceiling()
	if league.Legs != nil {
		stamina = league.Legs.Stamina
	}
	highest, weariest := 0.0, stamina
	const slack = 1e-9
	atWall := 0
	for n := range uint64(150) {
		r, home, away := NewReferee(league, fmt.Sprint("bounds ", n)), wildBot(n), wildBot(n+1000)
		check := func(what string, body Body, limit float64) {
			// Written so that a NaN fails.
			ok := body.Pos.X >= 0 && body.Pos.X <= 60 && body.Pos.Y >= 0 &&
				body.Pos.Y <= 40 && body.Vel.length() <= limit+slack
			if !ok {
				t.Fatalf("match %d, tick %d: %s is %v", n, r.Tick(), what, body)
			}
			for _, f := range []float64{body.Pos.X, body.Pos.Y, body.Vel.X, body.Vel.Y} {
				if f == 0 && math.Signbit(f) {
					t.Fatalf("match %d, tick %d: %s has a negative zero", n, r.Tick(), what)
				}
			}
			if body.Pos.X == 0 || body.Pos.Y == 40 {
				atWall++
			}
		}
		for !r.Over() {
			step(r, home, away)
			for _, side := range Sides {
				view := r.View(side)
				check("the ball", Body{view.Ball.Pos.Ground(), view.Ball.Vel.Ground()}, league.MaxKickSpeed)
				z := view.Ball.Pos.Z
				ok := z.Value >= 0 && z.Value <= height+slack && (z.Value == 0 || view.Owner.Side == Nobody)
				if !ok || z.Present != (league.Air != nil) {
					t.Fatalf("match %d, tick %d: the ball is %v, with %v", n, r.Tick(), view.Ball, view.Owner)
				}
				highest = max(highest, z.Value)
				for _, player := range view.Me {
					check("a player", player.Body, topSpeed)
					if s := player.Stamina; !(s.Value >= 0 && s.Value <= stamina) || s.Present != (league.Legs != nil) {
						t.Fatalf("match %d, tick %d: stamina is %v", n, r.Tick(), s)
					}
					weariest = min(weariest, player.Stamina.Value)
				}
			}
		}
	}
	if atWall == 0 || weariest > 0 || highest < height-slack {
		t.Fatalf("the limits were not reached: %d at a wall, least stamina %v, highest ball %v",
			atWall, weariest, highest)
	}
}

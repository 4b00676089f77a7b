package game

import (
	"encoding/json"
	"math"
	"slices"
	"testing"
)

func TestTheSeedGivesThePublishedDrawsAndKickOff(t *testing.T) {
	d := newDice("aa")
	for _, want := range []float64{412438658, 2457157512, 2462426871} {
		if got := d.draw() * (1 << 32); got != want {
			t.Errorf("drew %.0f, want %.0f", got, want)
		}
	}
	r := NewReferee(&Wood, "aa")
	view := r.View(Home)
	if r.FirstTeam() != Home || view.Me[0].Pos != (Vec{3, 20}) || view.Ball != (Ball{Pos: Vec3{X: 30, Y: 20}}) ||
		view.Owner.Side != Nobody ||
		view.Me[1].Pos != (Vec{18.288406260311604, 10.293313733302057}) ||
		view.Opp[4].Pos != (Vec{36.592138666659594, 21.84997438918799}) {
		t.Errorf("first team %v, view %v", r.FirstTeam(), view)
	}
}

// scene clears the pitch, puts players at absolute positions, and gives home's player 1 the ball.
func scene(places map[PlayerID]Vec) *Referee { return sceneIn(&Wood, "scene", places) }

func sceneIn(league *League, seed string, places map[PlayerID]Vec) *Referee {
	r := NewReferee(league, seed)
	for _, p := range r.drawOrder {
		spot, ok := places[p.id]
		if !ok {
			spot = Vec{1, 1}
		}
		p.Pos = r.fromView(Home, spot)
	}
	r.owner = &r.teams[Home][1]
	r.ball = ball{Body: r.owner.Body}
	return r
}

// kickAndWait has home's player 1 kick, and lets the ball run while everyone stands still.
func kickAndWait(r *Referee, target Vec, power float64, ticks int) {
	r.Step([2]Orders{{1: {Action: Kick, Target: target, Power: power}}})
	for range ticks - 1 {
		r.Step([2]Orders{})
	}
}

func TestTheKickerWaitsTwoTicksForTheBallAndEveryoneElseOne(t *testing.T) {
	alone := scene(map[PlayerID]Vec{{Home, 1}: {30, 20}})
	kickAndWait(alone, Vec{60, 20}, 5, 3)
	if last := alone.events[len(alone.events)-1]; last.Type != ControlEvent || last.Tick != 2 || last.Player != 1 {
		t.Errorf("alone: %+v", last)
	}
	marked := scene(map[PlayerID]Vec{{Home, 1}: {30, 20}, {Away, 2}: {31, 20}})
	kickAndWait(marked, Vec{60, 20}, 5, 2)
	if last := marked.events[len(marked.events)-1]; last.Type != ControlEvent || last.Tick != 1 || last.Side != Away {
		t.Errorf("marked: %+v", last)
	}
}

func TestKicksAreCountedByWhereTheyWouldEnd(t *testing.T) {
	for name, c := range map[string]struct {
		from, target Vec
		power        float64
		others       map[PlayerID]Vec
		want         Stats
	}{
		"a goal":               {Vec{50, 20}, Vec{60, 20}, 100, nil, Stats{Shots: 1}},
		"a saved shot":         {Vec{40, 20}, Vec{60, 20}, 100, map[PlayerID]Vec{{Away, 0}: {57, 20}}, Stats{Shots: 1}},
		"a shot a mate stops":  {Vec{40, 20}, Vec{60, 20}, 100, map[PlayerID]Vec{{Home, 2}: {50, 20}}, Stats{Shots: 1}},
		"too weak to arrive":   {Vec{31, 20}, Vec{60, 20}, 100, nil, Stats{Passes: 1}},
		"wide":                 {Vec{50, 20}, Vec{60, 25}, 100, nil, Stats{Passes: 1}},
		"in off the side wall": {Vec{57, 38}, Vec{60, 58}, 100, nil, Stats{Shots: 1}},
		"an own goal":          {Vec{10, 20}, Vec{0, 20}, 100, nil, Stats{Passes: 1}},
		"a pass to a mate": {Vec{20, 20}, Vec{30, 20}, 60, map[PlayerID]Vec{{Home, 2}: {30, 20}},
			Stats{Passes: 1, PassesCompleted: 1}},
		"a tap to oneself":  {Vec{20, 20}, Vec{30, 20}, 3, nil, Stats{Passes: 1}},
		"aimed at the ball": {Vec{20, 20}, Vec{20, 20}, 100, nil, Stats{}},
		"a pass that is cut out": {
			Vec{20, 20}, Vec{30, 20}, 60, map[PlayerID]Vec{{Away, 2}: {27, 20}}, Stats{Passes: 1},
		},
	} {
		places := map[PlayerID]Vec{{Home, 1}: c.from}
		for id, spot := range c.others {
			places[id] = spot
		}
		r := scene(places)
		if kickAndWait(r, c.target, c.power, 40); r.stats[Home] != c.want {
			t.Errorf("%s: %+v, want %+v", name, r.stats[Home], c.want)
		}
	}
}

func TestPossessionIsAShareOfTheTicksWhenTheBallWasOwned(t *testing.T) {
	r := scene(map[PlayerID]Vec{{Home, 1}: {20, 20}, {Away, 2}: {27, 20}})
	for range 100 {
		r.Step([2]Orders{})
	}
	kickAndWait(r, Vec{30, 20}, 60, 800)
	takenAt := r.events[2].Tick
	want := 100 / float64(100+Ticks-takenAt)
	stats := r.Result().Stats
	if takenAt <= 101 || stats[Home].Possession != want || math.Abs(stats[Away].Possession-(1-want)) > 1e-15 {
		t.Errorf("taken at %d: %+v, want home %v", takenAt, stats, want)
	}
}

func TestTheFirstForfeitSettlesTheMatchWhateverTheScore(t *testing.T) {
	for _, c := range []struct {
		at   [2]int
		want Side
	}{{[2]int{-1, -1}, Home}, {[2]int{899, -1}, Away}, {[2]int{50, 60}, Away}, {[2]int{60, 50},
		Home}, {[2]int{50, 50}, Nobody}} {
		r := scene(map[PlayerID]Vec{{Home, 1}: {55, 20}})
		kickAndWait(r, Vec{60, 20}, 100, 10)
		for !r.Over() {
			for _, side := range Sides {
				if c.at[side] == r.Tick() {
					r.Forfeit(side, Exception)
				}
			}
			r.Step([2]Orders{})
		}
		if result := r.Result(); result.Score != (Score{Home: 1}) || result.Winner != c.want || len(result.Frames) != Ticks {
			t.Errorf("forfeits at %v: score %v, winner %q", c.at, result.Score, result.Winner)
		}
	}
}

func TestEachEventHasTheFieldsOfItsTypeAndReadsBack(t *testing.T) {
	for want, event := range map[string]Event{
		`{"tick":0,"type":"kickoff","side":null}`: {Type: KickOffEvent,
			Side: Nobody},
		`{"tick":3,"type":"forfeit","side":"away","reason":"ops"}`: {Tick: 3,
			Type: ForfeitEvent, Side: Away, Reason: Ops},
		`{"tick":0,"type":"control","side":"home","player":0,"kicker":null,"pos":{"x":0,"y":0}}`: {Type: ControlEvent},
		`{"tick":0,"type":"tackle","side":"home","player":0,"from":0,"pos":{"x":0,"y":0}}`:       {Type: TackleEvent},
		`{"tick":0,"type":"kick","side":"home","player":0,"pos":{"x":0,"y":0},"vel":{"x":1,"y":0}}`: {Type: KickEvent,
			Vel: Vec3{X: 1}},
		`{"tick":900,"type":"end","score":{"home":0,"away":0},"winner":null}`: {Tick: 900,
			Type: EndEvent, Winner: Nobody},
	} {
		got, err := json.Marshal(event)
		var back Event
		if err != nil || string(got) != want || json.Unmarshal(got, &back) != nil || back != event {
			t.Errorf("got %s (%v), want %s; read back %+v", got, err, want, back)
		}
	}
}

func TestAGoalIsTracedToWhoLostTheBall(t *testing.T) {
	kickOff := Event{Tick: 1, Type: KickOffEvent}
	theirKick := Event{Tick: 5, Type: KickEvent, Side: Away, Player: 2, Pos: Vec3{X: 45, Y: 9}}
	tackle := Event{Tick: 7, Type: TackleEvent, Side: Home, Player: 1, From: 3}
	attack := []Event{{Tick: 8, Type: KickEvent, Pos: Vec3{X: 40, Y: 1}}, {Tick: 9, Type: ControlEvent}, {Tick: 12,
		Type: KickEvent, Pos: Vec3{X: 50, Y: 18}}}
	for want, events := range map[Cause][]Event{
		{LostAtKickOff, NoPlayer, 1, 12, Vec{50, 18}, ""}: slices.Concat([]Event{theirKick, kickOff}, attack),
		{LostToInterception, 2, 5, 12, Vec{50, 18},
			""}: slices.Concat([]Event{kickOff, theirKick, {Type: ControlEvent}}, attack),
		{LostToTackle, 3, 7, 12, Vec{50, 18}, ""}: slices.Concat([]Event{kickOff, theirKick, tackle}, attack),
		{LostToOwnGoal, 2, 5, 5, Vec{45, 9}, ""}:  {kickOff, theirKick},
	} {
		if got := CauseOf(append(events, Event{Tick: 20, Type: GoalEvent, Side: Home})); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

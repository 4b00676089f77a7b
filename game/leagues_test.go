package game

import (
	"fmt"
	"math"
	"slices"
	"testing"
)

// steadySilver has no aim error, so that a scene comes out the same whatever the seed.
var steadySilver = Silver.with("steady", func(l *League) {
	air := *l.Air
	air.Aim, l.Air = Aim{}, &air
})

func TestAFirstTouchIsContestedOnlyFromBronzeUpAndMoreInTheAir(t *testing.T) {
	for _, c := range []struct {
		league     *League
		lift, want float64
	}{{&Wood, 0, 0}, {&Bronze, 0, 0.2}, {&steadySilver, 0, 0.2}, {&steadySilver, 7, 0.4}} {
		const trials = 1000
		lost := 0
		for seed := range trials {
			r := sceneIn(c.league, fmt.Sprint(seed), map[PlayerID]Vec{
				{Home, 1}: {20, 20}, {Home, 2}: {24, 20}, {Away, 2}: {25.5, 20},
			})
			for r.Step([2]Orders{{1: {Action: Kick, Target: Vec{30, 20}, Power: 50, Lift: c.lift}}}); r.owner == nil; {
				r.Step([2]Orders{})
			}
			if r.owner.id.Side == Away {
				lost += r.stats[Home].FirstTouchesLost
			}
		}
		if got := float64(lost) / trials; math.Abs(got-c.want) > 0.04 {
			t.Errorf("%s, lift %v: %v of first touches were lost, want %v", c.league.Name, c.lift, got, c.want)
		}
	}
}

func TestKicksAndStatisticsUnderstandTheAir(t *testing.T) {
	keeper := map[PlayerID]Vec{{Away, 0}: {58, 20}}
	for name, c := range map[string]struct {
		from        Vec
		power, lift float64
		others      map[PlayerID]Vec
		outcome     Outcome
		home        Stats
		saves       int
	}{
		"over the bar":         {Vec{52, 20}, 100, 16, nil, Over, Stats{Passes: 1, OverTheBar: 1}, 0},
		"under it":             {Vec{52, 20}, 100, 6, nil, Scored, Stats{Shots: 1}, 0},
		"a lob that is caught": {Vec{41.4, 20}, 100, 16, keeper, Saved, Stats{Shots: 1}, 1},
		"a keeper off its line": {
			Vec{41.4, 20}, 100, 16, map[PlayerID]Vec{{Away, 0}: {51, 20}}, Scored, Stats{Shots: 1}, 0,
		},
		"a cross that is caught": {Vec{48, 20}, 38, 12, keeper, Saved, Stats{Passes: 1}, 1},
		"a block": {
			Vec{40, 20}, 100, 0, map[PlayerID]Vec{{Away, 3}: {55, 20}}, Blocked, Stats{Shots: 1}, 0,
		},
		"a chip to a mate": {Vec{20, 20}, 80, 12, map[PlayerID]Vec{{Away, 3}: {26, 20}, {Home, 2}: {35, 20}},
			Completed, Stats{Passes: 1, PassesCompleted: 1}, 0},
		"kicked ahead": {Vec{20, 20}, 3, 0, nil, Collected, Stats{Passes: 1, KickedAhead: 1}, 0},
	} {
		places := map[PlayerID]Vec{{Home, 1}: c.from}
		for id, spot := range c.others {
			places[id] = spot
		}
		r := sceneIn(&steadySilver, "air", places)
		r.Step([2]Orders{{1: {Action: Kick, Target: Vec{60, 20}, Power: c.power, Lift: c.lift}}})
		for !r.Over() {
			r.Step([2]Orders{})
		}
		stats := r.Result().Stats
		stats[Home].Possession = 0
		kicks := steadySilver.Kicks(r.events, Vec{})
		if len(kicks) != 1 || kicks[0].Outcome != c.outcome || stats[Home] != c.home || stats[Away].Saves != c.saves {
			t.Errorf("%s: %+v, with %+v", name, kicks, stats)
		}
	}
}

func TestSpeedAndLiftAreReadOnlyInALeagueThatHasThem(t *testing.T) {
	move := func(speed float64) Entry { return Entry{Player: 1, Move: Target{Present: true, Speed: Some(speed)}} }
	kick := func(lift float64) Entry {
		return Entry{Player: 1, Kick: Target{Present: true, Power: Some(9.0), Lift: Some(lift)}}
	}
	for _, c := range []struct {
		league *League
		entry  Entry
		want   Order
		slips  []Slip
	}{
		{&Wood, move(math.NaN()), Order{Action: Move}, []Slip{SlipSpeedIgnored}},
		{&Bronze, move(0), Order{Action: Move, Speed: Some(0.0)}, nil},
		{&Bronze, move(7), Order{Action: Move, Speed: Some(6.0)}, []Slip{SlipSpeedClamped}},
		{&Bronze, move(math.Inf(1)), Order{}, []Slip{SlipBadSpeed}},
		{&Bronze, Entry{Player: 1, Move: Target{Present: true}, Misplaced: true}, Order{Action: Move}, []Slip{SlipMisplaced}},
		{&Bronze, kick(math.NaN()), Order{Action: Kick, Power: 9}, []Slip{SlipLiftIgnored}},
		{&Silver, kick(5), Order{Action: Kick, Power: 9, Lift: 5}, nil},
		{&Silver, kick(-1), Order{Action: Kick, Power: 9}, []Slip{SlipLiftClamped}},
		{&Silver, kick(math.NaN()), Order{}, []Slip{SlipBadLift}},
	} {
		r := sceneIn(c.league, "orders", nil)
		got := r.ReadOrders(Home, &Reply{OrdersObject, 1, []Entry{c.entry}})[1]
		if got != c.want || !slices.EqualFunc(r.Warnings(Home), c.slips, func(w Warning, slip Slip) bool {
			return w.Slip == slip
		}) {
			t.Errorf("%s, %+v: %+v, with %v", c.league.Name, c.entry, got, r.Warnings(Home))
		}
	}
}

func TestAGoalsCauseNamesAFirstTouchACatchALobAndACross(t *testing.T) {
	kick := func(tick int, side Side, lift float64) Event {
		return Event{Tick: tick, Type: KickEvent, Side: side, Player: 2, Vel: Vec3{Z: Some(lift)}}
	}
	for want, events := range map[Cause][]Event{
		{How: LostAtFirstTouch, LostBy: 3, LostAt: 4, ShotAt: 9, Flight: Lob}: {
			kick(1, Away, 0), {Tick: 4, Type: ControlEvent, Side: Away, Player: 3},
			{Tick: 4, Type: TackleEvent, From: 3},
			kick(9, Home, 8),
		},
		{How: LostToCatch, LostBy: 2, LostAt: 1, ShotAt: 9, Flight: Cross}: {
			kick(1, Away, 0), {Tick: 4, Type: ControlEvent, Caught: Some(true)}, kick(5, Home, 12), {Tick: 8,
				Type: ControlEvent}, kick(9, Home, 0),
		},
		{How: LostToInterception, LostBy: 2, LostAt: 1, ShotAt: 9}: {kick(1, Away, 12), {Tick: 4, Type: ControlEvent},
			kick(9, Home, 0)},
	} {
		if got := CauseOf(append(events, Event{Tick: 20, Type: GoalEvent})); got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

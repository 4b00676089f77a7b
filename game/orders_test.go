package game

import (
	"math"
	"slices"
	"testing"
)

func TestASlipCostsAtMostItsOwnOrderAndIsReported(t *testing.T) {
	to := func(x, y float64) Target { return Target{Present: true, X: x, Y: y} }
	shot := func(power float64) Target { return Target{Present: true, X: 60, Y: 20, Power: Some(power)} }
	object := func(entries ...Entry) Reply { return Reply{OrdersObject, len(entries), entries} }
	run, kick := Order{Action: Move, Target: Vec{5, 6}}, Order{Action: Kick, Target: Vec{60, 20}, Power: 100}
	good := Entry{Player: 2, Move: to(5, 6)}

	// Player 1 has the ball.
	for name, c := range map[string]struct {
		reply    Reply
		want     Orders
		warnings []Warning
	}{
		"clean":      {object(good, Entry{Player: 1, Kick: shot(100)}), Orders{1: kick, 2: run}, nil},
		"empty":      {object(), Orders{}, nil},
		"nothing":    {Reply{}, Orders{}, []Warning{{SlipNoOrders, 1, 0, NoPlayer}}},
		"bare array": {Reply{BareArray, 1, []Entry{good}}, Orders{2: run}, []Warning{{SlipBareArray, 1, 0, NoPlayer}}},
		"too many": {
			Reply{OrdersObject, 33, []Entry{good}}, Orders{2: run}, []Warning{{SlipTooMany, 1, 0, NoPlayer}},
		},
		"string player": {object(Entry{Player: 2, PlayerIsString: true, Move: to(5, 6)}), Orders{2: run},
			[]Warning{{SlipPlayerString, 1, 0, 2}}},
		"bad players": {
			object(Entry{Player: 5}, Entry{Player: -1}, Entry{Player: 1.5}, Entry{Player: math.NaN()},
				Entry{Player: math.Inf(1)}, good),
			Orders{2: run}, []Warning{{SlipBadPlayer, 5, 0, NoPlayer}},
		},
		"both": {
			object(Entry{Player: 1, Move: to(5, 6), Kick: shot(100)},
				Entry{Player: 2, Move: to(5, 6), Kick: shot(100)}),
			Orders{1: kick, 2: run}, []Warning{{SlipMoveAndKick, 2, 0, 1}},
		},
		"neither":  {object(good, Entry{Player: 2}), Orders{2: run}, []Warning{{SlipNoAction, 1, 0, 2}}},
		"no power": {object(Entry{Player: 1, Kick: to(60, 20)}), Orders{1: kick}, []Warning{{SlipNoPower, 1, 0, 1}}},
		"NaN after good": {object(good, Entry{Player: 2, Move: to(math.NaN(), 1)}), Orders{2: run},
			[]Warning{{SlipNotFinite, 1, 0, 2}}},
		"infinite power": {
			object(Entry{Player: 1, Kick: shot(math.Inf(1))}), Orders{}, []Warning{{SlipNotFinite, 1, 0, 1}},
		},
		"the last counts": {object(Entry{Player: 2, Kick: shot(100)}, good), Orders{2: run},
			[]Warning{{SlipDuplicate, 1, 0, 2}}},
		"clamped": {
			object(Entry{Player: 1, Kick: shot(150)}, Entry{Player: 3, Move: to(-1e9, 1e9)}),
			Orders{1: kick, 3: {Action: Move, Target: Vec{-1e6, 1e6}}}, []Warning{{SlipClamped, 2, 0, 1}},
		},
		"no ball to kick": {object(Entry{Player: 3, Kick: shot(100)}), Orders{3: kick},
			[]Warning{{SlipKickWithoutBall, 1, 0, 3}}},
	} {
		r := scene(nil)
		got := r.ReadOrders(Home, &c.reply)
		if got != c.want || !slices.Equal(r.Warnings(Home), c.warnings) || r.Warnings(Away) != nil {
			t.Errorf("%s: orders %v, warnings %v", name, got, r.Warnings(Home))
		}
	}
}

func TestAWarningKeepsItsFirstTickAndCountsTheRest(t *testing.T) {
	r := scene(nil)
	for r.Tick() < 10 {
		if r.Tick() >= 4 {
			r.ReadOrders(Away, &Reply{})
		}
		r.Step([2]Orders{})
	}
	if got := r.Warnings(Away); !slices.Equal(got, []Warning{{SlipNoOrders, 6, 4, NoPlayer}}) {
		t.Errorf("got %v", got)
	}
}

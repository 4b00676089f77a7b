package game

import (
	"slices"
	"testing"
)

func TestHighlightsAreTheGoalsAndBestChancesWithTheirBuildUp(t *testing.T) {
	// attempt is a hard kick by home at the middle of the goal from x, which an away player takes five ticks later.
	attempt := func(tick int, x float64, taker int) []Event {
		return []Event{
			{Tick: tick, Type: KickEvent, Side: Home, Player: 4, Pos: Vec3{X: x, Y: 20}, Vel: Vec3{X: 20}},
			{Tick: tick + 5, Type: ControlEvent, Side: Away, Player: taker},
		}
	}
	goal := func(tick int) []Event {
		return []Event{{Tick: tick, Type: GoalEvent, Side: Away}, {Tick: tick + 1, Type: KickOffEvent, Side: Home}}
	}
	for name, test := range map[string]struct {
		events []Event
		want   []Highlight
	}{
		"nothing happens": {nil, []Highlight{}},
		"a build-up starts at its kick-off": {slices.Concat(goal(30), goal(60), goal(400)),
			[]Highlight{{0, 30}, {31, 60}, {350, 400}}},
		"a chance leads into a goal":    {slices.Concat(attempt(100, 50, Keeper), goal(160)), []Highlight{{50, 160}}},
		"a long shot is no chance":      {attempt(100, 33, Keeper), []Highlight{}},
		"the whistle ends a chance":     {attempt(890, 50, 1), []Highlight{{840, 899}}},
		"a forfeit explains the result": {[]Event{{Tick: 500, Type: ForfeitEvent}}, []Highlight{{450, 512}}},
		"many goals leave room for the nearest block and a save": {
			slices.Concat(goal(10), goal(20), goal(30), goal(40), attempt(200, 48, 1), attempt(400, 54, 1),
				attempt(600, 44, Keeper), attempt(800, 38, Keeper)),
			[]Highlight{{0, 10}, {11, 20}, {21, 30}, {31, 40}, {350, 417}, {550, 617}},
		},
	} {
		events := slices.Concat([]Event{{Type: KickOffEvent}}, test.events, []Event{{Tick: Ticks, Type: EndEvent}})
		if got := Lowest().Highlights(events, Lowest().Kicks(events, Vec{})); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %v, want %v", name, got, test.want)
		}
	}
}

package guide

import (
	"math"
	"strconv"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/locale"
)

var silver = newFacts(locale.English, "", &game.Silver)

// steady is silver without aim error. With hands, away's player 0 is in its box wherever it stands.
func steady(hands bool) game.League {
	league, air := game.Silver, *game.Silver.Air
	if air.Aim, air.Box = (game.Aim{}), (game.Box{}); hands {
		air.Box = game.Box{Depth: 60, Y: [2]float64{0, 200}}
	}
	league.Air = &air
	return league
}

func lifted(lift float64) [2]game.Orders {
	orders := order(game.Kick, 200, silver.MaxPower)
	orders[game.Home][0].Lift = lift
	return orders
}

func TestALobFliesAsTheTableSays(t *testing.T) {
	for _, lob := range silver.Lobs() {
		m, top, terms := arrangeIn(t, steady(false), "lob", -10), 0.0, silver.HeightTerms()
		for n := 1; n <= lob.Lands; n++ {
			m.Step(lifted(lob.Lift))
			z := m.View(game.Home).Ball.Pos.Z.Value
			want := terms[0]*lob.Lift*float64(n) - terms[1]*float64(n*n)
			if math.Abs(z-want) > 1e-9 || (z == 0) != (n == lob.Lands) {
				t.Fatalf("lift %v, tick %d: %v high, and the formula gives %v", lob.Lift, n, z, want)
			}
			top = max(top, z)
		}
		if carry := m.View(game.Home).Ball.Pos.Y - 100; math.Abs(top-lob.Top) > 1e-9 || math.Abs(carry-lob.Carry) > 1e-9 {
			t.Errorf("it rose to %v and landed at %v; the table has %+v", top, carry, lob)
		}
	}
}

func TestALobClearsWhomTheTableSaysAndLittleMore(t *testing.T) {
	for _, lob := range silver.Lobs() {
		for hands, cleared := range map[bool]*span{false: lob.Defender, true: lob.Keeper} {
			taken := func(gap float64) bool {
				m := arrangeIn(t, steady(hands), "over", gap)
				for range lob.Lands {
					m.Step(lifted(lob.Lift))
				}
				return m.View(game.Home).Owner.Side == game.Away
			}
			if cleared == nil {
				if !taken(silver.Rolled(lob.Lands / 2)) {
					t.Errorf("lift %v clears a keeper at its top", lob.Lift)
				}
				continue
			}
			for gap := cleared.From; gap <= cleared.To; gap += (cleared.To - cleared.From) / 8 {
				if taken(gap) {
					t.Errorf("lift %v, hands %v: taken at %v, within %v", lob.Lift, hands, gap, cleared)
				}
			}
			if !taken(cleared.To+1) || cleared.From > 0 && !taken(cleared.From-1) {
				t.Errorf("lift %v, hands %v: it also clears a unit outside %v", lob.Lift, hands, cleared)
			}
		}
	}
}

func TestAKickStraysAsFarAsTheGuideSays(t *testing.T) {
	for _, c := range []struct {
		lift, gap float64
		pressed   bool
	}{{0, -10, false}, {0, -1, true}, {silver.Air.MaxLift, -10, false}} {
		worst := 0.0
		for seed := range 100 {
			m := arrangeIn(t, game.Silver, strconv.Itoa(seed), c.gap)
			m.Step(lifted(c.lift))
			vel := m.View(game.Home).Ball.Vel
			worst = max(worst, 20*math.Abs(vel.X/vel.Y))
		}
		if want := silver.Miss(20, c.lift, c.pressed); worst > want || worst < 0.9*want {
			t.Errorf("%+v: the worst of 100 kicks strays %v, and the guide says %v", c, worst, want)
		}
	}
}

func TestASprintLastsAndIsWonBackAsTheGuideSays(t *testing.T) {
	m := arrangeIn(t, game.Silver, "sprint", -10)
	seconds := func(orders [2]game.Orders, until func(stamina float64) bool) float64 {
		from := m.Tick()
		for !m.Over() && !until(m.View(game.Home).Me[0].Stamina.Value) {
			m.Step(orders)
		}
		return float64(m.Tick()-from) * silver.DT
	}
	sprint := order(game.Move, 200, 0)
	sprint[game.Home][0].Speed = game.Some(silver.Legs.SprintSpeed)
	spent := seconds(sprint, func(stamina float64) bool { return stamina < 1e-6 })
	rested := seconds([2]game.Orders{}, func(stamina float64) bool { return stamina == silver.Legs.Stamina })
	const turning = 0.8 // speeding up or slowing down
	if spent < silver.SprintSeconds() || spent > silver.SprintSeconds()+turning || rested < silver.RestSeconds() ||
		rested > silver.RestSeconds()+turning {
		t.Errorf("the sprint lasted %v s, and resting took %v s", spent, rested)
	}
}

func TestAHardKickGoesThroughAnOpponentJustWithinTheClearance(t *testing.T) {
	for margin, want := range map[float64]game.Side{-0.005: game.Nobody, 0.005: game.Away} {
		m := arrangeIn(t, steady(false), "clear", silver.Clearance()+margin)
		for range 5 {
			m.Step(lifted(0))
		}
		if got := m.View(game.Home).Owner.Side; got != want {
			t.Errorf("at the clearance %+v, the ball is with %q", margin, got)
		}
	}
}

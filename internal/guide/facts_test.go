package guide

import (
	"math"
	"strconv"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/locale"
)

var quoted = newFacts(locale.English, "", &game.Wood)

// arrange starts a match on a very wide pitch, with home's player 0 on the ball, away's player 0 standing gap above
// it, and everyone else out of the way.
func arrange(t *testing.T, seed string, gap float64) *game.Referee {
	return arrangeIn(t, game.Wood, seed, gap)
}

func arrangeIn(t *testing.T, rules game.League, seed string, gap float64) *game.Referee {
	t.Helper()
	league := rules
	league.Width, league.Jitter, league.Formation = 200, 0, [game.Squad]game.Vec{{X: 30, Y: 100}}
	league.TackleChance, league.FirstTouch = 0, 0
	m := game.NewReferee(&league, seed)
	var orders [2]game.Orders
	orders[game.Away][0] = game.Order{Action: game.Move, Target: game.Vec{X: 30, Y: 100 + gap}}
	for range 300 {
		m.Step(orders)
	}
	if m.View(game.Home).Owner.Side != game.Home {
		return arrangeIn(t, rules, seed+"+", gap) // the two drew lots for the ball
	}
	league.TackleChance, league.FirstTouch = rules.TackleChance, rules.FirstTouch
	return m
}

func order(action game.Action, y, power float64) (orders [2]game.Orders) {
	orders[game.Home][0] = game.Order{Action: action, Target: game.Vec{X: 30, Y: y}, Power: power}
	return orders
}

func TestTheBallRollsAsTheGuideSays(t *testing.T) {
	m := arrange(t, "roll", -10)
	for tick := 1; tick <= 200; tick++ {
		m.Step(order(game.Kick, 200, quoted.MaxPower))
		ball := m.View(game.Home).Ball
		rolled := ball.Pos.Y - 100
		if math.Abs(rolled-quoted.Rolled(tick)) > 1e-9 ||
			math.Abs(quoted.PowerPerSpeed()*(ball.Vel.Y+quoted.BallFriction*rolled)-quoted.MaxPower) > 1e-9 {
			t.Fatalf("after %d ticks it has rolled %v at speed %v; the guide says %v",
				tick, rolled, ball.Vel.Y, quoted.Rolled(tick))
		}
	}
	if rolled := m.View(game.Home).Ball.Pos.Y - 100; math.Abs(rolled-quoted.Range()) > 0.001 {
		t.Errorf("it stopped after %v, not %v", rolled, quoted.Range())
	}
}

func TestAKickGoesThroughAnOpponentJustWithinTheClearance(t *testing.T) {
	for margin, want := range map[float64]game.Side{-0.005: game.Nobody, 0.005: game.Away} {
		m := arrange(t, "clear", quoted.Clearance()+margin)
		for range 5 {
			m.Step(order(game.Kick, 200, quoted.MaxPower))
		}
		if got := m.View(game.Home).Owner.Side; got != want {
			t.Errorf("at the clearance %+v, the ball is with %q", margin, got)
		}
	}
}

func TestASecondUnderPressureIsAsRiskyAsTheGuideSays(t *testing.T) {
	const trials = 1500
	lost := 0.0
	for seed := range trials {
		m := arrange(t, strconv.Itoa(seed), 1)
		for range int(math.Round(1 / quoted.DT)) {
			m.Step([2]game.Orders{})
		}
		if m.View(game.Home).Owner.Side == game.Away {
			lost++
		}
	}
	if math.Abs(lost/trials-quoted.RiskPerSecond()) > 0.03 {
		t.Errorf("lost %v of the time, not %v", lost/trials, quoted.RiskPerSecond())
	}
}

func TestTheQuotedLeadIsTheLeastThatGivesFullSpeed(t *testing.T) {
	for lead, want := range map[float64]bool{quoted.FullSpeedLead(): true, quoted.FullSpeedLead() - 0.01: false} {
		m := arrange(t, "run", -10)
		for range 20 {
			m.Step(order(game.Move, m.View(game.Home).Me[0].Pos.Y+lead, 0))
		}
		if speed := m.View(game.Home).Me[0].Vel.Y; (speed > quoted.MaxSpeed-1e-9) != want {
			t.Errorf("aiming %v ahead gives the speed %v", lead, speed)
		}
	}
}

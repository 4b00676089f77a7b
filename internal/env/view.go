package env

import (
	"fmt"
	"strconv"

	"github.com/football-code-arena/arena/game"
)

// appendView writes what json.Marshal would of apitypes.NewView, which takes longer than all the rest of a step.
func appendView(to []byte, league *game.League, view *game.View) []byte {
	to = fmt.Appendf(to, `{"tick":%d,"ticksTotal":%d,"dt":%v,"side":"%s","score":{"me":%d,"opp":%d},`+
		`"field":{"length":%v,"width":%v,"goalY":[%v,%v]},"rules":{"league":"%s","squad":%d}`,
		view.Tick, game.Ticks, league.TickSeconds, view.Side, view.MyGoals, view.OppGoals,
		league.Length, league.Width, league.GoalY[0], league.GoalY[1], league.Name, game.Squad)
	to = appendTeam(append(to, `,"me":`...), &view.Me)
	to = appendTeam(append(to, `,"opp":`...), &view.Opp)
	to = appendBody(append(to, `,"ball":`...), view.Ball.Pos, view.Ball.Vel)
	switch view.Owner.Side {
	case game.Nobody:
		return append(to, `,"owner":null}}`...)
	case view.Side:
		return fmt.Appendf(to, `,"owner":{"side":"me","player":%d}}}`, view.Owner.Player)
	default:
		return fmt.Appendf(to, `,"owner":{"side":"opp","player":%d}}}`, view.Owner.Player)
	}
}

func appendTeam(to []byte, team *[game.Squad]game.Player) []byte {
	to = append(to, `{"players":[`...)
	for _, p := range team {
		to = appendBody(to, game.Vec3{X: p.Pos.X, Y: p.Pos.Y}, game.Vec3{X: p.Vel.X, Y: p.Vel.Y})
		if p.Stamina.Present {
			to = appendNumber(to, `,"stamina":`, p.Stamina.Value)
		}
		to = append(to, "},"...)
	}
	return append(to[:len(to)-1], "]}"...)
}

// appendBody leaves its object open.
func appendBody(to []byte, pos, vel game.Vec3) []byte {
	return appendVec(append(appendVec(append(to, `{"pos":`...), pos), `,"vel":`...), vel)
}

func appendVec(to []byte, v game.Vec3) []byte {
	if to = appendNumber(appendNumber(to, `{"x":`, v.X), `,"y":`, v.Y); v.Z.Present {
		to = appendNumber(to, `,"z":`, v.Z.Value)
	}
	return append(to, '}')
}

func appendNumber(to []byte, key string, f float64) []byte {
	return strconv.AppendFloat(append(to, key...), f, 'g', -1, 64)
}

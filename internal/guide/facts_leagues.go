package guide

import (
	"math"

	"github.com/football-code-arena/arena/internal/apitypes"
)

// Reach is how near a player must be to take a loose ball of this speed.
func (f facts) Reach(speed float64) float64 {
	if f.Legs == nil {
		return f.ControlRadius
	}
	return f.ControlRadius - f.Legs.ReachLoss*max(0, speed-f.Legs.EasyBallSpeed)
}

// SprintSeconds is how long full stamina lasts at full sprint, and RestSeconds how long standing takes to restore it.
func (f facts) SprintSeconds() float64 {
	return f.Legs.Stamina / (f.Legs.SprintSpeed - f.MaxSpeed) * f.DT
}
func (f facts) RestSeconds() float64 { return f.Legs.Stamina / (f.MaxSpeed * f.Legs.Recovery) * f.DT }

// SprintLead is FullSpeedLead for a full sprint.
func (f facts) SprintLead() float64 { return f.Legs.SprintSpeed / f.Arrival }

// lob is the first flight of a kick at full power.
type lob struct {
	Lift, Top float64
	Lands     int     // ticks after the kick
	Carry     float64 // how far away it lands
	// Defender and Keeper are where one may stand, straight in line, and have it pass overhead.
	Defender, Keeper *span
}

// span is a range of distances, rounded inward to 0.1.
type span struct{ From, To float64 }

// Height is how high a ball is so many ticks after a kick, until it first lands.
func (f facts) Height(lift float64, ticks int) float64 {
	seconds := float64(ticks) * f.DT
	return lift*seconds - f.Air.Gravity/2*seconds*seconds
}

// HeightTerms are a and b in the height after n ticks: a × lift × n − b × n².
func (f facts) HeightTerms() [2]float64 {
	return [2]float64{f.DT, math.Round(100*f.Air.Gravity/2*f.DT*f.DT) / 100}
}

// Lobs are the rows of the guide's table.
func (f facts) Lobs() []lob {
	return apitypes.List([]float64{f.Air.MaxLift - 6, f.Air.MaxLift - 4, f.Air.MaxLift}, func(lift float64) lob {
		lands := int(math.Round(2 * lift / f.Air.Gravity / f.DT))
		return lob{
			Lift: lift, Top: f.Height(lift, lands/2), Lands: lands, Carry: f.Rolled(lands),
			Defender: f.cleared(lift, lands, f.Air.Head), Keeper: f.cleared(lift, lands, f.Air.Hands),
		}
	})
}

// cleared is nil if the ball never gets above the height. It is cautious: a ball exactly at the height counts as in
// reach, and the player is given its whole ControlRadius.
func (f facts) cleared(lift float64, lands int, height float64) *span {
	for first := 1; first <= lands/2; first++ {
		if f.Height(lift, first) <= height+1e-9 {
			continue
		}
		s := &span{To: math.Floor(10*(f.Rolled(lands-first+1)-f.ControlRadius)) / 10}
		if first > 2 { // nobody takes a ball in the tick that it is kicked
			s.From = math.Ceil(10*(f.Rolled(first-1)+f.ControlRadius)) / 10
		}
		return s
	}
	return nil
}

// Miss is how far to either side a kick may stray over a distance.
func (f facts) Miss(distance, lift float64, pressed bool) float64 {
	spread := f.Air.Aim.Power + f.Air.Aim.Lift*lift/f.Air.MaxLift
	if pressed {
		spread += f.Air.Aim.Pressed
	}
	return spread * distance
}

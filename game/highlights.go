package game

import (
	"cmp"
	"math"
	"slices"
)

// Highlight is a stretch of a match that is worth watching, from one tick to another, both included.
type Highlight struct {
	From int `json:"from"`
	To   int `json:"to"`
}

// In ticks: what is shown before a moment, and after one that is not a goal.
const buildUp, aftermath = 50, 12

const (
	// A match shows chances until it has usualMoments with its goals, and at least fewestChances if it had them.
	usualMoments, fewestChances = 6, 2
	// longestChance is how far from the goal a kick can still be one.
	longestChance = 25
	// saveWorth makes a shot that the keeper had to save rank with a blocked one from this much nearer.
	saveWorth = 8
)

// Highlights chooses a match's goals, forfeits and best chances, each with its build-up. They are in order and do not
// overlap, and none runs on through a kick-off. kicks are the match's Kicks.
func (l *League) Highlights(events []Event, kicks []KickResult) []Highlight {
	var stretches []Highlight
	goals := 0
	for _, e := range events {
		switch e.Type {
		case GoalEvent:
			stretches = append(stretches, inPassage(events, e.Tick, e.Tick))
			goals++
		case ForfeitEvent:
			stretches = append(stretches, inPassage(events, e.Tick, e.Tick+aftermath))
		}
	}
	wanted := max(usualMoments-goals, fewestChances)
	for _, kick := range l.chances(events, kicks) {
		shown := slices.ContainsFunc(stretches, func(h Highlight) bool {
			return h.From <= kick.Tick && kick.EndTick <= h.To
		})
		if !shown && wanted > 0 {
			stretches = append(stretches, inPassage(events, kick.Tick, min(kick.EndTick, kick.Tick+buildUp)+aftermath))
			wanted--
		}
	}

	slices.SortFunc(stretches, func(a, b Highlight) int { return a.From - b.From })
	joined := []Highlight{}
	for _, next := range stretches {
		if last := len(joined) - 1; last >= 0 && next.From <= joined[last].To {
			joined[last].To = max(joined[last].To, next.To)
		} else {
			joined = append(joined, next)
		}
	}
	return joined
}

// chances returns the attempts at goal that failed, best first.
func (l *League) chances(events []Event, kicks []KickResult) []KickResult {
	distances := map[int]float64{}
	for _, e := range events {
		if e.Type == KickEvent {
			distances[e.Tick] = math.Hypot(l.halfLength()*(1+e.Side.sign())-e.Pos.X, l.Width/2-e.Pos.Y)
		}
	}
	missed := slices.DeleteFunc(slices.Clone(kicks), func(k KickResult) bool {
		return k.Outcome == Scored || !k.Shot && k.Outcome != Over || distances[k.Tick] > longestChance
	})
	difficulty := func(k KickResult) float64 {
		if k.Outcome == Saved {
			return distances[k.Tick] - saveWorth
		}
		return distances[k.Tick]
	}
	slices.SortStableFunc(missed, func(a, b KickResult) int { return cmp.Compare(difficulty(a), difficulty(b)) })
	return missed
}

// inPassage is the stretch from a moment's build-up to a later tick, cut to the passage of play that holds the moment.
func inPassage(events []Event, moment, until int) Highlight {
	h := Highlight{max(moment-buildUp, events[0].Tick), until}
	for _, e := range events {
		switch {
		case e.Type == KickOffEvent && e.Tick <= moment:
			h.From = max(h.From, e.Tick)
		case e.Type == KickOffEvent, e.Type == EndEvent:
			h.To = min(h.To, e.Tick-1)
		}
	}
	return h
}

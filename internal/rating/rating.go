// Package rating holds the arena's statistics: ladder ratings, the choice of the next ladder pairs, and the
// comparison of two bots. It is pure, and docs/ratings.md gives the methods and their measured behaviour.
package rating

import "math"

// Estimate is what is known of a player's strength, in Elo. Uncertainty is one standard deviation.
type Estimate struct{ Rating, Uncertainty float64 }

// Newcomer is the prior of a team's version. It is wide because every version shares it: a narrow one would drag a
// whole ladder of strong or weak teams towards its middle, against the bosses.
var Newcomer = Estimate{Rating: 1500, Uncertainty: 1000}

// Caution is how many standard deviations a team's rating is marked down by when it is ranked.
const Caution = 2

// Cautious returns the number that a team ranks by, so that a lucky start does not top the table.
func (e Estimate) Cautious() float64 { return e.Rating - Caution*e.Uncertainty }

// eloPerLogit converts natural log-odds to Elo, on which 400 points are odds of ten to one.
const eloPerLogit = 400 / math.Ln10

// expectedScore is the share of the points that a player takes when it is ahead by lead, in log-odds.
func expectedScore(lead float64) float64 { return 1 / (1 + math.Exp(-lead)) }

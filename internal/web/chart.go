package web

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/rating"
)

// ratingChart is a team's ratings in order, at even steps: play comes in bursts, which a time axis would crush.
// Every position is a percentage from the top left, so that the drawing stretches and its text does not.
type ratingChart struct {
	Runs          []chartRun
	Grid, Bosses  []chartLevel
	First, Latest apitypes.RatingPoint
	LatestY       float64
}

// chartRun is a stretch of one version.
type chartRun struct {
	Version    int
	X          float64
	Labelled   bool
	Line, Band string // SVG points
}

type chartLevel struct {
	Label string
	Y     float64
}

// The room that a label needs on a phone, in percent.
const chartLabelWidth, chartLabelHeight = 9, 7

// newRatingChart returns nil if there is nothing to draw.
func newRatingChart(history []apitypes.RatingPoint, in *game.League, lang locale.Lang) *ratingChart {
	if len(history) == 0 {
		return nil
	}
	scale, step := chartScale(history)
	y := func(rating int) float64 { return scale.at(scale.high + scale.low - rating) }
	chart := &ratingChart{First: history[0], Latest: history[len(history)-1]}
	chart.LatestY = y(chart.Latest.Rating)
	for level := scale.low; level <= scale.high; level += step {
		chart.Grid = append(chart.Grid, chartLevel{strconv.Itoa(level), y(level)})
	}
	below := math.Inf(1)
	for _, boss := range bots.Of(in) {
		if at := y(int(boss.Rating)); at > 2*chartLabelHeight && at <= 100 && below-at >= chartLabelHeight {
			chart.Bosses, below = append(chart.Bosses, chartLevel{boss.Name().In(lang), at}), at
		}
	}

	across := axis{0, 2 * len(history)} // in half steps: a point stands in the middle of its own
	for from, to := 0, 0; from < len(history); from = to {
		for to < len(history) && history[to].Version == history[from].Version {
			to++
		}
		trace := func(deviations int) []string {
			point := func(halfSteps, i int) string {
				return fmt.Sprintf("%g,%g", across.at(halfSteps),
					y(history[i].Rating+deviations*history[i].Uncertainty))
			}
			points := []string{point(2*from, from)}
			for i := from; i < to; i++ {
				points = append(points, point(2*i+1, i))
			}
			return append(points, point(2*to, to-1))
		}
		lower := trace(-rating.Caution)
		slices.Reverse(lower)
		chart.Runs = append(chart.Runs, chartRun{
			Version: history[from].Version, X: across.at(2 * from), Labelled: across.at(2*(to-from)) >= chartLabelWidth,
			Line: strings.Join(trace(0), " "), Band: strings.Join(append(trace(rating.Caution), lower...), " "),
		})
	}
	return chart
}

// chartScale spans round numbers. A new version's wide band may run off it, or the line would be flat.
func chartScale(history []apitypes.RatingPoint) (scale axis, step int) {
	widest := 2 * history[len(history)-1].Uncertainty
	low, high := math.MaxInt, math.MinInt
	for _, p := range history {
		margin := rating.Caution * min(p.Uncertainty, widest)
		low, high = min(low, p.Rating-margin), max(high, p.Rating+margin)
	}
	for step = 50; high-low > 6*step; {
		step *= 2
	}
	steps := func(rating int) float64 { return float64(rating) / float64(step) }
	return axis{step * int(math.Floor(steps(low))), step * int(math.Floor(steps(high)+1))}, step
}

package apitypes

import (
	"cmp"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/problem"
)

// MaxTicks is the most ticks that one request gets back. Each is over a kilobyte, so without a last tick it is
// usualTicks.
const (
	MaxTicks   = 50
	usualTicks = 3
)

// Range reads from and to, within the ticks that a match played. A missing end is taken to make the range usual ticks
// long, as far as the match goes.
func (request RangeRequest) Range(drill *game.Drill, usual int) (from, to int, err error) {
	first, end := drill.Span()
	last := end - 1
	if from = first; request.From != nil {
		from = *request.From
	} else if request.To != nil {
		from = max(first, min(max(*request.To, 0), last)-usual+1)
	}
	if from < 0 || from > last {
		return 0, 0, problem.OutOfRange("from", first, last)
	}
	from = max(from, first)
	if to = from + usual - 1; request.To != nil {
		to = *request.To
	}
	if to = min(to, last); to < from {
		return 0, 0, problem.OutOfRange("to", from, last)
	}
	return from, to, nil
}

// Trace reads which ticks are wanted of a match, with their views: at most so many, however far apart.
func (request TicksRequest) Trace(drill *game.Drill, most int) (trace match.TraceRequest, err error) {
	trace = match.TraceRequest{Step: *cmp.Or(request.Step, new(1)), Views: true}
	if trace.Step < 1 || trace.Step > game.Ticks {
		return trace, problem.OutOfRange("step", 1, game.Ticks)
	}
	if trace.Side, err = ParseSide(request.Side); err != nil {
		return trace, err
	}
	if trace.From, trace.To, err = request.Range(drill, (usualTicks-1)*trace.Step+1); err != nil {
		return trace, err
	}
	if span := trace.To - trace.From; span/trace.Step >= most {
		return trace, problem.New(problem.BadRequest, "agent.too_many_ticks",
			"limit", most, "from", trace.From, "to", trace.From+(most-1)*trace.Step, "step", span/most+1)
	}
	return trace, nil
}

// ParseSide reads "home" or "away", and gives Nobody for neither given.
func ParseSide(name string) (game.Side, error) {
	side := game.ParseSide(name)
	if side == game.Nobody && name != "" {
		return side, problem.New(problem.BadRequest, "agent.bad_side")
	}
	return side, nil
}

// PageSize returns the limit asked for, which is capped and not refused when it is large.
func PageSize(asked *int, usual, most int) (int, error) {
	if asked == nil {
		return usual, nil
	}
	if *asked < 1 {
		return 0, problem.OutOfRange("limit", 1, most)
	}
	return min(*asked, most), nil
}

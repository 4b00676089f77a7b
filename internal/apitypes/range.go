package apitypes

import (
	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/problem"
)

// Range reads from and to. A missing end is taken to make the range usual ticks long, as far as the match goes.
func (request RangeRequest) Range(usual, most int) (from, to int, err error) {
	last := game.Ticks - 1
	if request.From != nil {
		from = *request.From
	} else if request.To != nil {
		from = max(0, min(max(*request.To, 0), last)-usual+1)
	}
	if from < 0 || from > last {
		return 0, 0, problem.OutOfRange("from", 0, last)
	}
	to = from + usual - 1
	if request.To != nil {
		to = *request.To
	}
	if to = min(to, last); to < from {
		return 0, 0, problem.OutOfRange("to", from, min(from+most-1, last))
	}
	if to-from >= most {
		return 0, 0, problem.New(problem.BadRequest, "agent.too_many_ticks", "limit", most, "from", from, "to", from+most-1)
	}
	return from, to, nil
}

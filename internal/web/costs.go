package web

import (
	"math"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/profile"
	"github.com/football-code-arena/arena/internal/script"
)

const hottest = 4 // the editor has a colour for each heat from 0 to this

// costsView is a profile of a test match, beside the code that played it.
type costsView struct {
	Ops              int64
	CPUMs, PeakCPUMs float64
	Functions, Lines []costRow
	DearestTick      int
	DearestOps       int64
	DearestLines     []costRow
	// Bundle says that the rows name the files that the code was made from.
	Bundle bool
	Gutter []gutterCost
}

// costRow is a function, or a line if it has no Name.
type costRow struct {
	Name string
	script.Place
	// EditorLine is where the editor shows the place, or 0.
	EditorLine int
	Ops        int64
	Share      float64
}

// gutterCost is what a line of the editor spent. In a bundle it may stand for several lines of the user's files.
type gutterCost struct {
	Line int            `json:"line"`
	Ops  int64          `json:"ops"`
	Heat int            `json:"heat"`
	From []script.Place `json:"from,omitempty"`
}

// costsOf is nil for a match that was not profiled.
func costsOf(p *match.Profile, code string) *costsView {
	if p == nil {
		return nil
	}
	whole, dearest, lineOf := profile.OfMatch(p), profile.OfDearestTick(p), script.SourceLines(code)
	row := func(name string, at script.Place, ops, of int64) costRow {
		return costRow{name, at, lineOf(at), ops, float64(ops) / float64(of)}
	}
	lines := func(costs profile.Costs) []costRow {
		return apitypes.List(topRows(costs.Lines), func(l profile.LineCost) costRow {
			return row("", l.Place, l.Ops, costs.Ops)
		})
	}
	view := &costsView{
		Ops: whole.Ops, CPUMs: apitypes.Milliseconds(p.CPU), PeakCPUMs: apitypes.Milliseconds(p.PeakCPU),
		Functions: apitypes.List(topRows(whole.Functions), func(f profile.FunctionCost) costRow {
			return row(f.Name, f.Place, f.Ops, whole.Ops)
		}),
		Lines: lines(whole), DearestTick: p.PeakTick, DearestOps: dearest.Ops, DearestLines: lines(dearest),
		Gutter: gutterOf(whole.Lines, lineOf),
	}
	view.Bundle = len(view.Gutter) > 0 && view.Gutter[0].From != nil
	return view
}

func topRows[Row any](rows []Row) []Row { return rows[:min(len(rows), apitypes.UsualProfileRows)] }

func gutterOf(lines []profile.LineCost, lineOf func(script.Place) int) []gutterCost {
	gutter, index, most := []gutterCost{}, map[int]int{}, int64(0)
	for _, cost := range lines {
		line := lineOf(cost.Place)
		if line == 0 {
			continue
		}
		if _, ok := index[line]; !ok {
			index[line], gutter = len(gutter), append(gutter, gutterCost{Line: line})
		}
		entry := &gutter[index[line]]
		entry.Ops += cost.Ops
		if most = max(most, entry.Ops); cost.File != "" {
			entry.From = append(entry.From, cost.Place)
		}
	}
	for i, entry := range gutter {
		// The root keeps middling lines visible beside one that dominates.
		gutter[i].Heat = int(math.Round(hottest * math.Sqrt(float64(entry.Ops)/float64(most))))
	}
	return gutter
}

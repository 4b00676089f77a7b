// Package profile sums up where a bot spent its ops: by function, by line, and as a file for go tool pprof.
package profile

import (
	"cmp"
	"slices"

	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/script"
)

// Costs divides some ops in two ways. Each list is dearest first, and adds up to Ops.
type Costs struct {
	Ops       int64
	Functions []FunctionCost
	Lines     []LineCost
}

// FunctionCost is what a function spent.
type FunctionCost struct {
	match.Function
	Ops       int64 // in its own lines, and the built-ins that they call
	WithCalls int64 // and in the functions that it calls
}

// LineCost is what a line spent itself.
type LineCost struct {
	script.Place
	Ops int64
}

// OfMatch covers the whole match, with the code outside decide.
func OfMatch(p *match.Profile) Costs { return sum(p.Sites, func(s match.Site) int64 { return s.Ops }) }

// OfDearestTick covers the tick with most ops. Loading counts as a tick of its own.
func OfDearestTick(p *match.Profile) Costs {
	return sum(p.Sites, func(s match.Site) int64 { return s.PeakOps })
}

func sum(sites []match.Site, opsOf func(match.Site) int64) Costs {
	var costs Costs
	own, withCalls, lines := map[match.Function]int64{}, map[match.Function]int64{}, map[script.Place]int64{}
	for i, site := range sites {
		ops := opsOf(site)
		if ops == 0 {
			continue
		}
		costs.Ops += ops
		own[site.Function] += ops
		lines[site.Line] += ops
		var counted []match.Function // a recursive function is in the chain many times
		for ; i != match.NoCaller; i = sites[i].Caller {
			if f := sites[i].Function; !slices.Contains(counted, f) {
				counted = append(counted, f)
				withCalls[f] += ops
			}
		}
	}
	for f, ops := range withCalls {
		costs.Functions = append(costs.Functions, FunctionCost{f, own[f], ops})
	}
	for line, ops := range lines {
		costs.Lines = append(costs.Lines, LineCost{line, ops})
	}
	slices.SortFunc(costs.Functions, func(a, b FunctionCost) int {
		return cmp.Or(cmp.Compare(b.Ops, a.Ops), inOrder(a.Place, b.Place), cmp.Compare(a.Name, b.Name))
	})
	slices.SortFunc(costs.Lines, func(a, b LineCost) int {
		return cmp.Or(cmp.Compare(b.Ops, a.Ops), inOrder(a.Place, b.Place))
	})
	return costs
}

func inOrder(a, b script.Place) int {
	return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column))
}

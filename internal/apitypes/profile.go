package apitypes

import (
	"cmp"
	"time"

	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/profile"
)

// The rows in each list of a simulation's OpsProfile.
const (
	UsualProfileRows = 5
	MaxProfileRows   = 2000
)

// OpsProfile is where a bot spent its ops in one match.
type OpsProfile struct {
	Costs
	CPUMs       float64     `json:"cpuMs" jsonschema:"my bot's CPU time in the match, unprofiled"`
	PeakCPUMs   float64     `json:"peakCpuMs" jsonschema:"the most in one tick"`
	DearestTick DearestTick `json:"dearestTick"`
}

// DearestTick is the tick with most ops.
type DearestTick struct {
	Tick int `json:"tick" jsonschema:"the code outside decide counts as a tick 0 of its own"`
	Costs
}

// Costs divides ops by function and by line, dearest first.
type Costs struct {
	Ops       int64          `json:"ops"`
	Functions []FunctionCost `json:"functions"`
	Lines     []LineCost     `json:"lines"`
	Unlisted  *Unlisted      `json:"unlisted,omitempty" jsonschema:"the ops of the rows that were left out"`
}

// Unlisted is what each list of Costs falls short of their total by.
type Unlisted struct {
	Functions int64 `json:"functions"`
	Lines     int64 `json:"lines"`
}

// FunctionCost is what a function spent.
type FunctionCost struct {
	Name string `json:"name"`
	LineCost
	WithCalls int64 `json:"withCalls" jsonschema:"its ops, and those of the functions that it calls"`
}

// LineCost is what a line spent, with the built-ins that it calls.
type LineCost struct {
	File string `json:"file,omitempty" jsonschema:"absent for a bot of one file"`
	Line int    `json:"line"`
	Ops  int64  `json:"ops"`
}

// NewProfile renders a profile with at most so many rows in each list. A bot of one file gets the name file.
func NewProfile(p *match.Profile, rows int, file string) OpsProfile {
	return OpsProfile{
		Costs: newCosts(profile.OfMatch(p), rows, file), CPUMs: Milliseconds(p.CPU), PeakCPUMs: Milliseconds(p.PeakCPU),
		DearestTick: DearestTick{p.PeakTick, newCosts(profile.OfDearestTick(p), rows, file)},
	}
}

func newCosts(all profile.Costs, rows int, file string) Costs {
	out, unlisted := Costs{Ops: all.Ops}, Unlisted{all.Ops, all.Ops}
	out.Functions = List(all.Functions[:min(rows, len(all.Functions))], func(f profile.FunctionCost) FunctionCost {
		unlisted.Functions -= f.Ops
		return FunctionCost{f.Name, LineCost{cmp.Or(f.File, file), f.Line, f.Ops}, f.WithCalls}
	})
	out.Lines = List(all.Lines[:min(rows, len(all.Lines))], func(l profile.LineCost) LineCost {
		unlisted.Lines -= l.Ops
		return LineCost{cmp.Or(l.File, file), l.Line, l.Ops}
	})
	if unlisted != (Unlisted{}) {
		out.Unlisted = &unlisted
	}
	return out
}

// Milliseconds rounds a CPU time to a tenth of one.
func Milliseconds(d time.Duration) float64 { return tenths(d.Seconds() * 1000) }

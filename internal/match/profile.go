package match

import (
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/jsvm"
	"github.com/football-code-arena/arena/internal/script"
)

// Profile is where one bot spent its ops, in the user's own files.
type Profile struct {
	Sites    []Site
	PeakTick int
	// CPU and PeakCPU, the most in one tick, are from the play that was not profiled.
	CPU, PeakCPU time.Duration
	// Overhead is the CPU time of the play that was, for both sides.
	Overhead time.Duration
}

// Site is a line, reached through one chain of calls.
type Site struct {
	Caller   int // an earlier site's index, or NoCaller
	Function Function
	Line     script.Place // without a column
	// Ops were spent on the line itself, in the match and in its dearest tick.
	Ops, PeakOps int64
}

// NoCaller is the Caller of an outermost Site.
const NoCaller = jsvm.NoCaller

// Function is one of a bot's functions, and where it starts.
type Function struct {
	Name string
	script.Place
}

// profile plays a match again to see where a side's ops went. Counting them slows the bot, so the first play is the
// one that is timed, and the second has its timeouts.
func (r *Runner) profile(spec Spec, attempt Attempt, first *Report) *Profile {
	side := *spec.Profile
	profile := &Profile{CPU: first.Bots[side].CPU, PeakCPU: r.timer.peak[side]}
	spec.Trace, spec.Timeouts = nil, new([2]*Forfeit)
	for i, bot := range first.Bots {
		if bot.Forfeit != nil && bot.Forfeit.Reason == game.Timeout {
			spec.Timeouts[i] = bot.Forfeit
		}
	}
	r.vms[side].Profile(true)
	defer r.vms[side].Profile(false)
	second, bots := r.play(spec, attempt)
	profile.Overhead = second.Bots[game.Home].CPU + second.Bots[game.Away].CPU
	if b := bots[side]; b.program != nil {
		profile.Sites, profile.PeakTick = b.userSites(b.vm.Sites()), b.peakTick
	}
	return profile
}

// userSites joins the sites of each line. Code that the user did not write, such as a bundler's helper, counts as
// part of the line that called it.
func (b *bot) userSites(raw []jsvm.Site) []Site {
	places := map[jsvm.Place]script.Place{}
	locate := func(at jsvm.Place) script.Place {
		if _, known := places[at]; !known {
			places[at], _ = b.program.Place(at.Line, at.Column)
		}
		return places[at]
	}
	topLevel := Function{jsvm.TopLevel, b.program.Start()}
	var sites []Site
	index, became := map[Site]int{}, make([]int, len(raw))
	for i, from := range raw {
		site := Site{
			Caller: NoCaller, Function: Function{from.Place.Function, locate(from.Start)}, Line: locate(from.Place),
		}
		if from.Caller != NoCaller {
			site.Caller = became[from.Caller]
		}
		switch site.Line.Column = 0; {
		case site.Line.Line == 0 && site.Caller != NoCaller:
			site = sites[site.Caller]
			site.Ops, site.PeakOps = 0, 0
		case site.Line.Line == 0:
			site.Function, site.Line = topLevel, topLevel.Place
		case site.Function.Name == jsvm.TopLevel || site.Function.Line == 0:
			site.Function = topLevel
		}
		n, known := index[site]
		if !known {
			n, index[site], sites = len(sites), len(sites), append(sites, site)
		}
		became[i] = n
		sites[n].Ops += from.Ops
		sites[n].PeakOps += from.PeakOps
	}
	return sites
}

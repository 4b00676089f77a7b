package jsvm

import q "modernc.org/libquickjs"

// A profiled bot is handed no ops in advance, so every op polls and is put down to where the bot then is. The portion
// that it would have had is counted in the profiler instead, and the limits are checked only when that runs out: at
// the very ops at which they would be otherwise. So the bot cannot tell, and an unprofiled one pays nothing.

const (
	// maxProfileDepth is how many of the innermost calls a site keeps.
	maxProfileDepth = 48
	// maxSites bounds the tree, which recursion can double at each level. Later sites have no caller, and their number
	// is bounded by the size of the source.
	maxSites = 20_000
)

// Site is one place in the code, reached through one chain of calls.
type Site struct {
	Caller int // an earlier site's index, or NoCaller
	// Place is zero for the ops of loading that no line of code is behind.
	Place Place
	Start Place // of its function
	// Ops were spent at the site itself, in the match and in its dearest Turn.
	Ops, PeakOps int64
}

// NoCaller is the Caller of an outermost Site.
const NoCaller = -1

// A spot is a place in the bytecode. All of a bot's is compiled before any is freed, so an address names one function.
type spot struct {
	code   *q.TJSFunctionBytecode
	offset uint32
}

type siteKey struct {
	spot
	caller int
}

type activation struct {
	spot
	frame *q.TJSStackFrame
}

// noJump is the jump of an op that is none.
const noJump = -1

type profiler struct {
	follower
	jump    int   // where in the innermost function the op being counted is, if its frame does not say
	portion int64 // ops until the limits are checked
	counted int64 // the ops of the match that sites have

	sites []Site
	index map[siteKey]int
	// outside gets the ops for which no function is running: the call of decide, and starting a promise's callback.
	outside int

	stack    []activation // scratch, innermost first
	lastPath []siteAt     // outermost first; most of it serves the next op too

	turnOps []int64 // by site
	touched []int   // the sites that have some
	peak    int64
	atPeak  []int
}

type siteAt struct {
	spot
	site int
}

// Profile says whether to profile the bot that is loaded next.
func (vm *VM) Profile(on bool) {
	if vm.profiler = nil; on {
		vm.Load("", 0) // the last bot may have been stopped halfway
		vm.profiler = newProfiler(follower{
			surveys: map[*q.TJSFunctionBytecode]surveyed{}, isJump: map[[pollerDepth]uintptr]bool{},
		})
		vm.findCallPoll()
		vm.profiler = newProfiler(vm.profiler.follower)
	}
}

func newProfiler(f follower) *profiler {
	p := &profiler{follower: f, jump: noJump, index: map[siteKey]int{}}
	p.add(Site{Caller: NoCaller})
	return p
}

// Sites returns where a profiled bot has spent its ops. They add up to those of its Turns.
func (vm *VM) Sites() []Site { return vm.profiler.sites }

func (p *profiler) add(site Site) int {
	p.sites, p.turnOps = append(p.sites, site), append(p.turnOps, 0)
	return len(p.sites) - 1
}

// spendQuietly pays ops if the bot would have had them in hand, unprofiled.
func (vm *VM) spendQuietly(ops int64) bool {
	if vm.profiler == nil || ops > vm.profiler.portion {
		return false
	}
	vm.profiler.portion -= ops
	vm.reserve -= ops
	return true
}

// noteOps puts the ops that were spent since the last note down to where the bot is.
func (vm *VM) noteOps() {
	p := vm.profiler
	if p == nil {
		return
	}
	if p.stack = p.stack[:0]; p.jump == noJump {
		p.frame = nil
	}
	for frame := range vm.frames {
		if code := closureOf(frame.Fcur_func).code; code.Fdebug.Ffilename == vm.atoms.botFile {
			here := activation{spot{code, vm.offsetIn(frame)}, frame}
			if p.jump != noJump {
				here.offset, p.jump = uint32(p.jump), noJump
			}
			if p.stack = append(p.stack, here); len(p.stack) == maxProfileDepth {
				break
			}
		}
		p.jump = noJump
	}
	site := p.outside
	for depth, caller := 0, NoCaller; depth < len(p.stack); depth, caller = depth+1, site {
		here := p.stack[len(p.stack)-1-depth]
		if depth == len(p.lastPath) || p.lastPath[depth].spot != here.spot {
			p.lastPath = append(p.lastPath[:depth], siteAt{here.spot, p.siteOf(here, caller)})
		}
		site = p.lastPath[depth].site
	}
	p.credit(site, vm.opsSoFar())
}

// sourceOffset is a bytecode offset whose line is the jump's. The engine has no line for the jump that repeats a
// loop, and would give the body's last, so that jump takes the line of the loop's head.
func (in *instruction) sourceOffset() uint32 {
	if in.link <= 0 && (in.kind == doJump || in.offset > 0 && (*instruction)(in.plus(-instructionSize)).kind == doNext) {
		return in.target().offset
	}
	return in.offset + uint32(in.length) - 1
}

func (p *profiler) siteOf(here activation, caller int) int {
	site, known := p.index[siteKey{here.spot, caller}]
	switch {
	case known:
	case len(p.sites) >= maxSites && caller != NoCaller:
		return p.siteOf(here, NoCaller)
	default:
		function := here.frame.Fcur_func
		site = p.add(Site{Caller: caller, Place: placeOf(function, here.offset), Start: startOf(function)})
		p.index[siteKey{here.spot, caller}] = site
	}
	return site
}

func (p *profiler) credit(site int, opsSoFar int64) {
	if opsSoFar > p.counted && p.turnOps[site] == 0 {
		p.touched = append(p.touched, site)
	}
	p.turnOps[site] += opsSoFar - p.counted
	p.counted = opsSoFar
}

// endProfiledTurn adds a turn to the totals, and keeps it if it is the dearest yet.
func (vm *VM) endProfiledTurn(turn *Turn) {
	p := vm.profiler
	p.credit(p.outside, vm.spent)
	if turn.Ops > p.peak {
		for _, site := range p.atPeak {
			p.sites[site].PeakOps = 0
		}
		p.peak, p.atPeak = turn.Ops, append(p.atPeak[:0], p.touched...)
		for _, site := range p.atPeak {
			p.sites[site].PeakOps = p.turnOps[site]
		}
	}
	for _, site := range p.touched {
		p.sites[site].Ops += p.turnOps[site]
		p.turnOps[site] = 0
	}
	p.touched = p.touched[:0]
	if p.outside != 0 || turn.Failure != nil {
		return
	}
	decide := vm.decide
	if classOf(decide) == q.EJS_CLASS_BOUND_FUNCTION {
		decide = at[q.TJSBoundFunction](objectOf(decide).Fu.Fopaque).Ffunc_obj
	}
	if hasBytecode(classOf(decide)) {
		p.outside = p.add(Site{Caller: NoCaller, Place: startOf(decide), Start: startOf(decide)})
	}
}

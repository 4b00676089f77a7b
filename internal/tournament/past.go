package tournament

import "sync"

// rememberedTournaments bounds pastRounds at about 50 MB, were they all the largest round-robins.
const rememberedTournaments = 8

// pastRounds remembers the rounds that tournaments have left behind, which never change. A room full of browsers asks
// for a tournament every few seconds, and a round-robin of 200 has 19,900 ties.
type pastRounds struct {
	mutex sync.Mutex
	byID  map[string][]round
}

func (p *pastRounds) of(id string) []round {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	return p.byID[id]
}

func (p *pastRounds) keep(id string, rounds []round) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if _, known := p.byID[id]; p.byID == nil || !known && len(p.byID) == rememberedTournaments {
		p.byID = map[string][]round{}
	}
	p.byID[id] = rounds
}

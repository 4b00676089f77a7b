package bracket

import "slices"

// Tree returns a knockout's bracket as it is drawn, from top to bottom: a column of entrants for each round, and a last
// column for the champion. Places 2i and 2i+1 of a column meet, and the winner takes place i of the next.
// Nobody marks a bye in the first column, and a place not decided yet in the others.
// The last round of played may be unfinished.
func (r Rules) Tree(played [][]Tie) [][]int {
	tree := [][]int{r.draw()}
	for round := range r.Rounds() {
		won := make([]bool, r.Entrants)
		if round < len(played) {
			for _, tie := range played[round] {
				if winner := r.Decide(tie).Winner; winner != Nobody {
					won[winner] = true
				} else if tie.WithdrewA && round+1 < r.Rounds() {
					won[tie.A] = true // both withdrew, and one holds the place so as to concede it to the next opponent
				}
			}
		}
		var next []int
		for two := range slices.Chunk(tree[round], 2) {
			through := Nobody
			for side, entrant := range two {
				if entrant != Nobody && (won[entrant] || round == 0 && two[1-side] == Nobody) {
					through = entrant
				}
			}
			next = append(next, through)
		}
		tree = append(tree, next)
	}
	return tree
}

// draw places the seeds so that, if the higher seed always wins, the best left meets the worst left in every round.
func (r Rules) draw() []int {
	column := []int{0}
	for len(column) < r.Entrants {
		var wider []int
		for _, seed := range column {
			wider = append(wider, seed, 2*len(column)-1-seed)
		}
		column = wider
	}
	for place, seed := range column {
		if seed >= r.Entrants {
			column[place] = Nobody
		}
	}
	return column
}

package web

import (
	"slices"
	"strconv"

	"github.com/football-code-arena/arena/internal/bracket"
)

// A bracket of up to 32 is drawn whole. A larger one is drawn as its last 16, and up to 16 sections that lead there.
const wholeBracketRounds, finalRounds = 5, 4

// tournamentBracket is the part of a knockout that leads to one place.
type tournamentBracket struct {
	Sections []tab
	Columns  []tournamentColumn
	// Winner has taken that place, which is the champion's if Last is set.
	Winner *tournamentEntrant
	Last   bool
}

type tournamentColumn struct {
	Name  string
	First bool // where a missing side is a bye
	Ties  []tournamentTie
}

// bracketSection draws the section asked for, or else the marked team's, or else the one where the play is.
func (c tournamentVisit) bracketSection() (*tournamentBracket, error) {
	tree, rounds := c.t.Tree(c.t.Round), c.t.Rounds
	if rounds <= wholeBracketRounds {
		return c.drawBracket(c.t.Round, 0, rounds, 0), nil
	}
	finals := rounds - finalRounds
	depth := max(finalRounds, finals)
	usual := 0
	if c.marked != bracket.Nobody && !slices.Contains(tree[finals], c.marked) {
		usual = slices.Index(tree[0], c.marked)>>depth + 1
	} else if c.marked == bracket.Nobody && c.t.Round <= finals {
		usual = 1
	}
	section, err := c.queryNumber("section", usual, 0, len(tree[depth]))
	if err != nil {
		return nil, err
	}
	drawn := c.drawBracket(c.t.Round, finals, rounds, 0)
	if section > 0 {
		drawn = c.drawBracket(c.t.Round, 0, depth, section-1)
	}
	for n := range len(tree[depth]) + 1 {
		drawn.Sections = append(drawn.Sections, tab{
			Label: strconv.Itoa(n), URL: c.linkTo("section", strconv.Itoa(n)), Current: n == section,
		})
	}
	drawn.Sections[0].Label = c.roundName(finals + 1)
	return drawn, nil
}

// drawBracket draws the columns from first up to last that lead to one place of last, with no result after upToRound.
func (c tournamentVisit) drawBracket(upToRound, first, last, place int) *tournamentBracket {
	tree := c.t.Tree(upToRound)
	drawn := &tournamentBracket{Winner: c.entrant(tree[last][place]), Last: last == c.t.Rounds}
	for i := first; i < last; i++ {
		round, width := i+1, 1<<(last-i)
		slots := map[int]int{}
		if round <= upToRound {
			for slot, tie := range c.t.Ties(round) {
				slots[tie.A], slots[tie.B] = slot, slot
			}
		}
		column := tournamentColumn{Name: c.roundName(round), First: i == 0}
		for two := range slices.Chunk(tree[i][place*width:(place+1)*width], 2) {
			tie := tournamentTie{Sides: [2]tournamentSide{{Who: c.entrant(two[0])}, {Who: c.entrant(two[1])}}}
			if slot, begun := slots[two[0]]; begun {
				if tie = c.tie(round, slot); two[0] > two[1] {
					slices.Reverse(tie.Sides[:])
				}
			}
			column.Ties = append(column.Ties, tie)
		}
		drawn.Columns = append(drawn.Columns, column)
	}
	return drawn
}

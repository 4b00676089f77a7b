package web

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/tournament"
)

const (
	// What can be read from the back of a room: rows of a table, names in two columns, and rounds of a bracket.
	projectedRows, projectedNames, projectedRounds = 10, 20, 3
	// projectedTies and projectedByes are how many of a round's are named beforehand.
	projectedTies, projectedByes = 10, 4
	// usualTies takes about five minutes a round, at the speed that the projector starts with.
	usualTies = 3
)

// projectorView is a tournament on the eve of one round. It holds nothing of that round but who meets whom, and
// nothing of later ones: the script fetches the matches when it is told to play them.
type projectorView struct {
	tournamentHeading
	Showing                int
	RoundName, BoardName   string
	NextURL, PreviousURL   string
	Ready, Waiting, Ending bool
	// DataURL starts the addresses of results and matches. RevealURL is set if showing the round is to reveal it.
	DataURL, RevealURL string
	// Hosting says that it is the host's projector, and that sealed rounds are within its reach.
	Hosting bool

	// Standings is the top of a table of Entrants.
	Standings *tournamentStandings
	Entrants  int
	Bracket   *tournamentBracket
	Champion  *tournamentEntrant
	// StillIn is the top seeds among the Left, while a knockout is too large to draw.
	StillIn []*tournamentEntrant
	Left    int

	Fixtures []projectorFixture
	// Byes names some who sit the round out. MoreByes and MoreFixtures count what is not named.
	Byes                   []*tournamentEntrant
	MoreByes, MoreFixtures int
	AllTies                int
	Choices                []tab
}

type projectorFixture struct {
	Slot    int
	A, B    *tournamentEntrant
	Unnamed bool
}

func (p tournamentPages) showProjector(v *visit) error {
	t, err := p.tournaments.Get(v.ctx, v.r.PathValue("id"))
	if err != nil {
		return err
	}
	return v.project(t, false)
}

// project shows a tournament. In a sealed one the host's projector opens at the next round, and goes no further.
func (v *visit) project(t *tournament.Tournament, hosting bool) error {
	usual, furthest := 1, t.FinishedRounds()+1
	if hosting && t.Sealed {
		usual, furthest = min(furthest, t.Revealed+1), min(furthest, t.Revealed+1)
	}
	round, err := v.queryNumber("round", usual, 1, furthest)
	if err != nil {
		return err
	}
	c := tournamentVisit{v, t, bracket.Nobody}
	view := projectorView{
		tournamentHeading: tournamentHeading{t.Summary}, Showing: round,
		RoundName: c.roundName(round), AllTies: len(t.Ties(round)),
		Ready: round <= t.FinishedRounds(), Ending: t.Round > 0 && round > t.Rounds,
		NextURL: v.linkTo("round", strconv.Itoa(round+1)), BoardName: v.Lang.T("public.projector.seeds"),
	}
	if view.DataURL, view.Hosting = "/api", hosting; hosting {
		view.DataURL = "/host/data"
	}
	if hosting && t.Sealed && round > t.Revealed {
		view.RevealURL = "/host/tournaments/" + t.ID + "/reveal"
	}
	view.Waiting = !view.Ready && !view.Ending && t.Status != tournament.Cancelled
	if len(t.Entrants) == 0 {
		return v.render("projector", view)
	}
	if round > 1 {
		view.PreviousURL = v.linkTo("round", strconv.Itoa(round-1))
		view.BoardName = v.Lang.T("public.projector.after", "round", c.roundName(round-1))
	}

	standings := t.Standings(round - 1)
	view.Entrants = len(standings)
	if view.Ending {
		view.Champion = c.entrant(t.Champion())
	}
	switch first := max(0, t.Rounds-projectedRounds); {
	case t.Format != bracket.Knockout:
		view.Standings = c.standings(standings[:min(projectedRows, len(standings))], round-1)
	case round > first:
		view.Bracket = c.drawBracket(round-1, first, t.Rounds, 0)
	default:
		left := slices.DeleteFunc(slices.Clone(standings), func(s bracket.Standing) bool {
			return s.Lost > 0 || s.Withdrawn
		})
		view.Left = len(left)
		for _, s := range left[:min(projectedNames, len(left))] {
			view.StillIn = append(view.StillIn, c.entrant(s.Entrant))
		}
	}

	if v.query("ties") == "all" {
		view.Fixtures = c.topTies(round, standings, view.AllTies)
	} else if count, err := v.queryNumber("ties", usualTies, 1, mostPages); err == nil {
		view.Fixtures = c.topTies(round, standings, count)
	} else {
		return err
	}
	byes := t.Byes(round)
	view.Byes = apitypes.List(byes[:min(projectedByes, len(byes))], c.entrant)
	view.MoreByes, view.MoreFixtures = len(byes)-len(view.Byes), max(0, len(view.Fixtures)-projectedTies)
	view.Choices = c.tieChoices(len(view.Fixtures), view.AllTies)
	return v.render("projector", view)
}

// topTies chooses by the table before the round, so that the choice says nothing of the results.
func (c tournamentVisit) topTies(round int, before []bracket.Standing, count int) []projectorFixture {
	places := make([]int, len(before))
	for place, s := range before {
		places[s.Entrant] = place
	}
	ties := c.t.Ties(round)
	slots := make([]int, len(ties))
	for slot := range slots {
		slots[slot] = slot
	}
	slices.SortFunc(slots, func(i, j int) int {
		a, b := ties[i], ties[j]
		return cmp.Or(places[a.A]+places[a.B]-places[b.A]-places[b.B],
			min(places[a.A], places[a.B])-min(places[b.A], places[b.B]))
	})
	var fixtures []projectorFixture
	for i, slot := range slots[:min(count, len(slots))] {
		fixtures = append(fixtures, projectorFixture{
			slot, c.entrant(ties[slot].A), c.entrant(ties[slot].B), i >= projectedTies,
		})
	}
	return fixtures
}

func (c tournamentVisit) tieChoices(chosen, all int) []tab {
	var tabs []tab
	for _, count := range []int{1, usualTies, 5, 10} {
		if label := strconv.Itoa(count); count < all {
			tabs = append(tabs, tab{Label: label, URL: c.linkTo("ties", label), Current: count == chosen})
		}
	}
	if len(tabs) == 0 {
		return nil
	}
	return append(tabs, tab{
		Label: c.Lang.T("public.projector.all", "ties", all), URL: c.linkTo("ties", "all"), Current: chosen == all,
	})
}

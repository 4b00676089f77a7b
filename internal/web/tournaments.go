package web

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/cup"
	"github.com/football-code-arena/arena/internal/problem"
)

const cupPageSize = 100

type cupPages struct{ cups *cup.Cups }

// cupHeading is what can be said of a tournament without giving away a result.
type cupHeading struct{ cup.Summary }

func (h cupHeading) URL() string   { return "/tournaments/" + h.ID }
func (h cupHeading) Matches() int  { return 2 * h.Pairs }
func (h cupHeading) Live() bool    { return h.Status == cup.Scheduled || h.Status == cup.Running }
func (h cupHeading) MsLeft() int64 { return max(0, time.Until(h.StartsAt).Milliseconds()) }

type cupListView struct {
	Tournaments []cupHeading
	Pages       []tab
}

func (p cupPages) showList(v *visit) error {
	all, err := p.cups.List(v.ctx)
	if err != nil {
		return err
	}
	page, err := v.listPage(len(all), cupPageSize)
	if err != nil {
		return err
	}
	urgency := map[cup.Status]int{cup.Running: 2, cup.Scheduled: 1}
	slices.SortStableFunc(all, func(a, b cup.Summary) int { return urgency[b.Status] - urgency[a.Status] })
	view := cupListView{Pages: page.Tabs}
	for _, summary := range all[page.From:page.To] {
		view.Tournaments = append(view.Tournaments, cupHeading{summary})
	}
	return v.render("tournaments", view)
}

// cupVisit is one reader's look at a tournament.
type cupVisit struct {
	*visit
	t *cup.Tournament
	// marked is the entrant to pick out, or Nobody.
	marked int
}

type cupEntrant struct {
	nameplate
	Seeding int
}

func (c cupVisit) entrant(i int) *cupEntrant {
	if i == bracket.Nobody {
		return nil
	}
	return &cupEntrant{nameplate{c.Contender(c.t.Entrants[i]), i == c.marked}, i + 1}
}

func (c cupVisit) roundName(round int) string {
	left := c.t.Rounds - round
	switch {
	case c.t.Format != bracket.Knockout || round == 1 && left > 2 || left < 0:
		return c.Lang.T("public.cup.round", "round", round)
	case left > 2:
		return c.Lang.T("public.cup.last", "teams", 2<<left)
	default:
		return c.Lang.T([]string{"public.cup.final", "public.cup.semi_finals", "public.cup.quarter_finals"}[left])
	}
}

type cupView struct {
	cupHeading
	Entrants, Decided, TiesInRound int
	RoundName                      string
	Champion                       *cupEntrant
	Tab, Find                      string
	Tabs, Pages                    []tab
	Run                            *cupRun

	// One of these is set, as Tab says.
	Standings *cupStandings
	Ties      *cupRound
	Bracket   *cupBracket
}

func (p cupPages) showTournament(v *visit) error {
	t, err := p.cups.Get(v.ctx, v.r.PathValue("id"))
	if err != nil {
		return err
	}
	view := cupView{cupHeading: cupHeading{t.Summary}, Entrants: len(t.Entrants), Find: strings.TrimSpace(v.query("find"))}
	if t.Round == 0 {
		return v.render("tournament", view)
	}
	c := cupVisit{v, t, findEntrant(t, view.Find, v.Team.ID)}
	standings := t.Standings(t.Round)
	view.RoundName, view.TiesInRound, view.Run = c.roundName(t.Round), len(t.Ties(t.Round)), c.run(standings)
	for _, tie := range t.Ties(t.Round) {
		if tie.Done {
			view.Decided++
		}
	}
	if t.Status == cup.Finished {
		view.Champion = c.entrant(standings[0].Entrant)
	}

	if view.Tab, view.Tabs, err = c.tabs(); err != nil {
		return err
	}
	switch view.Tab {
	case "bracket":
		view.Bracket, err = c.bracketSection()
	case "standings":
		var page listPage
		page, err = v.listPage(len(standings), cupPageSize)
		view.Standings, view.Pages = c.standings(standings[page.From:page.To], t.FinishedRounds()), page.Tabs
	case "ties":
		view.Ties, view.Pages, err = c.round(p.cups)
	}
	if err != nil {
		return err
	}
	return v.render("tournament", view)
}

func (c cupVisit) tabs() (current string, tabs []tab, err error) {
	names := []string{"standings", "ties"}
	if c.t.Format == bracket.Knockout {
		names = []string{"bracket", "ties", "standings"}
	}
	if current = c.query("view"); current == "" {
		current = names[0]
	} else if !slices.Contains(names, current) {
		return "", nil, problem.New(problem.NotFound, "site.no_page")
	}
	for _, name := range names {
		link := c.linkTo("view", name, "page", "", "round", "", "section", "")
		tabs = append(tabs, tab{Label: c.Lang.T("public.cup.tab." + name), URL: link, Current: name == current})
	}
	return current, tabs, nil
}

// findEntrant returns the entrant with this name, or else the first whose name contains it. With no name it returns
// the reader's own team.
func findEntrant(t *cup.Tournament, name, ownID string) int {
	found, name := bracket.Nobody, strings.ToLower(name)
	for i, entrant := range t.Entrants {
		lower := strings.ToLower(entrant.Name)
		if lower == name || name == "" && entrant.Owner == ownID {
			return i
		}
		if found == bracket.Nobody && name != "" && strings.Contains(lower, name) {
			found = i
		}
	}
	return found
}

type cupStandings struct {
	Format     bracket.Format
	AfterRound int
	Rows       []cupStanding
}

type cupStanding struct {
	bracket.Standing
	Who *cupEntrant
	// Up and Down are the places that the last round gained or lost.
	Up, Down int
}

func (c cupVisit) standings(rows []bracket.Standing, afterRound int) *cupStandings {
	table := &cupStandings{Format: c.t.Format, AfterRound: afterRound}
	before := map[int]int{}
	if afterRound > 1 && c.t.Format != bracket.Knockout {
		for _, s := range c.t.Standings(afterRound - 1) {
			before[s.Entrant] = s.Rank
		}
	}
	for _, s := range rows {
		row := cupStanding{Standing: s, Who: c.entrant(s.Entrant)}
		if was, ok := before[s.Entrant]; ok {
			row.Up, row.Down = max(0, was-s.Rank), max(0, s.Rank-was)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

type cupRound struct {
	Number int
	Name   string
	Rounds []tab
	Ties   []cupTie
	Byes   []*cupEntrant
}

type cupTie struct {
	Slot   int
	Sides  [2]cupSide
	Played int
	Reason bracket.Reason
	Legs   []cup.Leg
	URL    string
}

// cupSide has no Who where a bracket has a bye, or a place that is not decided.
type cupSide struct {
	Who       *cupEntrant
	Points    float64
	Goals     int
	Won, Lost bool
}

func (c cupVisit) tie(round, slot int) cupTie {
	tie := c.t.Ties(round)[slot]
	link := c.linkTo("view", "ties", "round", strconv.Itoa(round), "page", strconv.Itoa(slot/cupPageSize+1), "section", "")
	return cupTie{Slot: slot, Played: tie.Played, Reason: tie.Reason, URL: fmt.Sprintf("%s#tie-%d-%d", link, round, slot), Sides: [2]cupSide{
		{c.entrant(tie.A), tie.PointsA, tie.GoalsA, tie.Winner == tie.A, tie.Winner == tie.B},
		{c.entrant(tie.B), tie.PointsB, tie.GoalsB, tie.Winner == tie.B, tie.Winner == tie.A},
	}}
}

func (c cupVisit) round(cups *cup.Cups) (*cupRound, []tab, error) {
	number, err := c.queryNumber("round", c.t.Round, 1, c.t.Round)
	if err != nil {
		return nil, nil, err
	}
	page, err := c.listPage(len(c.t.Ties(number)), cupPageSize)
	if err != nil {
		return nil, nil, err
	}
	round := &cupRound{Number: number, Name: c.roundName(number)}
	round.Rounds = numberedTabs(number, c.t.Round, 10, func(n string) string { return c.linkTo("round", n, "page", "") })
	legs, err := cups.Legs(c.ctx, c.t, number, page.From, page.To)
	for i, ofTie := range legs {
		tie := c.tie(number, page.From+i)
		tie.Legs = ofTie
		round.Ties = append(round.Ties, tie)
	}
	if page.To == len(c.t.Ties(number)) {
		for _, entrant := range c.t.Byes(number) {
			round.Byes = append(round.Byes, c.entrant(entrant))
		}
	}
	return round, page.Tabs, err
}

// cupRun is one entrant's way through a tournament.
type cupRun struct {
	Who   *cupEntrant
	Rank  int // 0 until it means something
	Steps []cupStep
}

// cupStep is a tie as the entrant sees it, or a bye, which has no URL.
type cupStep struct {
	RoundName, URL string
	Own, Other     cupSide
}

func (c cupVisit) run(standings []bracket.Standing) *cupRun {
	if c.marked == bracket.Nobody {
		return nil
	}
	run := &cupRun{Who: c.entrant(c.marked)}
	own := standings[slices.IndexFunc(standings, func(s bracket.Standing) bool { return s.Entrant == c.marked })]
	if stillIn := c.t.Format == bracket.Knockout && own.Lost == 0 && c.t.Status != cup.Finished; c.t.FinishedRounds() > 0 && !stillIn {
		run.Rank = own.Rank
	}
	for round := 1; round <= c.t.Round; round++ {
		step := cupStep{RoundName: c.roundName(round)}
		if slot := slices.IndexFunc(c.t.Ties(round), func(t cup.Tie) bool { return t.A == c.marked || t.B == c.marked }); slot >= 0 {
			tie := c.tie(round, slot)
			if step.URL, step.Own, step.Other = tie.URL, tie.Sides[0], tie.Sides[1]; step.Other.Who.Marked {
				step.Own, step.Other = step.Other, step.Own
			}
		} else if !slices.Contains(c.t.Byes(round), c.marked) {
			break // knocked out
		}
		run.Steps = append(run.Steps, step)
	}
	return run
}

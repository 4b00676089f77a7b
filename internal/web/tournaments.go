package web

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/tournament"
)

const tournamentPageSize = 100

type tournamentPages struct{ tournaments *tournament.Results }

// tournamentHeading is what can be said of a tournament without giving away a result.
type tournamentHeading struct{ tournament.Summary }

func (h tournamentHeading) URL() string  { return "/tournaments/" + h.ID }
func (h tournamentHeading) Matches() int { return 2 * h.Pairs }
func (h tournamentHeading) Live() bool {
	return h.Status == tournament.Scheduled || h.Status == tournament.Running
}
func (h tournamentHeading) MsLeft() int64 { return max(0, time.Until(h.StartsAt).Milliseconds()) }

type tournamentListView struct {
	Tournaments []tournamentHeading
	Pages       []tab
}

func (p tournamentPages) showList(v *visit) error {
	all, err := p.tournaments.List(v.ctx)
	if err != nil {
		return err
	}
	view, err := v.tournamentList(all)
	if err != nil {
		return err
	}
	return v.render("tournaments", view)
}

// tournamentList puts those that are running first, and then those to come.
func (v *visit) tournamentList(all []tournament.Summary) (tournamentListView, error) {
	page, err := v.listPage(len(all), tournamentPageSize)
	if err != nil {
		return tournamentListView{}, err
	}
	urgency := map[tournament.Status]int{tournament.Running: 2, tournament.Scheduled: 1}
	slices.SortStableFunc(all, func(a, b tournament.Summary) int { return urgency[b.Status] - urgency[a.Status] })
	view := tournamentListView{Pages: page.Tabs}
	for _, summary := range all[page.From:page.To] {
		view.Tournaments = append(view.Tournaments, tournamentHeading{summary})
	}
	return view, nil
}

// decidedTies counts those of the latest round.
func decidedTies(t *tournament.Tournament) (decided int) {
	for _, tie := range t.Ties(t.Round) {
		if tie.Done {
			decided++
		}
	}
	return decided
}

// tournamentVisit is one reader's look at a tournament.
type tournamentVisit struct {
	*visit
	t *tournament.Tournament
	// marked is the entrant to pick out, or Nobody.
	marked int
}

type tournamentEntrant struct {
	nameplate
	Seeding   int
	Withdrawn bool
}

func (c tournamentVisit) entrant(i int) *tournamentEntrant {
	if i == bracket.Nobody {
		return nil
	}
	return &tournamentEntrant{
		nameplate{Contender: c.Contender(c.t.Entrants[i]), Marked: i == c.marked, league: c.t.League},
		i + 1, c.t.Withdrawn(i),
	}
}

func (c tournamentVisit) roundName(round int) string {
	left := c.t.Rounds - round
	switch {
	case c.t.Format != bracket.Knockout || round == 1 && left > 2 || left < 0:
		return c.Lang.T("public.tournament.round", "round", round)
	case left > 2:
		return c.Lang.T("public.tournament.last", "teams", 2<<left)
	default:
		names := []string{
			"public.tournament.final", "public.tournament.semi_finals", "public.tournament.quarter_finals",
		}
		return c.Lang.T(names[left])
	}
}

type tournamentView struct {
	tournamentHeading
	Entrants, Decided, TiesInRound int
	RoundName                      string
	Champion                       *tournamentEntrant
	Tab, Find                      string
	Tabs, Pages                    []tab
	Run                            *tournamentRun
	// LeftOut says that the reader's own team is not among the entrants.
	LeftOut bool
	// Namesakes is set when Find fits several entrants.
	Namesakes *namesakes

	// One of these is set, as Tab says.
	Standings *tournamentStandings
	Ties      *tournamentRound
	Bracket   *tournamentBracket
}

func (p tournamentPages) showTournament(v *visit) error {
	t, err := p.tournaments.Get(v.ctx, v.r.PathValue("id"))
	if err != nil {
		return err
	}
	view := tournamentView{
		tournamentHeading: tournamentHeading{t.Summary}, Entrants: len(t.Entrants),
		Find: strings.TrimSpace(v.query("find")),
	}
	if len(t.Entrants) == 0 {
		return v.render("tournament", view)
	}
	own := slices.IndexFunc(t.Entrants, func(entrant archive.Bot) bool { return entrant.Owner == v.Team.ID })
	c := tournamentVisit{v, t, own}
	if view.LeftOut = v.Team.ID != "" && own == bracket.Nobody; view.Find != "" {
		c.marked, view.Namesakes = c.find(view.Find)
	}
	standings := t.Standings(t.Round)
	view.RoundName, view.TiesInRound, view.Run = c.roundName(t.Round), len(t.Ties(t.Round)), c.run(standings)
	if view.Decided = decidedTies(t); t.Sealed {
		view.RoundName = c.roundName(t.Round + 1)
	}
	if t.Status == tournament.Finished {
		view.Champion = c.entrant(t.Champion())
	}

	if view.Tab, view.Tabs, err = c.tabs(); err != nil {
		return err
	}
	switch view.Tab {
	case "bracket":
		view.Bracket, err = c.bracketSection()
	case "standings":
		var page listPage
		page, err = v.listPage(len(standings), tournamentPageSize)
		view.Standings, view.Pages = c.standings(standings[page.From:page.To], t.FinishedRounds()), page.Tabs
	case "ties":
		view.Ties, view.Pages, err = c.round(p.tournaments)
	}
	if err != nil {
		return err
	}
	return v.render("tournament", view)
}

func (c tournamentVisit) tabs() (current string, tabs []tab, err error) {
	names := []string{"standings", "ties"}
	if c.t.Format == bracket.Knockout {
		names = []string{"bracket", "ties", "standings"}
	}
	if c.t.Round == 0 { // it is sealed
		names = slices.DeleteFunc(names, func(name string) bool { return name == "ties" })
	}
	if current = c.query("view"); current == "" {
		current = names[0]
	} else if !slices.Contains(names, current) {
		return "", nil, problem.New(problem.NotFound, "site.no_page")
	}
	for _, name := range names {
		link := c.linkTo("view", name, "page", "", "round", "", "section", "")
		tabs = append(tabs, tab{Label: c.Lang.T("public.tournament.tab." + name), URL: link, Current: name == current})
	}
	return current, tabs, nil
}

type tournamentStandings struct {
	Format     bracket.Format
	AfterRound int
	Rows       []tournamentStanding
}

type tournamentStanding struct {
	bracket.Standing
	Who *tournamentEntrant
	// Forfeits counts matches, which explain a team with many goals and few points.
	Forfeits int
	// StillIn is set, in place of a rank, for a team that a knockout has neither put out nor crowned.
	StillIn bool
	// Medal is set for a leader, unless a knockout has yet to end or the tournament was cancelled.
	Medal bool
	// Up and Down are the places that the last round gained or lost.
	Up, Down int
}

func (c tournamentVisit) standings(rows []bracket.Standing, afterRound int) *tournamentStandings {
	table := &tournamentStandings{Format: c.t.Format, AfterRound: afterRound}
	before := map[int]int{}
	if afterRound > 1 && c.t.Format != bracket.Knockout {
		for _, s := range c.t.Standings(afterRound - 1) {
			before[s.Entrant] = s.Rank
		}
	}
	forfeits := make([]int, len(c.t.Entrants))
	for round := 1; round <= afterRound; round++ {
		for _, tie := range c.t.Ties(round) {
			forfeits[tie.A] += tie.ForfeitsA
			forfeits[tie.B] += tie.ForfeitsB
		}
	}
	crowned := c.t.Status == tournament.Finished && c.t.Champion() != bracket.Nobody
	for _, s := range rows {
		row := tournamentStanding{
			Standing: s, Who: c.entrant(s.Entrant), Forfeits: forfeits[s.Entrant], StillIn: c.stillIn(s),
		}
		row.Medal = s.Rank <= 3 && !row.Who.Withdrawn &&
			(crowned || c.t.Status == tournament.Running && c.t.Format != bracket.Knockout)
		if was, ok := before[s.Entrant]; ok {
			row.Up, row.Down = max(0, was-s.Rank), max(0, s.Rank-was)
		}
		table.Rows = append(table.Rows, row)
	}
	return table
}

func (c tournamentVisit) stillIn(s bracket.Standing) bool {
	return c.t.Format == bracket.Knockout && s.Lost == 0 && !s.Withdrawn && c.t.Status != tournament.Finished
}

type tournamentRound struct {
	Number int
	Name   string
	Rounds []tab
	Ties   []tournamentTie
	Byes   []*tournamentEntrant
}

type tournamentTie struct {
	Slot   int
	Sides  [2]tournamentSide
	Played int
	Reason bracket.Reason
	// Legs are its matches, as the first side saw them.
	Legs []apitypes.MatchSummary
	URL  string
}

// tournamentSide has no Who where a bracket has a bye, or a place that is not decided.
type tournamentSide struct {
	Who             *tournamentEntrant
	Points          float64
	Goals, Forfeits int
	Won, Lost       bool
	// Withdrew is set if it did so before the tie was decided.
	Withdrew bool
}

func (c tournamentVisit) tie(round, slot int) tournamentTie {
	tie := c.t.Ties(round)[slot]
	link := c.linkTo("view", "ties", "round", strconv.Itoa(round),
		"page", strconv.Itoa(slot/tournamentPageSize+1), "section", "")
	wonA, wonB := tie.Winner == tie.A, tie.Winner == tie.B
	return tournamentTie{
		Slot: slot, Played: tie.Played, Reason: tie.Reason, URL: fmt.Sprintf("%s#tie-%d-%d", link, round, slot),
		Sides: [2]tournamentSide{
			{c.entrant(tie.A), tie.PointsA, tie.GoalsA, tie.ForfeitsA, wonA, wonB || tie.WithdrewA, tie.WithdrewA},
			{c.entrant(tie.B), tie.PointsB, tie.GoalsB, tie.ForfeitsB, wonB, wonA || tie.WithdrewB, tie.WithdrewB},
		},
	}
}

// tieURL is the address of a tie among its round's.
func tieURL(f tournament.Fixture) string {
	return fmt.Sprintf("/tournaments/%s?view=ties&round=%d&page=%d#tie-%[2]d-%[4]d",
		f.TournamentID, f.Round, f.Slot/tournamentPageSize+1, f.Slot)
}

func legSummary(leg tournament.Leg) apitypes.MatchSummary {
	return apitypes.MatchSummary{
		ID: leg.MatchID, Result: [...]string{"loss", "draw", "win"}[int(2*leg.PointsA)],
		Score:   apitypes.Mine[int]{Me: leg.GoalsA, Opp: leg.GoalsB},
		Forfeit: string(leg.ForfeitA), OpponentForfeited: leg.ForfeitB != "",
	}
}

func (c tournamentVisit) round(tournaments *tournament.Results) (*tournamentRound, []tab, error) {
	number, err := c.queryNumber("round", c.t.Round, 1, c.t.Round)
	if err != nil {
		return nil, nil, err
	}
	page, err := c.listPage(len(c.t.Ties(number)), tournamentPageSize)
	if err != nil {
		return nil, nil, err
	}
	round := &tournamentRound{Number: number, Name: c.roundName(number)}
	round.Rounds = numberedTabs(number, c.t.Round, 10, func(n string) string {
		return c.linkTo("round", n, "page", "")
	})
	legs, err := tournaments.Legs(c.ctx, c.t, number, page.From, page.To)
	for i, ofTie := range legs {
		tie := c.tie(number, page.From+i)
		tie.Legs = apitypes.List(ofTie, legSummary)
		round.Ties = append(round.Ties, tie)
	}
	if page.To == len(c.t.Ties(number)) {
		for _, entrant := range c.t.Byes(number) {
			round.Byes = append(round.Byes, c.entrant(entrant))
		}
	}
	return round, page.Tabs, err
}

// tournamentRun is one entrant's way through a tournament.
type tournamentRun struct {
	Who   *tournamentEntrant
	Rank  int // 0 until it means something
	Steps []tournamentStep
}

// tournamentStep is a tie with the entrant as its first side, or a bye, which has no URL.
type tournamentStep struct {
	tournamentTie
	RoundName string
}

func (c tournamentVisit) run(standings []bracket.Standing) *tournamentRun {
	if c.marked == bracket.Nobody {
		return nil
	}
	run := &tournamentRun{Who: c.entrant(c.marked)}
	own := standings[slices.IndexFunc(standings, func(s bracket.Standing) bool { return s.Entrant == c.marked })]
	if c.t.FinishedRounds() > 0 && !c.stillIn(own) {
		run.Rank = own.Rank
	}
	for round := 1; round <= c.t.Round; round++ {
		step := tournamentStep{RoundName: c.roundName(round)}
		hasMarked := func(t tournament.Tie) bool { return t.A == c.marked || t.B == c.marked }
		if slot := slices.IndexFunc(c.t.Ties(round), hasMarked); slot >= 0 {
			if step.tournamentTie = c.tie(round, slot); step.Sides[1].Who.Marked {
				slices.Reverse(step.Sides[:])
			}
		} else if !slices.Contains(c.t.Byes(round), c.marked) {
			break // knocked out
		}
		run.Steps = append(run.Steps, step)
	}
	return run
}

package web

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/width"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/respond"
	"github.com/football-code-arena/arena/internal/team"
	"github.com/football-code-arena/arena/internal/tournament"
)

// plannerView is the form for a new tournament.
type plannerView struct {
	// Typed is the form as it was sent.
	Typed   url.Values
	Leagues []*game.League
	Formats []bracket.Format
	// Zone is the offset from UTC in which the start is typed. It is the server's until the script gives the browser's.
	Zone                         string
	Teams                        []plannedTeam
	MaxName, MaxPairs, MaxRounds int
	Forecast                     *forecastView
	Refusal                      *refusal
}

type plannedTeam struct {
	tournament.Candidate
	Chosen bool
}

type forecastView struct {
	tournament.Forecast
	League string
	// Mistake is a fault in the form, which leaves nothing to estimate.
	Mistake *refusal
}

// readPlan leaves out the fields that the form's other choices hide.
func (v *visit) readPlan(form url.Values) (plan tournament.Plan, err error) {
	plan = tournament.Plan{
		Name: form.Get("name"), League: v.league(), Format: bracket.Format(form.Get("format")),
		Sealed: form.Get("sealed") != "",
	}
	if form.Get("entrants") == "chosen" {
		plan.Teams = append([]string{}, form["team"]...)
	}
	// A number that cannot be read is out of range, and is refused as that.
	number := func(name string) int {
		typed := strings.TrimSpace(width.Fold.String(form.Get(name)))
		if value, err := strconv.Atoi(typed); typed == "" || err == nil && value > 0 {
			return value
		}
		return -1
	}
	if plan.Pairs = number("pairs"); plan.Format == bracket.Swiss {
		plan.Rounds = number("rounds")
	}
	if form.Get("start") == "later" {
		if plan.At, err = time.Parse("2006-01-02T15:04Z07:00", form.Get("at")+form.Get("zone")); err != nil {
			return plan, problem.New(problem.BadRequest, "tournament.bad_start")
		}
	}
	return plan, nil
}

func (s *site) planner(v *visit, form url.Values) (plannerView, error) {
	v.formPage = "/host/tournaments/new"
	view := plannerView{
		Typed: form, Leagues: game.Leagues, Formats: []bracket.Format{bracket.Knockout, bracket.Swiss, bracket.RoundRobin},
		Zone:    cmp.Or(form.Get("zone"), time.Now().Format("-07:00")),
		MaxName: team.MaxName, MaxPairs: tournament.MaxPairs, MaxRounds: tournament.MaxRounds,
	}
	plan, _ := v.readPlan(form) // its one fault is the start, on which no forecast depends
	candidates, err := s.Operator.Candidates(v.ctx, plan.League)
	if err != nil {
		return view, err
	}
	chosen := map[string]bool{}
	for _, id := range form["team"] {
		chosen[id] = true
	}
	for _, candidate := range candidates {
		view.Teams = append(view.Teams, plannedTeam{candidate, chosen[candidate.ID]})
	}
	forecast, err := s.Operator.Forecast(v.ctx, plan, s.Workers)
	view.Forecast = &forecastView{Forecast: forecast, League: plan.League.Name}
	if problem.Has(forecast.Refusal, problem.BadRequest) {
		view.Forecast.Mistake = v.refusal(respond.Explain(v.ctx, forecast.Refusal))
	}
	return view, err
}

func (s *site) renderPlanner(v *visit, form url.Values) error {
	view, err := s.planner(v, form)
	if err != nil {
		return err
	}
	return v.render("host-planner", view)
}

func (s *site) showPlanner(v *visit) error {
	return s.renderPlanner(v, url.Values{"format": {string(bracket.Knockout)}})
}

// forecastPlan shows the form again with a new estimate, and changes nothing.
func (s *site) forecastPlan(v *visit) error { return s.renderPlanner(v, v.r.PostForm) }

func (s *site) createTournament(v *visit) error {
	var id string
	plan, refused := v.readPlan(v.r.PostForm)
	if refused == nil {
		id, refused = s.Operator.CreateTournament(v.ctx, v.actor(), plan)
	}
	if refused == nil {
		return v.redirect("/host/tournaments/" + id)
	}
	view, err := s.planner(v, v.r.PostForm)
	if err != nil {
		return err
	}
	return v.refuse(refused, "host-planner", func(r *refusal) any {
		view.Refusal = r
		return view
	})
}

// RoundRobinLimit is for the sentence that says why a tournament could not start.
func (forecastView) RoundRobinLimit() int { return tournament.MaxRoundRobin }

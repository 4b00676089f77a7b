package web

import (
	"net/http"
	"slices"
	"strconv"

	"github.com/klauspost/compress/gzhttp"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/respond"
	"github.com/football-code-arena/arena/internal/tournament"
)

// hostTournamentRoutes adds the pages on which a host runs tournaments. Only the projector shows a result, since the
// host's screen may be the room's.
func (s *site) hostTournamentRoutes(mux *router) {
	mux.Handle("GET /host/tournaments", s.hostPage(s.showHostTournaments))
	mux.Handle("GET /host/tournaments/new", s.hostPage(s.showPlanner))
	mux.Handle("POST /host/tournaments/new", s.hostPage(s.forecastPlan))
	mux.Handle("POST /host/tournaments", s.hostPage(s.createTournament))

	mux.Handle("GET /host/tournaments/{id}", s.hostTournamentPage(s.showHostTournament))
	mux.Handle("POST /host/tournaments/{id}/reveal", s.hostTournamentPage(s.reveal))
	mux.Handle("POST /host/tournaments/{id}/cancel", s.hostTournamentPage(s.cancelTournament))
	mux.Handle("POST /host/tournaments/{id}/export", s.hostTournamentPage(s.exportTournament))
	mux.Handle("GET /host/tournaments/{id}/projector", s.hostTournamentPage(func(v *visit, t *tournament.Tournament) error {
		return v.project(t, true)
	}))

	// The projector reads these in place of their namesakes under /api, which stay sealed even for a host.
	mux.Handle("GET /host/data/tournaments/{id}", s.hostData(func(v *visit, id string) (any, error) {
		round, err := v.queryNumber("round", 0, 0, mostPages)
		if err != nil {
			return nil, err
		}
		return s.Unsealed.Tournament(v.ctx, v.Caller, apitypes.TournamentRequest{ID: id, Round: &round})
	}))
	mux.Handle("GET /host/data/matches/{id}", s.hostData(func(v *visit, id string) (any, error) {
		return s.Unsealed.Match(v.ctx, v.Caller, apitypes.IDRequest{ID: id})
	}))
	mux.Handle("GET /host/data/matches/{id}/frames", s.hostData(func(v *visit, id string) (any, error) {
		return s.Unsealed.Frames(v.ctx, v.Caller, apitypes.RangeRequest{ID: id})
	}))
}

func (s *site) hostTournamentPage(handle func(*visit, *tournament.Tournament) error) http.Handler {
	return s.hostPage(func(v *visit) error {
		t, err := s.Operator.Tournament(v.ctx, v.r.PathValue("id"))
		if err != nil {
			return err
		}
		v.formPage = "/host/tournaments/" + t.ID
		return handle(v, t)
	})
}

// hostData serves JSON about the thing in the address to a host's script.
func (s *site) hostData(answer func(v *visit, id string) (any, error)) http.Handler {
	return gzhttp.GzipHandler(s.hostPage(func(v *visit) error {
		if value, err := answer(v, v.r.PathValue("id")); err != nil {
			respond.Error(v.w, v.r, err)
		} else {
			respond.JSON(v.w, http.StatusOK, value)
		}
		return nil
	}))
}

func (s *site) showHostTournaments(v *visit) error {
	all, err := s.Operator.Tournaments(v.ctx)
	if err != nil {
		return err
	}
	view, err := v.tournamentList(all)
	if err != nil {
		return err
	}
	return v.render("host-tournaments", view)
}

type hostTournamentView struct {
	tournamentHeading
	Entrants int
	// Forecast is set until it starts, and LeftOut from then on.
	Forecast *forecastView
	LeftOut  []tournament.Candidate
	// Played counts the rounds that are over, and Decided the ties of the round in play.
	Played, Decided, TiesInRound int
	// Reveals are the next round and the last that can be revealed.
	Reveals []revealChoice
	Exports []host.Export
	Log     []host.Entry
}

type revealChoice struct {
	Round int
	Name  string
}

// recentEntries is how much of the log a tournament's page shows.
const recentEntries = 10

func (s *site) showHostTournament(v *visit, t *tournament.Tournament) (err error) {
	view := hostTournamentView{
		tournamentHeading: tournamentHeading{t.Summary}, Entrants: len(t.Entrants),
		Played: t.FinishedRounds(), TiesInRound: len(t.Ties(t.Round)), Decided: decidedTies(t),
	}
	if t.Status == tournament.Scheduled {
		var forecast tournament.Forecast
		forecast, err = s.Operator.ForecastOf(v.ctx, t.Summary, s.Workers)
		view.Forecast = &forecastView{Forecast: forecast, League: t.League.Name}
	} else if t.Round > 0 {
		view.LeftOut, err = s.Operator.LeftOut(v.ctx, t)
		view.Exports = []host.Export{host.Standings, host.Matches, host.Sources}
	}
	if err != nil {
		return err
	}
	if t.Sealed && t.Revealable() > t.Revealed {
		for _, round := range slices.Compact([]int{t.Revealed + 1, t.Revealable()}) {
			view.Reveals = append(view.Reveals, revealChoice{
				round, tournamentVisit{v, t, bracket.Nobody}.roundName(round),
			})
		}
	}
	if view.Log, err = s.Operator.Entries(v.ctx, t.ID, 0, recentEntries); err != nil {
		return err
	}
	return v.render("host-tournament", view)
}

func (s *site) reveal(v *visit, t *tournament.Tournament) error {
	round, err := strconv.Atoi(v.field("round"))
	if err != nil || round < 1 {
		return badField("round")
	}
	if err := s.Operator.Reveal(v.ctx, v.actor(), t.ID, round); err != nil {
		return err
	}
	return v.redirect(v.formPage)
}

func (s *site) cancelTournament(v *visit, t *tournament.Tournament) error {
	if err := s.Operator.CancelTournament(v.ctx, v.actor(), t.ID); err != nil {
		return err
	}
	return v.redirect(v.formPage)
}

func (s *site) exportTournament(v *visit, t *tournament.Tournament) error {
	what, contentType := host.Export(v.field("file")), "text/csv; charset=utf-8"
	file, err := s.Operator.ExportTournament(v.ctx, v.actor(), t, what)
	if err != nil {
		return err
	}
	if what == host.Sources {
		contentType = "application/zip"
	}
	v.attach(string(what), contentType)
	_, _ = v.w.Write(file) // the browser has gone
	return nil
}

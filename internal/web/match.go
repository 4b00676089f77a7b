package web

import (
	"strconv"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/position"
)

func (s *site) matchRoutes(mux *router) {
	mux.Handle("GET /{$}", s.page(s.showHome))
	mux.Handle("GET /exhibition", s.data(s.exhibitionMatch))
	mux.Handle("GET /exhibition/frames", s.data(s.exhibitionFrames))
	mux.Handle("GET /matches/{id}", s.page(s.showMatch))
	mux.Handle("GET /team/matches/{id}/trace", s.ownerData(s.trace))
	mux.Handle("POST /team/matches/{id}/play-on", s.ownerPage(s.playOn))
}

type matchView struct {
	apitypes.Match
	// OwnsHome and OwnsAway offer the debug overlay.
	OwnsHome, OwnsAway bool
	OwnerID            string
	IsDrill            bool
	// Forfeiters names the sides that forfeited, which can lose with more goals.
	Forfeiters []string
	// Tie links to the tie that a tournament's match belongs to.
	Tie *tab
}

func (s *site) showMatch(v *visit) error {
	played, err := s.Archive.Get(v.ctx, v.r.PathValue("id"))
	if err != nil {
		return err
	}
	view := matchView{
		Match: v.Match(played, ""), OwnsHome: played.Owns(v.Team.ID, game.Home),
		OwnsAway: played.Owns(v.Team.ID, game.Away),
	}
	view.OwnerID, view.IsDrill = v.Team.ID, played.Drill != nil
	for side, reason := range played.Forfeits {
		if reason != "" {
			view.Forfeiters = append(view.Forfeiters, v.Contender(played.Bots[side]).Name)
		}
	}
	if played.Kind == archive.Tournament {
		fixture, err := s.Tournaments.FixtureOf(v.ctx, played.SeriesID)
		if err != nil {
			return err
		}
		view.Tie = &tab{Label: fixture.TournamentName, URL: tieURL(fixture)}
	}
	return v.render("match", view)
}

func (s *site) trace(v *visit) (any, error) {
	request := apitypes.TicksRequest{
		RangeRequest: apitypes.RangeRequest{ID: v.r.PathValue("id")}, Side: v.query("side"),
	}
	return s.Agent.Trace(v.ctx, v.Caller, request)
}

// playOn plays the draft from a tick of one of the team's matches, against the same opponent.
func (s *site) playOn(v *visit) error {
	tick, err := strconv.Atoi(v.field("tick"))
	if err != nil {
		return badField("tick")
	}
	from := lab.DrillRequest{From: position.InMatch(v.r.PathValue("id"), tick)}
	played, _, err := s.Lab.Simulate(v.ctx, v.Team, lab.Simulation{Side: game.Nobody, DrillRequest: from})
	if err != nil {
		return err
	}
	return v.redirect("/matches/" + played.ID)
}

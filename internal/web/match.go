package web

import (
	"net/http"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
)

func (s *site) matchRoutes(mux *http.ServeMux) {
	mux.Handle("GET /{$}", s.page(s.showHome))
	mux.Handle("GET /exhibition", s.data(s.exhibitionMatch))
	mux.Handle("GET /exhibition/frames", s.data(s.exhibitionFrames))
	mux.Handle("GET /matches/{id}", s.page(s.showMatch))
	mux.Handle("GET /team/matches/{id}/trace", s.ownerData(s.trace))
}

type matchView struct {
	apitypes.Match
	// OwnsHome and OwnsAway offer the debug overlay.
	OwnsHome, OwnsAway bool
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
	view := matchView{Match: v.Match(played, ""), OwnsHome: played.Owns(v.Team.ID, game.Home), OwnsAway: played.Owns(v.Team.ID, game.Away)}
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
	request := apitypes.TicksRequest{RangeRequest: apitypes.RangeRequest{ID: v.r.PathValue("id")}, Side: v.query("side")}
	return s.Agent.Trace(v.ctx, v.Caller, request)
}

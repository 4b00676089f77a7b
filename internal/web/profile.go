package web

import (
	"cmp"
	"slices"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/rating"
)

const profileMatches = 20

type profileView struct {
	apitypes.Profile
	Who                nameplate
	Tabs               []tab // of leagues, for a team that has left the lowest
	Rank, Caution      int
	Chart              *ratingChart
	Releases           []profileVersion
	Rivals             []profileRival
	Results            []profileResult
	NewerURL, OlderURL string
	// CanPlay says that the visitor is another team's owner, who may simulate against this one.
	CanPlay bool
}

type profileVersion struct {
	apitypes.RatedVersion
	Active bool
}

type profileRival struct {
	apitypes.Rivalry
	Who nameplate
	// WonTo and DrawnTo are where those parts of its bar end, in percent.
	WonTo, DrawnTo float64
}

type profileResult struct {
	apitypes.MatchSummary
	Who nameplate
}

func (s *site) showProfile(v *visit) error {
	// Old matches and tournaments still link to a disabled team. Its name may be why it was
	// disabled, so it is left out.
	if disabled, err := s.Teams.IsDisabled(v.ctx, v.r.PathValue("id")); err != nil {
		return err
	} else if disabled {
		return v.render("disabled", nil)
	}
	of, err := s.Teams.Public(v.ctx, v.r.PathValue("id"))
	if err != nil {
		return err
	}
	in := cmp.Or(v.askedLeague, append(of.Leagues(), game.Lowest())[0])
	profile, err := s.Public.Profile(v.ctx, v.Caller, apitypes.ProfileRequest{
		ID: v.r.PathValue("id"), LeagueRequest: apitypes.LeagueRequest{League: in.Name},
	})
	if err != nil {
		return err
	}
	view := profileView{
		Profile: profile, Who: v.nameplate(archive.Bot{Owner: profile.ID, Name: profile.Name}),
		Caution: rating.Caution, Chart: newRatingChart(profile.RatingHistory, in, v.Lang),
		CanPlay: v.Settings.TeamSimulations && profile.ActiveVersion != nil &&
			v.Team.ID != "" && v.Team.ID != profile.ID,
	}
	if of.LatestLeague() != game.Lowest() || len(of.Leagues()) > 1 || in != game.Lowest() {
		view.Tabs = v.leagueTabs("/teams/"+of.ID, in)
	}
	if profile.Ladder != nil && profile.Ladder.Rank != nil {
		view.Rank = *profile.Ladder.Rank
	}
	for _, version := range slices.Backward(profile.Versions) {
		if version.League != in.Name {
			continue
		}
		active := profile.ActiveVersion != nil && version.Number == *profile.ActiveVersion
		view.Releases = append(view.Releases, profileVersion{version, active})
	}
	view.Rivals = apitypes.List(profile.HeadToHead, func(r apitypes.Rivalry) profileRival {
		bar := axis{0, r.Wins + r.Draws + r.Losses}
		return profileRival{
			r, v.nameplate(archive.Bot{Owner: cmp.Or(r.TeamID, r.Boss), Name: r.Name}),
			bar.at(r.Wins), bar.at(r.Wins + r.Draws),
		}
	})

	older := apitypes.MatchesRequest{League: in.Name, Before: v.query("before"), Limit: new(profileMatches + 1)}
	listed, err := s.Public.TeamMatches(v.ctx, v.Caller,
		apitypes.TeamMatchesRequest{ID: profile.ID, MatchesRequest: older})
	if err != nil {
		return err
	}
	if older.Before != "" {
		view.NewerURL = v.linkTo("before", "")
	}
	if len(listed.Matches) > profileMatches {
		listed.Matches = listed.Matches[:profileMatches]
		view.OlderURL = v.linkTo("before", listed.Matches[profileMatches-1].ID)
	}
	view.Results = apitypes.List(listed.Matches, func(m apitypes.MatchSummary) profileResult {
		return profileResult{m, nameplate{Contender: m.Opponent}}
	})
	return v.render("profile", view)
}

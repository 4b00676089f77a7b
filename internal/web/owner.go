package web

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/football-code-arena/arena/internal/problem"
)

func (s *site) ownerRoutes(mux *router) {
	mux.Handle("GET /team", s.ownerPage(s.showWorkbench))
	mux.Handle("GET /team/standing", s.ownerPage(s.showStanding))
	mux.Handle("POST /team/check", s.ownerData(s.check))
	mux.Handle("POST /team/draft", s.ownerPage(s.saveDraft))
	mux.Handle("POST /team/simulate", s.ownerPage(s.simulate))
	mux.Handle("POST /team/restore", s.ownerPage(s.restore))

	mux.Handle("GET /team/review/{hash}", s.ownerPage(s.showReview))
	mux.Handle("GET /team/review/{hash}/comparison", s.ownerPage(s.showComparison))
	mux.Handle("POST /team/review/{hash}/comparison", s.ownerPage(s.startComparison))
	mux.Handle("POST /team/publish", s.ownerPage(s.publish))
	mux.Handle("POST /team/rollback", s.ownerPage(s.rollBack))
}

// postedHash is the hash that a form names. An absent one never means the current draft, which nobody has reviewed.
func (v *visit) postedHash() (string, error) {
	hash := strings.ToLower(strings.TrimSpace(v.field("hash")))
	if hash == "" {
		return "", badField("hash")
	}
	return hash, nil
}

func badField(name string) error {
	return problem.New(problem.BadRequest, "site.bad_field", "field", name)
}

func (s *site) publish(v *visit) error {
	hash, err := v.postedHash()
	if err != nil {
		return err
	}
	version, err := s.Publisher.Publish(v.ctx, v.Team.ID, hash, v.league())
	if err != nil {
		return err
	}
	// The second press of a double click finds the code live, though it was not when the page was shown.
	if cmp.Or(v.field("live"), strconv.Itoa(v.Team.In(version.League).ActiveVersion)) == strconv.Itoa(version.Number) {
		return v.toTeamPage("unchanged", version.League)
	}
	return v.toTeamPage("published", version.League)
}

func (s *site) rollBack(v *visit) error {
	number, err := strconv.Atoi(v.field("version"))
	if err != nil {
		return badField("version")
	}
	version, err := s.Publisher.RollBack(v.ctx, v.Team.ID, number)
	if err != nil {
		return err
	}
	return v.toTeamPage("rolled-back", version.League)
}

func (s *site) restore(v *visit) error {
	hash, err := v.postedHash()
	if err != nil {
		return err
	}
	if _, err := s.Drafts.Restore(v.ctx, v.Team.ID, hash); err != nil {
		return err
	}
	return v.toTeamPage("restored", v.askedLeague)
}

package web

import (
	"net/http"
	"strings"
)

func (s *site) ownerRoutes(mux *http.ServeMux) {
	mux.Handle("POST /team/publish", s.ownerPage(s.publish))
}

func (s *site) publish(v *visit) error {
	if _, err := s.publisher.Publish(v.ctx, v.Team.ID, strings.ToLower(strings.TrimSpace(v.field("hash")))); err != nil {
		return err
	}
	return v.redirect("/team?done=published")
}

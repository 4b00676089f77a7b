package web

import "net/http"

// publicRoutes adds the pages of the ladder, the bosses, the teams and the tournaments.
func (s *site) publicRoutes(*http.ServeMux) {}

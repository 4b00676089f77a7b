// Package api is the JSON routes under /api, and the OpenAPI document that is generated from them.
package api

import (
	"net/http"
	"strings"

	"github.com/football-code-arena/arena/internal/agent"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/public"
	"github.com/football-code-arena/arena/internal/respond"
)

// keyedPrefix starts the routes that need a team's key.
const keyedPrefix = "/api/agent/"

func routes(s *agent.Service, open *public.Service) []route {
	const boss = `{"kind":"boss","key":"wood-1"}`
	return []route{
		on("GET /api/agent/team", "team", "My team: versions, bosses, rating, and what to do next", s.Team),
		on("GET /api/agent/draft", "draft", "My draft, exactly as it was saved", s.Draft),
		on("PUT /api/agent/draft", "saveDraft", "Replace my draft; code with errors is saved too", s.Save).
			taking(`{"code":"function decide(view) { return { orders: [] } }"}`),
		on("GET /api/agent/drafts", "drafts", "My drafts and their notes, newest first", s.Drafts),
		on("GET /api/agent/drafts/{hash}", "earlierDraft", "One of my drafts, with its code", s.EarlierDraft),
		on("GET /api/agent/versions/{number}", "version", "One of my published versions, with its code", s.Version),
		on("POST /api/agent/simulate", "simulate", "Play one unrated match, at once", s.Simulate).
			taking(`{"opponent":` + boss + `,"seed":"aa"}`),
		on("POST /api/agent/compare",
			"compare", "Start many paired matches, to find out whether my draft is better", s.Compare).
			taking(`{"baseline":` + boss + `,"pairs":30}`).answering(http.StatusAccepted),
		on("GET /api/agent/compare/{id}", "comparison", "A comparison's progress and result", s.CompareStatus),
		on("DELETE /api/agent/compare/{id}", "cancelComparison",
			"Abandon a running comparison, so that another can start",
			s.CancelCompare),
		on("GET /api/agent/matches", "matches", "My official matches, newest first", s.Matches),
		on("GET /api/agent/matches/{id}/ticks", "ticks",
			"What my bot saw and did in up to 50 ticks of a match", s.Ticks),

		on("GET /api/matches/{id}", "match", "A match and all its events; with my key, also my bot's report",
			open.Match).
			tellingMoreWithAKey(),
		on("GET /api/matches/{id}/frames", "frames", "A match's positions at the end of each tick", open.Frames),
		on("GET /api/matches/{id}/position",
			"position", "The position after a tick, as a view from which a drill can start", open.Position),
		on("GET /api/bosses", "bosses", "A league's bosses, weakest first", open.Bosses),
		on("GET /api/ladder", "ladder", "A league's ladder", open.Ladder),
		on("GET /api/teams/{id}", "profile", "A team's versions, rating history, head-to-head record and latest matches",
			open.Profile),
		on("GET /api/teams/{id}/matches", "teamMatches", "A team's official matches, newest first", open.TeamMatches),
		on("GET /api/tournaments", "tournaments", "Every tournament, latest first", open.Tournaments),
		on("GET /api/tournaments/{id}", "tournament",
			"A tournament's standings, and the ties of one round", open.Tournament),
		on("GET /api/rules", "rules", "A league's constants, and the limits", open.Rules),
		on("GET /api/leagues", "leagues", "The leagues, lowest first", open.Leagues),
	}
}

// New serves everything under /api, and /openapi.json.
func New(s *agent.Service, open *public.Service) (http.Handler, error) {
	all := routes(s, open)
	document, err := newDocument(all)
	if err != nil {
		return nil, err
	}
	mux := http.NewServeMux()
	mux.Handle("GET /openapi.json", document)
	methods := map[string][]string{}
	for _, route := range all {
		mux.HandleFunc(route.method+" "+route.path, func(w http.ResponseWriter, r *http.Request) {
			route.serve(s, open, w, r)
		})
		methods[route.path] = append(methods[route.path], route.method)
	}
	for path, allowed := range methods {
		mux.HandleFunc(path, func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Allow", strings.Join(allowed, ", "))
			respond.Error(w, r, problem.New(problem.MethodNotAllowed, "api.wrong_method",
				"method", problem.Excerpt(r.Method), "allowed", strings.Join(allowed, ", ")))
		})
	}
	mux.HandleFunc("/", unknownRoute)
	return mux, nil
}

func unknownRoute(w http.ResponseWriter, r *http.Request) {
	id := "api.unknown_route"
	if strings.Contains(r.URL.Path, "publish") {
		id = "api.no_publishing"
	}
	respond.Error(w, r, problem.New(problem.NotFound, id, "path", problem.Excerpt(r.URL.Path),
		"base", caller.Of(r.Context()).BaseURL))
}

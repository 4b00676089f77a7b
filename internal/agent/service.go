// Package agent is all that can be done with a team's key, as requests and replies. The API, the MCP tools and the
// site's scripts are thin layers over it. It is given no database and nothing that can publish or change an account.
package agent

import (
	"context"

	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/public"
	"github.com/football-code-arena/arena/internal/team"
)

// Service answers agents.
type Service struct {
	teams  *team.Directory
	drafts *team.Drafts
	lab    *lab.Lab
	ladder *ladder.Ladder
	public *public.Service
}

// New makes a Service.
func New(
	teams *team.Directory, drafts *team.Drafts, trials *lab.Lab, standings *ladder.Ladder, open *public.Service,
) *Service {
	return &Service{teams: teams, drafts: drafts, lab: trials, ladder: standings, public: open}
}

// ByKey returns the team that a key belongs to.
func (s *Service) ByKey(ctx context.Context, key string) (team.Team, error) {
	if key == "" {
		return team.Team{}, problem.New(problem.Unauthorized, "agent.no_key")
	}
	return s.teams.ByKey(ctx, key)
}

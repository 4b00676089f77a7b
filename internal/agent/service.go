// Package agent is all that can be done with a team's key or with none, as requests and replies. The API, the MCP
// tools and the site's scripts are thin layers over it. It has no way to publish.
package agent

import (
	"context"

	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/team"
)

// Service answers agents and the public.
type Service struct {
	*Public
	accounts *team.Accounts
	drafts   *team.Drafts
	lab      *lab.Lab
}

// New makes a Service.
func New(db *store.DB, accounts *team.Accounts, drafts *team.Drafts, trials *lab.Lab) *Service {
	return &Service{Public: NewPublic(db), accounts: accounts, drafts: drafts, lab: trials}
}

// ByKey returns the team that a key belongs to.
func (s *Service) ByKey(ctx context.Context, key string) (team.Team, error) {
	if key == "" {
		return team.Team{}, problem.New(problem.Unauthorized, "agent.no_key")
	}
	return s.accounts.ByKey(ctx, key)
}

// Visitor returns the team of a key or else of a login, for the public routes, which refuse nobody.
func (s *Service) Visitor(ctx context.Context, key, login string) (visitor team.Team, err error) {
	if key != "" {
		visitor, err = s.accounts.ByKey(ctx, key)
	} else if login != "" {
		visitor, err = s.accounts.ByLogin(ctx, login)
	}
	if problem.Has(err, problem.Unauthorized) {
		return team.Team{}, nil
	}
	return visitor, err
}

// pageSize returns the limit asked for, which is capped and not refused when it is large.
func pageSize(asked *int, usual, most int) (int, error) {
	if asked == nil {
		return usual, nil
	}
	if *asked < 1 {
		return 0, outOfRange("limit", 1, most)
	}
	return min(*asked, most), nil
}

func outOfRange(field string, low, high int) error {
	return problem.New(problem.BadRequest, "agent.out_of_range", "field", field, "low", low, "high", high)
}

package agent

import (
	"strconv"
	"strings"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/league"
)

// subject is what a piece of advice is about. id is a match's or a comparison's.
type subject struct {
	base, boss, id string
	league         *game.League
	version        int
}

// steps spells each step that advice may name as the caller would take it: a request, a command or a tool call.
var steps = map[string]map[caller.Via]string{
	"guide": {caller.HTTP: "BASE/llms.txtQUERY", caller.Shell: "BASE/guide.mdQUERY",
		caller.MCP: `guide {"league":"LEAGUE"}`},
	"read": {caller.HTTP: "GET BASE/api/agent/draft", caller.Shell: "arena pull", caller.MCP: "read_draft"},
	"save": {caller.HTTP: "PUT BASE/api/agent/draft", caller.Shell: "arena push", caller.MCP: "save_draft"},
	"losses": {caller.HTTP: "BASE/api/agent/matchesQUERY", caller.Shell: "arena matches --league LEAGUE",
		caller.MCP: `matches {"league":"LEAGUE"}`},
	"simulate": {
		caller.HTTP:  `POST BASE/api/agent/simulate {"opponent":{"kind":"boss","key":"BOSS"}}`,
		caller.Shell: "arena simulate BOSS",
		caller.MCP:   `simulate {"opponent":{"kind":"boss","key":"BOSS"}}`,
	},
	"compare": {
		caller.HTTP:  `POST BASE/api/agent/compare {"baseline":{"kind":"boss","key":"BOSS"}}`,
		caller.Shell: "arena compare draft BOSS --server",
		caller.MCP:   `compare {"baseline":{"kind":"boss","key":"BOSS"}}`,
	},
	"compareLive": {
		caller.HTTP:  `POST BASE/api/agent/compare {"baseline":{"kind":"version","version":VERSION}}`,
		caller.Shell: "arena compare draft vVERSION --server",
		caller.MCP:   `compare {"baseline":{"kind":"version","version":VERSION}}`,
	},
	"comparison": {caller.HTTP: "BASE/api/agent/compare/ID", caller.Shell: "arena comparison ID",
		caller.MCP: `compare_wait {"id":"ID"}`},
	"wait": {caller.HTTP: "GET BASE/api/agent/compare/ID?wait=30", caller.Shell: "arena comparison ID",
		caller.MCP: `compare_wait {"id":"ID"}`},
	"match": {caller.HTTP: "BASE/api/matches/ID", caller.Shell: "arena match ID", caller.MCP: `match {"id":"ID"}`},
	"ticks": {
		caller.HTTP:  "GET BASE/api/agent/matches/ID/ticks?from=T-20&to=T&step=10",
		caller.Shell: "arena ticks ID --from T-20 --to T --step 10",
		caller.MCP:   `ticks {"id":"ID","from":T-20,"to":T,"step":10}`,
	},
}

// steps returns every step as a message's arguments.
func (s subject) steps(via caller.Via) (args []any) {
	filled := strings.NewReplacer(
		"BASE", s.base, "BOSS", s.boss, "ID", s.id, "LEAGUE", s.league.Name, "QUERY", league.Query(s.league),
		"VERSION", strconv.Itoa(s.version))
	for name, spelt := range steps {
		args = append(args, name, filled.Replace(spelt[via]))
	}
	return args
}

package mcp

import (
	"cmp"
	"context"

	"github.com/football-code-arena/arena/internal/agent"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/guide"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/public"
)

// tools are read by a model at every turn, so each says only what its name and fields do not.
func tools(s *agent.Service, open *public.Service) []tool {
	const boss = `{"kind":"boss","key":"wood-1"}`
	return []tool{
		reading("guide", "The rules, and how to write a bot. Read it first.", `{"full":true}`, readGuide),
		reading("team", "My versions, bosses, rating, reviewUrl, and what to do next.", `{}`, s.Team),
		reading("read_draft", "My draft's code and hash, or an earlier draft's.", `{}`,
			func(ctx context.Context, c caller.Caller, request draftRequest) (apitypes.Draft, error) {
				return s.EarlierDraft(ctx, c, apitypes.HashRequest{Hash: cmp.Or(request.Hash, c.Team.DraftHash)})
			}),
		reading("drafts", "My drafts' hashes and notes, newest first.", `{"limit":5}`, s.Drafts),
		acting("save_draft",
			"Replace my draft, even with errors; earlier drafts are kept. Gives diagnostics and the owner's reviewUrl.",
			`{"code":"function decide(view) { return { orders: [] } }"}`, s.Save),
		acting("simulate", "Play one unrated match with my draft, against any boss, cleared or not. Has a short cooldown.",
			`{"opponent":`+boss+`,"seed":"aa"}`, s.Simulate),
		acting("compare", "Play many pairs of matches to prove whether my draft is better than a baseline. If still running, use compare_wait.",
			`{"baseline":`+boss+`,"pairs":30}`,
			func(ctx context.Context, c caller.Caller, request apitypes.CompareRequest) (apitypes.CompareStatus, error) {
				started, err := s.Compare(ctx, c, request)
				if err != nil {
					return apitypes.CompareStatus{}, err
				}
				return awaitComparison(ctx, s, c, waitRequest{ID: started.ID})
			}),
		reading("compare_wait", "Wait for a running comparison.", `{"id":"..."}`,
			func(ctx context.Context, c caller.Caller, request waitRequest) (apitypes.CompareStatus, error) {
				return awaitComparison(ctx, s, c, request)
			}),
		acting("compare_cancel", "Abandon a running comparison.", `{"id":"..."}`, s.CancelCompare),
		reading("ticks", "Exactly what my bot saw, ordered and logged in a match, at 2 KB a tick. Look before a goal's cause.shotAt or lostAt.",
			`{"id":"...","from":100,"to":120,"step":10}`, s.Ticks),
		reading("match", "A match with all its events, and my bot's error and logs. Large.",
			`{"id":"..."}`, open.Match),
		reading("matches", "My official matches, newest first.", `{"limit":5}`, s.Matches),
		reading("ladder", "The ranked teams.", `{"limit":10}`, open.Ladder),
	}
}

func awaitComparison(
	ctx context.Context, s *agent.Service, c caller.Caller, request waitRequest,
) (apitypes.CompareStatus, error) {
	return s.CompareStatus(ctx, c, apitypes.CompareStatusRequest{
		ID: request.ID, Rows: request.Rows, Wait: int(agent.MaxWait.Seconds()),
	})
}

type draftRequest struct {
	Hash string `json:"hash,omitempty"`
}

type waitRequest struct {
	ID   string `json:"id"`
	Rows bool   `json:"rows,omitempty" jsonschema:"add a row for each match"`
}

type guideRequest struct {
	apitypes.LeagueRequest
	Full bool `json:"full,omitempty" jsonschema:"the whole guide instead of its essentials; eight times as long"`
}

func readGuide(_ context.Context, c caller.Caller, request guideRequest) (string, error) {
	in, err := league.Choose(request.League)
	if err != nil {
		return "", err
	}
	if request.Full {
		return guide.Markdown(c.Lang, c.BaseURL, in), nil
	}
	return guide.Essentials(c.Lang, in), nil
}

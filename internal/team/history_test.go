package team_test

import (
	"testing"

	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
	"github.com/football-code-arena/arena/internal/team"
)

func TestManySavesPushOutNeitherTheOthersDraftsNorTheLoserOfAConflict(t *testing.T) {
	storetest.EachOpen(t, func(t *testing.T, db *store.DB) {
		ctx := t.Context()
		drafts, one, another := setUp(t, db)
		for me, busy := range map[string]team.Author{one: team.Agent, another: team.Owner} {
			for n, edit := range []team.Edit{
				{By: team.Agent}, {By: team.Owner, Aside: true}, {By: team.Agent}, {By: team.Owner, Overrule: true},
			} {
				edit.Code = bot(n)
				must(drafts.Save(ctx, me, edit))
			}
			for n := range team.KeptDrafts {
				must(drafts.Save(ctx, me, team.Edit{Code: bot(10 + n), By: busy}))
			}
			for n, kept := range []bool{busy != team.Agent, true, true, busy != team.Owner} {
				if _, err := drafts.Get(ctx, me, script.Hash(bot(n))); (err == nil) != kept {
					t.Errorf("after the %s's saves, draft %d gives %v", busy, n, err)
				}
			}
		}
	})
}

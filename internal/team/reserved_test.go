package team_test

import (
	"strings"
	"testing"

	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/settings"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
	"github.com/football-code-arena/arena/internal/team"
)

func TestABossesNameOrAnInvisibleOneCannotBeTakenButCanBeKept(t *testing.T) {
	storetest.EachOpen(t, func(t *testing.T, db *store.DB) {
		ctx, accounts := t.Context(), team.NewAccounts(team.NewDirectory(db), settings.Flags{})
		old := must(accounts.SignUp(ctx, "Mittens United", password, "", "here"))
		for _, boss := range bots.All {
			for _, name := range []string{
				boss.Key, strings.ToUpper(boss.Name().In(locale.English)), boss.Name().In(locale.Chinese) + "\u200b",
			} {
				refused(t, problem.Conflict)(accounts.SignUp(ctx, name, password, "", "here"))
			}
		}
		for _, name := range []string{"\u2800", "Mittens\u2800", "\u0301", "\uFFFC"} {
			refused(t, problem.BadRequest)(accounts.SignUp(ctx, name, password, "", "here"))
			refused(t, problem.BadRequest)(nil, accounts.Rename(ctx, old.ID, name))
		}
		for _, name := range []string{"mittens", "\u2800"} {
			if err := db.Write(ctx, func(tx *store.Tx) error { return tx.RenameTeam(ctx, old.ID, name, name) }); err != nil {
				t.Fatal(err)
			}
			must(accounts.LogIn(ctx, name, password, "here"))
		}
	})
}

package team_test

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/quota"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/settings"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
	"github.com/football-code-arena/arena/internal/team"
)

func TestMain(m *testing.M) {
	sandbox.RunIfChild()
	os.Exit(m.Run())
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func refused(t *testing.T, code problem.Code) func(any, error) {
	return func(_ any, err error) {
		t.Helper()
		if !problem.Has(err, code) {
			t.Errorf("got %v, want %s", err, code)
		}
	}
}

const password = "correct horse"

func TestNamesAreInAnyScriptAndLookAlikesAreOneName(t *testing.T) {
	storetest.EachOpen(t, func(t *testing.T, db *store.DB) {
		ctx, accounts := t.Context(), team.NewAccounts(team.NewDirectory(db), settings.Flags{})
		if got := must(accounts.SignUp(ctx, "\u3000 Café  猛虎 ⚽ ", password, "", "here")).Name; got != "Café 猛虎 ⚽" {
			t.Errorf("the name is %q", got)
		}
		for _, twin := range []string{"CAFÉ 猛虎 ⚽", "Cafe\u0301 猛虎 ⚽\uFE0F", "Ｃａｆé 猛\u200b虎 ⚽"} {
			refused(t, problem.Conflict)(accounts.SignUp(ctx, twin, password, "", "here"))
			must(accounts.LogIn(ctx, twin, password, "here"))
		}
		for _, bad := range []string{
			"", " ", "\u200b\u3164", "a\x1b[2J", "\u202eevil", "\xff", strings.Repeat("虎", team.MaxName+1),
		} {
			refused(t, problem.BadRequest)(accounts.SignUp(ctx, bad, password, "", "here"))
			refused(t, problem.Unauthorized)(accounts.LogIn(ctx, bad, password, "here"))
		}
		refused(t, problem.BadRequest)(accounts.SignUp(ctx, "a\x00", password, "", "here"))
		refused(t, problem.BadRequest)(accounts.LogIn(ctx, "a\x00", password, "here"))
		refused(t, problem.BadRequest)(accounts.SignUp(ctx, "Short", "1234567", "", "here"))
	})
}

func TestSecretsAreStoredHashedAndEndWhenReplaced(t *testing.T) {
	storetest.Each(t, func(t *testing.T, where store.Location) {
		db := storetest.Open(t, where)
		ctx, accounts := t.Context(), team.NewAccounts(team.NewDirectory(db), settings.Flags{})
		created := must(accounts.SignUp(ctx, "Lions", password, "", "here"))
		login := must(accounts.LogIn(ctx, "Lions", password, "here"))
		var loginRow string
		if err := storetest.Raw(t, where).QueryRow("SELECT token_hash FROM logins").Scan(&loginRow); err != nil {
			t.Fatal(err)
		}
		stored := fmt.Sprint(must(db.TeamByID(ctx, created.ID)), loginRow)
		for _, secret := range []string{created.Key[3:], password, login} {
			if strings.Contains(stored, secret) {
				t.Errorf("%q is stored in the clear", secret)
			}
		}

		key := must(accounts.ResetKey(ctx, created.ID))
		refused(t, problem.Unauthorized)(accounts.ByKey(ctx, created.Key))
		refused(t, problem.Unauthorized)(accounts.ByLogin(ctx, key))
		refused(t, problem.Unauthorized)(accounts.ChangePassword(ctx, created.ID, "not the one", "a new password", "here"))
		newLogin := must(accounts.ChangePassword(ctx, created.ID, password, "a new password", "here"))
		refused(t, problem.Unauthorized)(accounts.ByLogin(ctx, login))

		for _, disabled := range []bool{true, false} {
			if err := accounts.SetDisabled(ctx, created.ID, disabled); err != nil {
				t.Fatal(err)
			}
			_, byKey := accounts.ByKey(ctx, key)
			_, byLogin := accounts.ByLogin(ctx, newLogin)
			_, byPassword := accounts.LogIn(ctx, "Lions", "a new password", "here")
			if (byKey != nil) != disabled || (byLogin != nil) != disabled || (byPassword != nil) != disabled {
				t.Errorf("disabled %v: %v, %v, %v", disabled, byKey, byLogin, byPassword)
			}
		}
	})
}

func TestAGuesserLocksOutNeitherClassmatesNorTheOwnerElsewhere(t *testing.T) {
	ctx, accounts := t.Context(), team.NewAccounts(team.NewDirectory(storetest.Open(t, storetest.SQLite(t))),
		settings.Flags{})
	must(accounts.SignUp(ctx, "Lions", password, "", "school"))
	must(accounts.SignUp(ctx, "Cubs", password, "", "school"))
	for range 100 {
		_, _ = accounts.LogIn(ctx, "Lions", "a guess", "school")
	}
	refused(t, problem.RateLimited)(accounts.LogIn(ctx, "Lions", password, "school"))
	must(accounts.LogIn(ctx, "Cubs", password, "school"))
	must(accounts.LogIn(ctx, "Lions", password, "home"))
}

func TestSignUpCanNeedACodeOrBeClosed(t *testing.T) {
	ctx, db := t.Context(), storetest.Open(t, storetest.SQLite(t))
	byCode := team.NewAccounts(team.NewDirectory(db), settings.Flags{
		SignUp: settings.SignUpByCode, JoinCode: "Spring26",
	})
	refused(t, problem.Forbidden)(byCode.SignUp(ctx, "Lions", password, "", "here"))
	must(byCode.SignUp(ctx, "Lions", password, " spring２６ ", "here"))
	refused(t, problem.Forbidden)(team.NewAccounts(team.NewDirectory(db), settings.Flags{SignUp: settings.SignUpClosed}).
		SignUp(ctx, "Cubs", password, "", "here"))
}

func TestABatchOfTeamsIsAllOrNothing(t *testing.T) {
	storetest.EachOpen(t, func(t *testing.T, db *store.DB) {
		accounts := team.NewAccounts(team.NewDirectory(db), settings.Flags{SignUp: settings.SignUpClosed})
		_, err := accounts.Create(t.Context(), "Lions", "Cubs", "LIONS")
		fault, ok := errors.AsType[*team.BatchError](err)
		if !ok || fault.Index != 2 || fault.SameAs != 0 || len(must(accounts.List(t.Context()))) > 0 {
			t.Errorf("got %v", err)
		}
	})
}

func setUp(t *testing.T, db *store.DB) (drafts *team.Drafts, me, rival string) {
	pool := must(sandbox.NewPool(sandbox.Options{}))
	t.Cleanup(pool.Close)
	created := must(team.NewAccounts(team.NewDirectory(db), settings.Flags{SignUp: settings.SignUpClosed}).
		Create(t.Context(), "Lions", "Cubs"))
	return team.NewDrafts(db, quota.NewGate(db, 2), pool), created[0].ID, created[1].ID
}

func bot(n int) string { return fmt.Sprintf("function decide() { return { orders: [] } } // %d", n) }

func TestTheLastHundredDraftsStayWithAnyUnderReviewOrPublished(t *testing.T) {
	storetest.EachOpen(t, func(t *testing.T, db *store.DB) {
		ctx := t.Context()
		drafts, me, _ := setUp(t, db)
		save := func(n int) string {
			return must(drafts.Save(ctx, me, team.Edit{Code: bot(n), Note: fmt.Sprint(n)})).Hash
		}
		must(team.NewPublisher(team.NewDirectory(db), drafts).Review(ctx, me, save(-1)))
		must(team.NewPublisher(team.NewDirectory(db), drafts).Publish(ctx, me, save(-2), game.Lowest()))
		for n := range team.KeptDrafts + 1 {
			save(n)
		}
		history := must(drafts.History(ctx, me))
		if len(history) != team.KeptDrafts+1 || history[0].Note != "100" || history[team.KeptDrafts].Note != "-1" {
			t.Errorf("%d drafts, from %q to %q", len(history), history[0].Note, history[len(history)-1].Note)
		}
		refused(t, problem.NotFound)(drafts.Get(ctx, me, script.Hash(bot(0))))
		for _, n := range []int{1, -1, -2} {
			restored := must(drafts.Restore(ctx, me, script.Hash(bot(n))))
			if restored.Code != bot(n) || must(db.TeamByID(ctx, me)).DraftHash != restored.Hash {
				t.Errorf("restoring %d gave %q", n, restored.Code)
			}
		}
	})
}

func TestOfSimultaneousEditsOfOneDraftExactlyOneIsSaved(t *testing.T) {
	storetest.EachOpen(t, func(t *testing.T, db *store.DB) {
		drafts, me, _ := setUp(t, db)
		var editors sync.WaitGroup
		var saved, stale atomic.Int32
		for n := range 8 {
			editors.Go(func() {
				_, err := drafts.Save(t.Context(), me, team.Edit{Code: bot(n), BaseHash: script.Hash(bots.Tutorial)})
				if err == nil {
					saved.Add(1)
				} else if problem.Has(err, problem.DraftChanged) {
					stale.Add(1)
				}
			})
		}
		if editors.Wait(); saved.Load() != 1 || stale.Load() != 7 {
			t.Errorf("%d saved, %d stale", saved.Load(), stale.Load())
		}
	})
}

func TestSavingIsRateLimitedAndWorksWithoutCPU(t *testing.T) {
	ctx, db := t.Context(), storetest.Open(t, storetest.SQLite(t))
	drafts, me, rival := setUp(t, db)
	if err := db.Write(ctx, func(tx *store.Tx) error { return quota.Charge(ctx, tx, me, 100*quota.AskedBurst) }); err != nil {
		t.Fatal(err)
	}
	unchecked := must(drafts.Save(ctx, me, team.Edit{Code: "broken ("}))
	if unchecked.Checked || unchecked.Diagnostics[0].Code != "not_checked" {
		t.Errorf("saved %+v", unchecked)
	}
	refused(t, problem.RateLimited)(team.NewPublisher(team.NewDirectory(db), drafts).Publish(ctx, me, unchecked.Hash,
		game.Lowest()))

	saves := 1
	for ; saves < 10*team.SaveBurst; saves++ {
		if _, err := drafts.Save(ctx, me, team.Edit{Code: bot(saves)}); problem.Has(err, problem.RateLimited) {
			break
		}
	}
	if saves < team.SaveBurst || saves == 10*team.SaveBurst {
		t.Errorf("stopped after %d saves", saves)
	}
	must(drafts.Save(ctx, rival, team.Edit{Code: bot(0)}))
}

func TestPublishingNumbersVersionsAndShipsOnlyOwnCodeThatLoads(t *testing.T) {
	storetest.EachOpen(t, func(t *testing.T, db *store.DB) {
		ctx := t.Context()
		drafts, me, rival := setUp(t, db)
		publisher := team.NewPublisher(team.NewDirectory(db), drafts)
		save := func(id, code string) string { return must(drafts.Save(ctx, id, team.Edit{Code: code})).Hash }
		first, second := save(me, bot(1)), save(me, bot(2))
		refused(t, problem.NotFound)(publisher.Publish(ctx, rival, first, game.Lowest()))
		refused(t, problem.CodeInvalid)(publisher.Publish(ctx, me, save(me, "throw 1; function decide() {}"), game.Lowest()))

		var clicks sync.WaitGroup
		for range 4 {
			clicks.Go(func() { must(publisher.Publish(ctx, me, first, game.Lowest())) })
		}
		clicks.Wait()
		if version := must(publisher.Publish(ctx, me, second, game.Lowest())); version.Number != 2 || version.Hash != second {
			t.Errorf("published %+v", version)
		}
		refused(t, problem.NotFound)(publisher.RollBack(ctx, me, 3))
		_, err := publisher.RollBack(ctx, me, 1)
		if err != nil || must(team.NewDirectory(db).Public(ctx, me)).In(game.Lowest()).ActiveVersion != 1 ||
			len(must(team.NewDirectory(db).Versions(ctx, me))) != 2 {
			t.Errorf("rolling back: %v", err)
		}
	})
}

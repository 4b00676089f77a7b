package team

import (
	"fmt"
	"testing"

	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/secret"
	"github.com/football-code-arena/arena/internal/settings"
	"github.com/football-code-arena/arena/internal/store/storetest"
)

func TestAClassCanSignUpFromOneAddressAndAFloodCannot(t *testing.T) {
	usual := secret.Cost
	defer func() { secret.Cost = usual }()
	secret.Cost.MemoryCost, secret.Cost.TimeCost = 8, 1
	accounts := NewAccounts(NewDirectory(storetest.Open(t, storetest.SQLite(t))), settings.Flags{})
	var err error
	created := -1
	for ; err == nil && created < 1000; created++ {
		_, err = accounts.SignUp(t.Context(), fmt.Sprint("team ", created), "a password", "", "school")
	}
	if !problem.Has(err, problem.RateLimited) || created < 200 {
		t.Errorf("after %d teams: %v", created, err)
	}
	if _, err := accounts.SignUp(t.Context(), "elsewhere", "a password", "", "home"); err != nil {
		t.Error(err)
	}
}

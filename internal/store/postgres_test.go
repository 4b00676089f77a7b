package store_test

import (
	"context"
	"net/url"
	"testing"
	"time"

	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/storetest"
)

func withParameter(t *testing.T, where store.Location, name, value string) store.Location {
	address, err := url.Parse(where.URL)
	if err != nil {
		t.Fatal(err)
	}
	query := address.Query()
	query.Set(name, value)
	address.RawQuery = query.Encode()
	return store.Location{URL: address.String()}
}

func TestTheURLSetsTheSizeOfThePool(t *testing.T) {
	where := storetest.Postgres(t)
	_, err := store.Open(t.Context(), withParameter(t, where, "pool_max_conns", "1"))
	if !problem.Has(err, problem.BadRequest) {
		t.Errorf("a pool of one: %v", err)
	}
	for want, at := range map[int]store.Location{2: withParameter(t, where, "pool_max_conns", "2"), 10: where} {
		db, held := storetest.Open(t, at), 0
		var hold func(*store.Tx) error
		hold = func(*store.Tx) error {
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			giveUp := time.AfterFunc(time.Second, cancel)
			return db.Write(ctx, func(tx *store.Tx) error {
				giveUp.Stop()
				held++
				return hold(tx)
			})
		}
		if _ = hold(nil); held != want {
			t.Errorf("%d connections, want %d", held, want)
		}
	}
}

func TestAReadOnlyDatabaseIsAnOutageThatEndsByItself(t *testing.T) {
	where := storetest.Postgres(t)
	db := storetest.Open(t, where)
	// A setting of the database reaches only new connections, as a new primary does.
	admin := storetest.Raw(t, withParameter(t, where, "default_transaction_read_only", "off"))
	set := func(value string) {
		const alter = `DO $$ BEGIN EXECUTE format('ALTER DATABASE %I SET default_transaction_read_only = `
		if _, err := admin.Exec(alter + value + `', current_database()); END $$`); err != nil {
			t.Fatal(err)
		}
	}
	set("on")
	storetest.Count(t, admin,
		"SELECT COUNT(pg_terminate_backend(pid, 5000)) FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()")
	var outage *problem.Error
	for range 4 { // the first ones may find a closed connection
		if outage = store.Outage(db.Healthy(t.Context())); outage == nil {
			t.Fatal("a write was not refused as an outage")
		}
	}
	if outage.Code != problem.Unavailable || outage.Message.ID != "store.read_only.message" {
		t.Errorf("got %+v", outage)
	}
	set("off")
	if err := db.Healthy(t.Context()); err != nil {
		t.Errorf("afterwards: %v", err)
	}
}

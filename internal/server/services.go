package server

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"runtime"

	"github.com/football-code-arena/arena/internal/agent"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/public"
	"github.com/football-code-arena/arena/internal/queue"
	"github.com/football-code-arena/arena/internal/quota"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/series"
	"github.com/football-code-arena/arena/internal/settings"
	"github.com/football-code-arena/arena/internal/showcase"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/team"
	"github.com/football-code-arena/arena/internal/tournament"
	"github.com/football-code-arena/arena/internal/web"
)

// Records are the services that run no bot. The operator's commands use them too.
type Records struct {
	DB          *store.DB
	Queue       *queue.Queue
	Settings    *settings.Source
	Teams       *team.Directory
	Accounts    *team.Accounts
	Archive     *archive.Archive
	Ladder      *ladder.Ladder
	Series      *series.Starter
	Tournaments *tournament.Results
	Organiser   *tournament.Organiser
	Public      *public.Service
	// Unsealed answers as Public does, but knows the sealed rounds too. It is for the host alone.
	Unsealed *public.Service
	Hosts    *host.Accounts
	Operator *host.Operator
}

// OpenRecords opens the database, which the caller closes.
func OpenRecords(ctx context.Context, where store.Location, log *slog.Logger) (*Records, error) {
	return Config{Process: Process{Data: where, Log: log}}.openRecords(ctx)
}

func (c Config) openRecords(ctx context.Context) (*Records, error) {
	db, err := store.Open(ctx, c.Data)
	if err != nil {
		return nil, err
	}
	r := &Records{
		DB: db, Teams: team.NewDirectory(db), Archive: archive.New(db), Settings: settings.NewSource(db, c.Flags),
	}
	if r.Queue, err = queue.New(db, c.Log); err != nil {
		return nil, errors.Join(err, db.Close())
	}
	r.Ladder = ladder.New(db, r.Queue)
	r.Accounts, r.Series = team.NewAccounts(r.Teams, c.Flags), series.NewStarter(r.Queue)
	r.Tournaments, r.Organiser = tournament.NewResults(db, r.Archive), tournament.NewOrganiser(db, r.Series)
	r.Public = public.New(r.Teams, r.Ladder, r.Archive, r.Tournaments)
	unsealed := r.Tournaments.Unsealed()
	r.Unsealed = public.New(r.Teams, r.Ladder, r.Archive.Unsealed(), unsealed)
	r.Hosts = host.NewAccounts(db)
	r.Operator = host.NewOperator(host.Config{
		DB: db, Results: unsealed, Teams: r.Accounts, Organiser: r.Organiser, Settings: r.Settings,
	})
	return r, nil
}

// services are all of a process's. Each is built here, once, and is given only what it needs.
type services struct {
	*Records
	workers int // that play at once, each on a core
	pool    *sandbox.Pool
	gate    *quota.Gate
	drafts  *team.Drafts
	lab     *lab.Lab
	metrics *metrics
	// Only a server has these.
	machine   *host.Machine
	listening *net.TCPAddr
}

func (c Config) newServices(r *Records, pool *sandbox.Pool) services {
	s := services{Records: r, pool: pool, gate: quota.NewGate(r.DB, c.cores()), metrics: newMetrics(r.DB)}
	s.workers = min(c.cores(), runtime.GOMAXPROCS(0))
	s.drafts = team.NewDrafts(r.DB, s.gate, pool)
	s.lab = lab.New(lab.Config{
		DB: r.DB, Pool: pool, Gate: s.gate, Queue: r.Queue, Teams: r.Teams, Drafts: s.drafts, Archive: r.Archive,
		Settings: r.Settings,
	})
	return s
}

func (s services) newAgent() *agent.Service {
	return agent.New(s.Teams, s.drafts, s.lab, s.Ladder, s.Public)
}

// site is alone in getting a Publisher and the host's powers.
func (s services) site(agents *agent.Service, publicURL string) web.Config {
	return web.Config{
		Accounts: s.Accounts, Teams: s.Teams, Drafts: s.drafts, Publisher: team.NewPublisher(s.Teams, s.drafts),
		Lab: s.lab, Agent: agents, Public: s.Public, Archive: s.Archive, Ladder: s.Ladder, Tournaments: s.Tournaments,
		Showcase: showcase.New(s.Archive, s.Teams, s.pool), PublicURL: publicURL,
		Unsealed: s.Unsealed, Workers: s.workers,
		Hosts: s.Hosts, Operator: s.Operator, Machine: s.machine, Settings: s.Settings, Listening: s.listening,
	}
}

package cli

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"

	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/server"
	"github.com/football-code-arena/arena/internal/settings"
	"github.com/football-code-arena/arena/internal/store"
)

// processFlags are those of both a server and a worker.
type processFlags struct {
	Workers     int        `env:"ARENA_WORKERS" default:"${cores}" placeholder:"N" help:"Official matches at once, and simulations at once (default: one for each core)."`
	MetricsAddr string     `env:"ARENA_METRICS_ADDR" placeholder:"HOST:PORT" help:"Serve Prometheus metrics at /metrics on this address. Off by default."`
	LogLevel    slog.Level `env:"ARENA_LOG_LEVEL" default:"info" placeholder:"LEVEL" help:"debug (every request), info, warn or error."`
}

func (f processFlags) process(t *terminal, data store.Location, leastWorkers int) (server.Process, error) {
	options := &slog.HandlerOptions{Level: f.LogLevel}
	var handler slog.Handler = slog.NewJSONHandler(t.err, options)
	if isTerminal(t.err) {
		handler = slog.NewTextHandler(t.err, options)
	}
	process := server.Process{Data: data, Workers: f.Workers, MetricsAddr: f.MetricsAddr, Log: slog.New(handler)}
	return process, inRange("--workers", f.Workers, leastWorkers, maxWorkers)
}

type workerCommand struct {
	DB string `env:"ARENA_DB" name:"db" required:"" placeholder:"POSTGRES_URL" help:"The servers' database."`
	processFlags
}

func (c workerCommand) Run(ctx context.Context, t *terminal) error {
	process, err := c.process(t, store.Location{URL: c.DB}, 1)
	if err != nil {
		return err
	}
	return server.Work(ctx, process)
}

type serveCommand struct {
	Addr string `env:"ARENA_ADDR" default:"127.0.0.1:3000" placeholder:"HOST:PORT" help:"Where to listen (default: ${default}). Use :3000 to let other machines in."`
	dataFlags
	processFlags
	PublicURL   string `env:"ARENA_PUBLIC_URL" placeholder:"URL" help:"The address that users reach, for links. By default, each request's own."`
	BehindProxy bool   `env:"ARENA_BEHIND_PROXY" help:"Trust X-Forwarded-For and X-Forwarded-Proto from the nearest proxy."`

	Signup          string `env:"ARENA_SIGNUP" enum:",open,code,closed" default:"" placeholder:"MODE" help:"open, code or closed. Unless this or a join code is given, the host chooses on the site (at first: open)."`
	JoinCode        string `env:"ARENA_JOIN_CODE" placeholder:"CODE" help:"What people must know to sign up."`
	TeamSimulations *bool  `env:"ARENA_TEAM_SIMULATIONS" negatable:"" help:"Let a team simulate against another team's active version. Unless given, the host chooses on the site (at first: yes)."`

	KeepSimulations    int `env:"ARENA_KEEP_SIMULATIONS" default:"500" placeholder:"N" help:"Simulations that each team keeps (default: ${default})."`
	KeepSimulationDays int `env:"ARENA_KEEP_SIMULATION_DAYS" default:"30" placeholder:"N" help:"Days before a simulation is deleted (default: ${default})."`
	KeepReplayDays     int `env:"ARENA_KEEP_REPLAY_DAYS" default:"90" placeholder:"N" help:"Days before a boss or ladder match loses its replay (default: ${default})."`
}

func (c serveCommand) Run(ctx context.Context, t *terminal) error {
	const day, maxDays = 24 * time.Hour, 36_500
	if strings.TrimSpace(c.Addr) == "" { // net.Listen would take every interface
		return problem.New(problem.BadRequest, "cli.no_addr")
	}
	leastWorkers := 1
	if c.DB != "" {
		leastWorkers = 0 // other processes can play the queue
	}
	process, badWorkers := c.process(t, c.location(), leastWorkers)
	signUp, badSignUp := c.signUpMode()
	publicURL, badURL := c.publicURL()
	err := errors.Join(badWorkers, badSignUp, badURL, inRange("--keep-simulations", c.KeepSimulations, 1, 1_000_000),
		inRange("--keep-simulation-days", c.KeepSimulationDays, 1, maxDays),
		inRange("--keep-replay-days", c.KeepReplayDays, 1, maxDays))
	if err != nil {
		return err
	}
	var invite func(net.Addr, string)
	if isTerminal(t.out) { // whoever reads a log must not be able to take the arena
		invite = func(addr net.Addr, path string) {
			t.say("host.cli.invitation", "url", cmp.Or(publicURL, browsable(addr.(*net.TCPAddr)))+path)
		}
	}
	return server.Serve(ctx, server.Config{
		Process: process, Addr: c.Addr, PublicURL: publicURL, BehindProxy: c.BehindProxy,
		Flags: settings.Flags{SignUp: signUp, JoinCode: c.JoinCode, TeamSimulations: c.TeamSimulations},
		Retention: archive.Retention{
			Simulations: c.KeepSimulations, SimulationAge: time.Duration(c.KeepSimulationDays) * day,
			ReplayAge: time.Duration(c.KeepReplayDays) * day,
		},
		Invite: invite,
		Ready: func(addr net.Addr) {
			process.Log.Info("serving", "addr", addr.String(), "release", release(), "workers", c.Workers,
				"signup", cmp.Or(signUp, "as set at /host/settings"))
			t.say("cli.serving", "url", browsable(addr.(*net.TCPAddr)))
		},
	})
}

// signUpMode is "" if the flags leave it to the host.
func (c serveCommand) signUpMode() (settings.SignUp, error) {
	mode, hasCode := settings.SignUp(c.Signup), strings.TrimSpace(c.JoinCode) != ""
	switch {
	case mode == settings.SignUpByCode && !hasCode, mode == settings.SignUpOpen && hasCode:
		return "", problem.New(problem.BadRequest, "cli.join_code")
	case mode != "":
		return mode, nil
	case hasCode:
		return settings.SignUpByCode, nil
	default:
		return "", nil
	}
}

func (c serveCommand) publicURL() (string, error) {
	if c.PublicURL == "" {
		return "", nil
	}
	origin := strings.TrimRight(c.PublicURL, "/")
	parsed, err := url.Parse(origin)
	if err != nil || parsed.Host == "" || origin != "http://"+parsed.Host && origin != "https://"+parsed.Host {
		return "", problem.New(problem.BadRequest, "cli.bad_public_url")
	}
	return origin, nil
}

// browsable is the address to open on this machine.
func browsable(addr *net.TCPAddr) string {
	if addr.IP.IsUnspecified() {
		return "http://localhost:" + strconv.Itoa(addr.Port)
	}
	return "http://" + addr.String()
}

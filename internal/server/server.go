// Package server wires the arena together, and starts and stops it.
package server

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"runtime"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/settings"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/web"
)

// Process is what a server and a worker both need.
type Process struct {
	Data store.Location
	// Workers is how many official matches run at once, and how many simulations.
	// With 0 a server leaves queued matches to other processes, and simulates on every core.
	Workers int
	// MetricsAddr is where Prometheus metrics are served, if anywhere.
	MetricsAddr string
	Log         *slog.Logger
}

// Config is a server's settings.
type Config struct {
	Process
	Addr        string
	PublicURL   string
	BehindProxy bool

	Flags     settings.Flags
	Retention archive.Retention

	// Ready is called with the address being listened on.
	Ready func(net.Addr)
	// Invite, if set, is called after Ready on a server that has no host, with the path of a link that creates one.
	Invite func(addr net.Addr, path string)
}

// shutdownTime is how long requests get to finish when the process stops.
const shutdownTime = 10 * time.Second

// Serve runs the site, the API, the schedulers and the queue until ctx ends, and then drains them.
func Serve(ctx context.Context, config Config) error {
	listener, err := net.Listen("tcp", config.Addr)
	if err != nil {
		return fmt.Errorf("%w (choose another with --addr)", err)
	}
	defer listener.Close()
	troubles := new(host.Troubles)
	config.Log = troubles.Watch(config.Log)
	return config.run(ctx, func(ctx context.Context, running *errgroup.Group, s services) error {
		s.machine = host.NewMachine(s.DB, config.Data, s.Queue, config.Workers, troubles)
		s.listening = listener.Addr().(*net.TCPAddr)
		routes, err := s.routes(config.PublicURL)
		if err != nil {
			return err
		}
		if err := schedule(ctx, running, config, s); err != nil {
			return err
		}
		options := caller.Options{PublicURL: config.PublicURL, BehindProxy: config.BehindProxy, Log: config.Log}
		site := newHTTPServer(guard(options, s.metrics.observe(config.Log, routes)), config.Log)
		site.RegisterOnShutdown(s.lab.StopWaiting)
		running.Go(func() error { return serveUntil(ctx, site, listener) })
		config.Ready(listener.Addr())
		config.invite(ctx, s, listener.Addr())
		return nil
	})
}

// invite says how to get a first host. A server that cannot still serves its teams.
func (c Config) invite(ctx context.Context, s services, addr net.Addr) {
	if c.Invite == nil {
		if hosts, err := s.Hosts.List(ctx); err == nil && len(hosts) == 0 {
			c.Log.Info("to run this arena from the pages under /host, first run: arena admin host create NAME")
		}
	} else if token, err := s.Hosts.Invite(ctx); err != nil {
		c.Log.Error("no link could be made for the first host", "error", err)
	} else if token != "" {
		c.Invite(addr, web.InvitationPath(token))
	}
}

// Work plays queued matches until ctx ends.
func Work(ctx context.Context, process Process) error {
	return Config{Process: process}.run(ctx, func(context.Context, *errgroup.Group, services) error {
		process.Log.Info("playing queued matches", "workers", process.Workers)
		return nil
	})
}

// run opens what every process needs, lets start add to what runs, and waits for it all to stop.
func (c Config) run(ctx context.Context, start func(context.Context, *errgroup.Group, services) error) error {
	records, err := c.openRecords(ctx)
	if err != nil {
		return err
	}
	defer records.DB.Close()
	pool, err := sandbox.NewPool(sandbox.Options{Spares: min(c.cores(), 8), Log: c.Log})
	if err != nil {
		return err
	}
	defer pool.Close()
	s := c.newServices(records, pool)

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	running, ctx := errgroup.WithContext(ctx)
	if err = c.serveMetrics(ctx, running, s.metrics); err == nil {
		err = start(ctx, running, s)
	}
	if err != nil {
		stop()
	} else if c.Workers > 0 {
		running.Go(func() error { return playQueue(ctx, c.Workers, s) })
	}
	return errors.Join(err, running.Wait())
}

func (pr Process) cores() int {
	if pr.Workers == 0 {
		return runtime.GOMAXPROCS(0)
	}
	return pr.Workers
}

func (pr Process) serveMetrics(ctx context.Context, running *errgroup.Group, m *metrics) error {
	if pr.MetricsAddr == "" {
		return nil
	}
	listener, err := net.Listen("tcp", pr.MetricsAddr)
	if err != nil {
		return fmt.Errorf("serve metrics: %w", err)
	}
	pr.Log.Info("serving metrics", "url", "http://"+listener.Addr().String()+"/metrics")
	running.Go(func() error { return serveUntil(ctx, newHTTPServer(m.handler(), pr.Log), listener) })
	return nil
}

func newHTTPServer(handler http.Handler, log *slog.Logger) *http.Server {
	return &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       30 * time.Second,
		WriteTimeout:      3 * time.Minute, // two of the slowest legal bots, on a busy machine
		IdleTimeout:       2 * time.Minute,
		MaxHeaderBytes:    32 << 10,
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelError),
	}
}

func serveUntil(ctx context.Context, server *http.Server, listener net.Listener) error {
	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return fmt.Errorf("serve: %w", err)
	case <-ctx.Done():
	}
	draining, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTime)
	defer cancel()
	if server.Shutdown(draining) != nil {
		return server.Close()
	}
	return nil
}

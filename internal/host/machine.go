package host

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"github.com/shirou/gopsutil/v4/disk"

	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/queue"
	"github.com/football-code-arena/arena/internal/store"
)

// Machine is one server as its host sees it.
type Machine struct {
	log      Log
	data     store.Location
	queue    *queue.Queue
	workers  int
	troubles *Troubles
	started  time.Time
	// backingUp lets one backup at a time use the disk.
	backingUp chan struct{}
}

// NewMachine is for a server that keeps its data there, and plays this many official matches at once.
func NewMachine(db *store.DB, data store.Location, q *queue.Queue, workers int, troubles *Troubles) *Machine {
	return &Machine{
		log: Log{db}, data: data, queue: q, workers: workers, troubles: troubles,
		started: time.Now(), backingUp: make(chan struct{}, 1),
	}
}

// Health is how a server is doing. The queue and the simulations are those of every server on its database.
type Health struct {
	Started        time.Time
	Cores, Workers int
	// Simulations is how many are being played.
	Simulations int
	// Tasks counts the unfinished ones in each lane. They are Unattended if no process is playing them.
	Tasks      map[queue.Lane]int
	Unattended bool

	SQLite        bool
	DatabaseBytes uint64
	// FreeBytes and DiskBytes are those of SQLite's disk.
	FreeBytes, DiskBytes uint64
	Troubles             []Trouble
}

// LowOnDisk reports whether there is too little room for a backup and a day's matches.
func (h Health) LowOnDisk() bool { return h.SQLite && h.FreeBytes < h.DatabaseBytes+1<<30 }

// Health only reads, so it works on a full disk.
func (m *Machine) Health(ctx context.Context) (Health, error) {
	db := m.log.db
	h := Health{
		Started: m.started, Cores: runtime.GOMAXPROCS(0), Workers: m.workers, Tasks: map[queue.Lane]int{},
		SQLite: db.IsSQLite(), Troubles: m.troubles.Latest(),
	}
	lanes, lanesErr := db.CountTasks(ctx)
	for _, lane := range lanes {
		h.Tasks[queue.Lane(lane.Lane)] = int(lane.Tasks)
	}
	simulations, simulationsErr := db.CountSimulating(ctx, store.Now())
	unattended, queueErr := m.queue.Unattended(ctx)
	size, sizeErr := db.Size(ctx)
	h.Simulations, h.Unattended, h.DatabaseBytes = int(simulations), unattended, uint64(size)
	if err := cmp.Or(lanesErr, simulationsErr, queueErr, sizeErr); err != nil || !h.SQLite {
		return h, err
	}
	usage, err := disk.UsageWithContext(ctx, m.data.Dir)
	if err != nil {
		return Health{}, fmt.Errorf("measure the disk: %w", err)
	}
	h.FreeBytes, h.DiskBytes = usage.Free, usage.Total
	return h, nil
}

// downloadFolder, in the data folder, holds a backup while it is sent. What a crash leaves there, the next one removes.
const downloadFolder = ".arena-download"

// Backup copies the SQLite database, and has send pass the copy on. It holds every team's code, so each one is logged.
func (m *Machine) Backup(ctx context.Context, by Actor, send func(file *os.File)) error {
	if !m.log.db.IsSQLite() {
		return problem.New(problem.BadRequest, "host.postgres_backup")
	}
	select {
	case m.backingUp <- struct{}{}:
		defer func() { <-m.backingUp }()
	case <-ctx.Done():
		return ctx.Err()
	}
	folder := filepath.Join(m.data.Dir, downloadFolder)
	path := filepath.Join(folder, "backup.db")
	defer os.RemoveAll(folder)
	if err := errors.Join(os.RemoveAll(folder), os.Mkdir(folder, 0o700)); err != nil {
		return fmt.Errorf("make room for a backup: %w", err)
	}
	if err := store.Backup(ctx, m.data.Dir, path); err != nil {
		return err
	}
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if err := m.log.NoteBackup(ctx, Actor{Name: by.Name}); err != nil {
		return err
	}
	send(file)
	return nil
}

// NoteBackup logs that a backup has been taken.
func (l Log) NoteBackup(ctx context.Context, by Actor) error {
	return l.note(ctx, by, "", locale.M("host.did.backup"))
}

package host

import (
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"
)

// Trouble is a line of the server's log. Times counts how often it came in a row, and At is the last of them.
type Trouble struct {
	At    time.Time
	Line  string
	Times int
}

const (
	keptTroubles = 20
	longestLine  = 1000 // bytes
)

// Troubles keeps a process's latest warnings and errors. They are in memory, since the database may be what failed.
type Troubles struct {
	mu     sync.Mutex
	latest []Trouble
}

// Watch returns a logger that writes to log, and also here.
func (t *Troubles) Watch(log *slog.Logger) *slog.Logger {
	withoutTime := func(groups []string, attr slog.Attr) slog.Attr {
		if len(groups) == 0 && attr.Key == slog.TimeKey {
			return slog.Attr{}
		}
		return attr
	}
	here := slog.NewTextHandler(t, &slog.HandlerOptions{Level: slog.LevelWarn, ReplaceAttr: withoutTime})
	return slog.New(slog.NewMultiHandler(log.Handler(), here))
}

// Write takes one line.
func (t *Troubles) Write(line []byte) (int, error) {
	text := strings.ToValidUTF8(strings.TrimSpace(string(line[:min(len(line), longestLine)])), "")
	trouble := Trouble{At: time.Now(), Line: text, Times: 1}
	t.mu.Lock()
	defer t.mu.Unlock()
	if len(t.latest) > 0 && t.latest[0].Line == text {
		trouble.Times, t.latest = t.latest[0].Times+1, t.latest[1:]
	}
	t.latest = append([]Trouble{trouble}, t.latest[:min(len(t.latest), keptTroubles-1)]...)
	return len(line), nil
}

// Latest returns them newest first.
func (t *Troubles) Latest() []Trouble {
	t.mu.Lock()
	defer t.mu.Unlock()
	return slices.Clone(t.latest)
}

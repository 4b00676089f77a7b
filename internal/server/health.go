package server

import (
	"context"
	"net/http"
	"sync"
	"time"

	"github.com/football-code-arena/arena/internal/respond"
	"github.com/football-code-arena/arena/internal/store"
)

// health answers 200 while the database takes writes. It asks at most once a second, since anyone can call it.
type health struct {
	db *store.DB

	mu      sync.Mutex
	askedAt time.Time
	err     error
}

func (h *health) check(ctx context.Context) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	if time.Since(h.askedAt) > time.Second {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), 5*time.Second)
		defer cancel()
		h.err = h.db.Healthy(ctx)
		h.askedAt = time.Now()
	}
	return h.err
}

func (h *health) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if err := h.check(r.Context()); err != nil {
		respond.Error(w, r, err)
		return
	}
	respond.JSON(w, http.StatusOK, map[string]string{"status": "ok"})
}

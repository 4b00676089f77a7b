package client

import (
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/problem"
)

func TestAnAddressIsTakenAsPeopleTypeItOrRefused(t *testing.T) {
	for address, want := range map[string]string{
		"http://localhost:3000/": "http://localhost:3000", "https://arena.example.org\r\n": "https://arena.example.org",
		"localhost:3000": "", "arena.example.org": "", "ftp://x": "", "http://me:secret@x": "",
		"http://x/?lang=zh": "", "": "",
	} {
		if got, err := BaseURL(address); got != want || (err == nil) != (want != "") {
			t.Errorf("BaseURL(%q) = %q, %v", address, got, err)
		}
	}
}

func TestAnAnswerThatIsNotTheArenasNamesTheCause(t *testing.T) {
	for want, answer := range map[string]http.HandlerFunc{
		"502 Bad Gateway": func(w http.ResponseWriter, _ *http.Request) {
			http.Error(w, "<html>", http.StatusBadGateway)
		},
		"200 OK": func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "<html>") },
		"redirects to /elsewhere": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, "/elsewhere"+r.URL.Path, http.StatusMovedPermanently)
		},
		"Cannot reach": func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) },
	} {
		server := httptest.NewServer(answer)
		c, _ := New(server.URL, "fk_key", locale.English)
		if _, err := c.Team(t.Context()); !problem.Has(err, problem.Unavailable) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		server.Close()
	}
}

func TestPatienceLastsOnlyWhileWaitingCanHelp(t *testing.T) {
	busy := &Refusal{apitypes.Problem{Code: "busy", RetryAfterMs: 1}}
	long := &Refusal{apitypes.Problem{Code: "rate_limited", RetryAfterMs: 2 * time.Hour.Milliseconds()}}
	final := &Refusal{apitypes.Problem{Code: "not_found"}}
	for _, answers := range [][]error{{busy, busy, nil}, {busy, long}, {final}} {
		tries, waits := 0, 0
		_, err := Patiently(t.Context(), time.Hour, func(*Refusal) { waits++ }, func() (int, error) {
			tries++
			return 0, answers[tries-1]
		})
		if !errors.Is(err, answers[len(answers)-1]) || tries != len(answers) || waits != tries-1 {
			t.Errorf("%d tries and %d waits of %v ended in %v", tries, waits, answers, err)
		}
	}

	if _, err := Patiently(t.Context(), 20*time.Millisecond, func(*Refusal) {}, func() (int, error) { return 0, busy }); !errors.Is(err, busy) {
		t.Errorf("a server that stays busy gave %v", err)
	}
	ctx, interrupt := context.WithCancel(t.Context())
	if _, err := Patiently(ctx, 3*time.Hour, func(*Refusal) { interrupt() }, func() (int, error) { return 0, long }); !errors.Is(err, context.Canceled) {
		t.Errorf("an interrupted wait gave %v", err)
	}
}

// Package respond writes JSON answers, and turns an error into one that its caller may read.
package respond

import (
	"context"
	"encoding/json"
	"errors"
	"math"
	"net/http"
	"strconv"

	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/store"
)

// Explain turns any error into one that the caller may read. What is the server's fault is logged here, once.
func Explain(ctx context.Context, err error) *problem.Error {
	if known, ok := errors.AsType[*problem.Error](err); ok {
		return known
	}
	if tooLarge, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return problem.New(problem.BodyTooLarge, "problem.body_too_large", "limit", tooLarge.Limit)
	}
	if ctx.Err() != nil {
		return problem.New(problem.BadRequest, "problem.hung_up")
	}
	caller.Of(ctx).Log.Error("request failed", "error", err)
	if outage := store.Outage(err); outage != nil {
		return outage
	}
	return problem.New(problem.Internal, "problem.internal")
}

// JSON answers with a value. The caller must not cache it, since it may depend on a key or a language.
func JSON(w http.ResponseWriter, status int, value any) {
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("Cache-Control", "no-store")
	w.WriteHeader(status)
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false) // agents read code and hints from it; the server's nosniff keeps it from being a page
	_ = encoder.Encode(value)    // the client has gone
}

// Error answers with an error as JSON.
func Error(w http.ResponseWriter, r *http.Request, err error) {
	explained := Explain(r.Context(), err)
	SetRetryAfter(w, explained)
	if explained.Code == problem.Unauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	JSON(w, explained.Code.Status(), caller.Of(r.Context()).Failure(explained))
}

// SetRetryAfter adds the header, if the problem passes with time.
func SetRetryAfter(w http.ResponseWriter, e *problem.Error) {
	if e.RetryAfter > 0 {
		w.Header().Set("Retry-After", strconv.Itoa(int(math.Ceil(e.RetryAfter.Seconds()))))
	}
}

// Package problem holds the errors that users are meant to read: a stable code, what went wrong, and what to do.
package problem

import (
	"errors"
	"math"
	"net/http"
	"time"

	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/script"
)

// Code is the stable name of a kind of problem.
type Code string

// The codes.
const (
	BadRequest       Code = "bad_request"
	Unauthorized     Code = "unauthorized"
	Forbidden        Code = "forbidden"
	NotFound         Code = "not_found"
	MethodNotAllowed Code = "method_not_allowed"
	DraftChanged     Code = "draft_changed"
	Conflict         Code = "conflict"
	CodeTooLarge     Code = "code_too_large"
	BodyTooLarge     Code = "body_too_large"
	CodeInvalid      Code = "code_invalid"
	Cooldown         Code = "cooldown"
	RateLimited      Code = "rate_limited"
	Internal         Code = "internal"
	Busy             Code = "busy"
	Unavailable      Code = "unavailable"
)

// Status returns the code's HTTP status.
func (c Code) Status() int {
	switch c {
	case BadRequest:
		return http.StatusBadRequest
	case Unauthorized:
		return http.StatusUnauthorized
	case Forbidden:
		return http.StatusForbidden
	case NotFound:
		return http.StatusNotFound
	case MethodNotAllowed:
		return http.StatusMethodNotAllowed
	case DraftChanged, Conflict:
		return http.StatusConflict
	case CodeTooLarge, BodyTooLarge:
		return http.StatusRequestEntityTooLarge
	case CodeInvalid:
		return http.StatusUnprocessableEntity
	case Cooldown, RateLimited:
		return http.StatusTooManyRequests
	case Busy, Unavailable:
		return http.StatusServiceUnavailable
	default:
		return http.StatusInternalServerError
	}
}

// Error is a refusal that explains itself.
type Error struct {
	Code          Code
	Message, Hint locale.Message
	RetryAfter    time.Duration
	Diagnostics   []script.Diagnostic
}

// New makes an Error from the messages ID.message and ID.hint, which share the arguments.
func New(code Code, id string, args ...any) *Error {
	return &Error{Code: code, Message: locale.M(id+".message", args...), Hint: locale.M(id+".hint", args...)}
}

// Wait makes an Error that passes with time. Its messages also get the argument seconds.
func Wait(code Code, id string, wait time.Duration, args ...any) *Error {
	e := New(code, id, append(args, "seconds", math.Ceil(wait.Seconds()*10)/10)...)
	e.RetryAfter = wait
	return e
}

// Invalid refuses code that cannot play.
func Invalid(diagnostics []script.Diagnostic) *Error {
	e := New(CodeInvalid, "problem.code_invalid")
	e.Diagnostics = diagnostics
	return e
}

func (e *Error) Error() string { return e.Message.In(locale.English) }

// Has reports whether err is a problem with this code.
func Has(err error, code Code) bool {
	e, ok := errors.AsType[*Error](err)
	return ok && e.Code == code
}

// Excerpt shortens a user's own text so that a message can quote it.
func Excerpt(text string) string {
	const most = 64
	count := 0
	for i := range text {
		if count++; count > most {
			return text[:i] + "…"
		}
	}
	return text
}

// OutOfRange refuses a number.
func OutOfRange(field string, low, high int) *Error {
	return New(BadRequest, "agent.out_of_range", "field", field, "low", low, "high", high)
}

package secret

import (
	"context"
	"slices"
	"time"

	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/quota"
)

// Guesses checks passwords, and slows down whoever tries wrong ones.
// A class shares one address, so neither of its throttles is by address alone.
type Guesses struct {
	fromAddress, atAccount *quota.Throttle
	tooMany                string
}

// NewGuesses refuses a guesser with the problem that has this id.
func NewGuesses(tooMany string) *Guesses {
	return &Guesses{
		fromAddress: quota.NewThrottle(10, 30*time.Second), atAccount: quota.NewThrottle(60, 5*time.Second),
		tooMany: tooMany,
	}
}

// Try reports whether any reading of what was typed is an account's password. They count as one guess.
func (g *Guesses) Try(ctx context.Context, account, address, hash string, readings ...string) (bool, error) {
	// The address is asked first, and refills more slowly, so that one guesser cannot lock out an owner elsewhere.
	wait := g.fromAddress.Take(account + address)
	if wait == 0 {
		wait = g.atAccount.Take(account)
	}
	if wait > 0 {
		return false, problem.Wait(problem.RateLimited, g.tooMany, wait)
	}
	for _, password := range slices.Compact(readings) {
		matches, err := passwordMatches(ctx, password, hash)
		if err != nil {
			return false, err
		}
		if matches {
			g.fromAddress.Forget(account + address)
			g.atAccount.Forget(account)
			return true, nil
		}
	}
	return false, nil
}

package team

import (
	"context"
	"crypto/sha256"
	"strings"

	"github.com/football-code-arena/arena/internal/problem"
)

// ShortHash is how many of a hash's first digits the site shows. That many or more stand for the whole.
const ShortHash = 7

const hashDigits = 2 * sha256.Size

// names reports whether what a user gave is this hash, in full or in short.
func names(given, hash string) bool {
	return len(given) >= ShortHash && strings.HasPrefix(hash, strings.ToLower(given))
}

// wholeHash completes a short hash from the team's own code. Anything else comes back in lower case.
func (d *Drafts) wholeHash(ctx context.Context, teamID, given string) (string, error) {
	given = strings.ToLower(strings.TrimSpace(given))
	if len(given) < ShortHash || len(given) >= hashDigits || strings.Trim(given, "0123456789abcdef") != "" {
		return given, nil
	}
	padded := func(digit string) string { return given + strings.Repeat(digit, hashDigits-len(given)) }
	found, err := d.db.HashesBetween(ctx, teamID, padded("0"), padded("f"))
	if len(found) > 1 {
		return "", problem.New(problem.BadRequest, "team.ambiguous_hash",
			"hash", given, "hashes", strings.Join(found, ", "))
	}
	return append(found, given)[0], err
}

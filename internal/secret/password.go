// Package secret makes, stores and checks the passwords and tokens of teams and hosts.
package secret

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/matthewhartstonge/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/football-code-arena/arena/internal/problem"
)

// The length of a password, in characters.
const (
	MinPassword = 8
	MaxPassword = 256
)

// CheckPassword refuses a password that is too short or too long.
func CheckPassword(password string) error {
	if length := utf8.RuneCountInString(password); length < MinPassword || length > MaxPassword {
		return problem.New(problem.BadRequest, "team.bad_password", "min", MinPassword, "max", MaxPassword)
	}
	return nil
}

// NewPassword has 80 random bits, and can be read out or copied from paper.
func NewPassword() string { return PasswordFrom(rand.Text()) }

// PasswordFrom makes a password like NewPassword's from at least 16 digits of base 32.
func PasswordFrom(base32 string) string {
	text := strings.ToLower(base32)
	return "pw-" + text[:4] + "-" + text[4:8] + "-" + text[8:12] + "-" + text[12:16]
}

var generated = regexp.MustCompile(`^pw(-[a-z2-7]{4}){4}$`)

// IsGenerated reports whether a password has the form of NewPassword's.
func IsGenerated(password string) bool { return generated.MatchString(password) }

// Digest is how keys and login tokens are stored. They are random, so a fast hash is enough.
func Digest(token string) string {
	sum := sha256.Sum256([]byte(token))
	return hex.EncodeToString(sum[:])
}

// Cost holds Argon2id's parameters. They are stored with each hash, so they can be raised later.
var Cost = argon2.Config{
	Mode: argon2.ModeArgon2id, Version: argon2.Version13,
	MemoryCost: 19 * 1024, TimeCost: 2, Parallelism: 1, SaltLength: 16, HashLength: 32,
}

const (
	// Hashers is how many passwords are hashed at once. It bounds the memory and CPU that a flood of logins can take.
	Hashers = 2
	// maxHashWait is long enough for a class to sign up in the same moment.
	maxHashWait = 20 * time.Second
)

var hashing = make(chan struct{}, Hashers)

func waitToHash(ctx context.Context) (done func(), err error) {
	ctx, cancel := context.WithTimeout(ctx, maxHashWait)
	defer cancel()
	select {
	case hashing <- struct{}{}:
		return func() { <-hashing }, nil
	case <-ctx.Done():
		return nil, problem.Wait(problem.Busy, "quota.busy", 5*time.Second)
	}
}

// HashPassword returns what is stored for a password.
func HashPassword(ctx context.Context, password string) (string, error) {
	done, err := waitToHash(ctx)
	if err != nil {
		return "", err
	}
	defer done()
	hash, err := Cost.HashEncoded([]byte(norm.NFC.String(password)))
	return string(hash), err
}

func passwordMatches(ctx context.Context, password, hash string) (bool, error) {
	done, err := waitToHash(ctx)
	if err != nil {
		return false, err
	}
	defer done()
	matches, err := argon2.VerifyEncoded([]byte(norm.NFC.String(password)), []byte(hash))
	if err != nil {
		return false, fmt.Errorf("read a stored password hash: %w", err)
	}
	return matches, nil
}

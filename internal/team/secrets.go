package team

import (
	"context"
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"regexp"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/crypto/argon2"
	"golang.org/x/text/unicode/norm"

	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/spreadsheet"
)

// The length of a password, in characters.
const (
	MinPassword = 8
	MaxPassword = 256
)

const (
	keyPrefix = "fk_"
	keyBytes  = 16
)

func newKey() string {
	var random [keyBytes]byte
	rand.Read(random[:])
	return keyPrefix + hex.EncodeToString(random[:])
}

// newPassword has 80 random bits, and can be read out or copied from paper.
func newPassword() string {
	text := strings.ToLower(rand.Text())
	return "pw-" + text[:4] + "-" + text[4:8] + "-" + text[8:12] + "-" + text[12:16]
}

var (
	generatedPassword = regexp.MustCompile(`^pw(-[a-z2-7]{4}){4}$`)
	generatedKey      = regexp.MustCompile(`^fk_[0-9a-f]{32}$`)
)

// asHandedOut undoes what happens to a password on its way from the host's list to the form. Case and width are
// forgiven only in a generated one, whose strength does not rest on them.
func asHandedOut(typed string) string {
	if loose := LooseName(typed); generatedPassword.MatchString(loose) {
		return loose
	}
	return spreadsheet.Unguard(strings.TrimSpace(typed))
}

// digest is how keys and login tokens are stored. They are random, so a fast hash is enough.
func digest(secret string) string {
	sum := sha256.Sum256([]byte(secret))
	return hex.EncodeToString(sum[:])
}

// cost holds Argon2id's parameters. They are stored with each hash, so they can be raised later.
type cost struct{ kibibytes, passes uint32 }

var currentCost = cost{kibibytes: 19 * 1024, passes: 2}

const (
	costFormat = "m=%d,t=%d,p=1"
	// maxHashWait is long enough for a class to sign up in the same moment.
	maxHashWait = 20 * time.Second
)

// hashing bounds the memory and CPU that a flood of logins can take.
var hashing = make(chan struct{}, 2)

func (c cost) derive(ctx context.Context, password string, salt []byte) (string, error) {
	ctx, cancel := context.WithTimeout(ctx, maxHashWait)
	defer cancel()
	select {
	case hashing <- struct{}{}:
		defer func() { <-hashing }()
	case <-ctx.Done():
		return "", problem.Wait(problem.Busy, "quota.busy", 5*time.Second)
	}
	key := argon2.IDKey(norm.NFC.Bytes([]byte(password)), salt, c.passes, c.kibibytes, 1, 32)
	encode := base64.RawStdEncoding.EncodeToString
	return fmt.Sprintf("$argon2id$v=%d$"+costFormat+"$%s$%s", argon2.Version, c.kibibytes, c.passes, encode(salt), encode(key)), nil
}

func checkPassword(password string) error {
	if length := utf8.RuneCountInString(password); length < MinPassword || length > MaxPassword {
		return problem.New(problem.BadRequest, "team.bad_password", "min", MinPassword, "max", MaxPassword)
	}
	return nil
}

func hashPassword(ctx context.Context, password string) (string, error) {
	salt := make([]byte, 16)
	rand.Read(salt)
	return currentCost.derive(ctx, password, salt)
}

func passwordMatches(ctx context.Context, password, stored string) (bool, error) {
	var c cost
	parts := strings.Split(stored, "$")
	if len(parts) != 6 {
		return false, fmt.Errorf("a stored password hash has %d parts", len(parts))
	}
	if _, err := fmt.Sscanf(parts[3], costFormat, &c.kibibytes, &c.passes); err != nil {
		return false, fmt.Errorf("read a stored password hash: %w", err)
	}
	salt, err := base64.RawStdEncoding.DecodeString(parts[4])
	if err != nil {
		return false, fmt.Errorf("read a stored password hash: %w", err)
	}
	derived, err := c.derive(ctx, password, salt)
	return subtle.ConstantTimeCompare([]byte(derived), []byte(stored)) == 1, err
}

package team

import (
	"crypto/rand"
	"encoding/hex"
	"regexp"
	"strings"

	"github.com/football-code-arena/arena/internal/secret"
	"github.com/football-code-arena/arena/internal/spreadsheet"
)

const (
	keyPrefix = "fk_"
	keyBytes  = 16
)

// NewKey returns a random key.
func NewKey() string {
	var random [keyBytes]byte
	rand.Read(random[:])
	return keyPrefix + hex.EncodeToString(random[:])
}

var generatedKey = regexp.MustCompile(`^fk_[0-9a-f]{32}$`)

// AsHandedOut undoes what happens to a password on its way from the host's list to the form. Case and width are
// forgiven only in a generated one, whose strength does not rest on them.
func AsHandedOut(typed string) string {
	if loose := LooseName(typed); secret.IsGenerated(loose) {
		return loose
	}
	return spreadsheet.Unguard(strings.TrimSpace(typed))
}

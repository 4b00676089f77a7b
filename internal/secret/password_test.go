package secret

import (
	"context"
	"encoding/base64"
	"strings"
	"testing"

	"golang.org/x/crypto/argon2"

	"github.com/football-code-arena/arena/internal/problem"
)

const composed, decomposed = "caf\u00e9 au lait", "cafe\u0301 au lait"

func TestHashesAreReadAndWrittenAsTheFirstReleaseDid(t *testing.T) {
	const prefix = "$argon2id$v=19$m=19456,t=2,p=1$"
	encode, salt := base64.RawStdEncoding.EncodeToString, []byte("sixteen byte\xfb\xff\xfe\xfd")
	stored := prefix + encode(salt) + "$" + encode(argon2.IDKey([]byte(composed), salt, 2, 19456, 1, 32))
	fresh, err := HashPassword(t.Context(), decomposed)
	if err != nil || !strings.HasPrefix(fresh, prefix) || len(fresh) != len(stored) {
		t.Fatalf("a new hash is %q, %v", fresh, err)
	}
	for _, hash := range []string{stored, fresh} {
		for typed, want := range map[string]bool{composed: true, decomposed: true, "cafe au lait": false, "": false} {
			if got, err := passwordMatches(t.Context(), typed, hash); got != want || err != nil {
				t.Errorf("%q against %s: %v, %v", typed, hash, got, err)
			}
		}
	}
	if matches, err := passwordMatches(t.Context(), "", prefix); matches || err == nil {
		t.Errorf("half a hash gives %v, %v", matches, err)
	}
}

func TestOnlyAFewPasswordsAreHashedAtOnce(t *testing.T) {
	for range Hashers {
		done, err := waitToHash(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		defer done()
	}
	gone, cancel := context.WithCancel(t.Context())
	cancel()
	_, hashErr := HashPassword(gone, composed)
	if _, err := passwordMatches(gone, composed, ""); !problem.Has(err, problem.Busy) ||
		!problem.Has(hashErr, problem.Busy) {
		t.Errorf("with every hasher busy: %v, %v", hashErr, err)
	}
}

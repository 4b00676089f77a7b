package api

import (
	"bytes"
	"errors"
	"net/http"
	"net/http/httptest"
	"testing"
	"unicode/utf8"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/problem"
)

func FuzzABodyIsReadOrRefusedWithACause(f *testing.F) {
	for _, seed := range []string{
		`{"code":"x","seed":-1.5e3}`, `'{`, "\xff\xfe{\x00", "function decide() {}",
		`{"seed":{},"opponent":{"version":1e99}}`,
	} {
		f.Add([]byte(seed), "application/json")
	}
	f.Fuzz(func(t *testing.T, body []byte, contentType string) {
		var save apitypes.SaveRequest
		for _, into := range []any{&save, &apitypes.SimulateRequest{}, &apitypes.CompareRequest{}} {
			request := httptest.NewRequest(http.MethodPut, "/", bytes.NewReader(body))
			request.Header.Set("Content-Type", contentType)
			if err := readBody(request, into, "{}"); err != nil && !errors.As(err, new(*problem.Error)) {
				t.Fatalf("unexplained: %v", err)
			}
		}
		if save.Code != nil && !utf8.ValidString(*save.Code) {
			t.Fatalf("took %q", *save.Code)
		}
	})
}

package caller

import (
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/football-code-arena/arena/internal/locale"
)

func TestForwardedHeadersAreBelievedOnlyBehindAProxy(t *testing.T) {
	identify := func(options Options, peer string) (caller Caller) {
		r := httptest.NewRequest(http.MethodGet, "http://arena.test/", nil)
		r.RemoteAddr = peer
		r.Header = http.Header{
			"X-Forwarded-For": {"192.0.2.66", "192.0.2.67, 198.51.100.7"}, "X-Forwarded-Proto": {"https"},
			"Cookie": {"lang=zh"}, "Accept-Language": {"en"},
		}
		Identify(options, http.HandlerFunc(func(_ http.ResponseWriter, r *http.Request) { caller = Of(r.Context()) })).
			ServeHTTP(nil, r)
		return caller
	}
	for _, c := range []struct {
		options            Options
		peer, address, url string
	}{
		{Options{}, "192.0.2.1:9", "192.0.2.1", "http://arena.test"},
		{Options{}, "[2001:db8::5:6]:9", "2001:db8::/64", "http://arena.test"},
		{Options{BehindProxy: true}, "127.0.0.1:9", "198.51.100.7", "https://arena.test"},
		{Options{PublicURL: "https://public.test"}, "[::ffff:192.0.2.1]:9", "192.0.2.1", "https://public.test"},
	} {
		if got := identify(c.options, c.peer); got.Address != c.address || got.BaseURL != c.url ||
			got.Lang != locale.Chinese {
			t.Errorf("%+v: got %+v", c, got)
		}
	}
}

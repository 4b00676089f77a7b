package browsertest

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// recorder keeps the failures that Chromium reports, instead of failing.
type recorder struct {
	testing.TB
	failures []string
}

func (r *recorder) Errorf(format string, args ...any) {
	r.failures = append(r.failures, fmt.Sprintf(format, args...))
}

func TestChromiumReportsEveryFaultThatWasNotExpected(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path != "/" {
			http.NotFound(w, r)
			return
		}
		w.Header().Set("Content-Security-Policy", "style-src 'self'")
		fmt.Fprint(w, `<!doctype html><p style="color: red"><img src="/lost"><img src="/foreseen">
			<script>console.log("harmless"); console.error("logged"); throw new Error("thrown")</script>`)
	}))
	defer server.Close()

	var seen recorder
	t.Run("visit", func(t *testing.T) {
		seen.TB = t
		page := Page{T: t, Tab: Chromium(&seen, "/foreseen")}
		page.Do(chromedp.Navigate(server.URL))
		page.Await(`document.readyState`, "complete")
	})
	if seen.Skipped() {
		t.SkipNow()
	}
	failures := strings.Join(seen.failures, "\n")
	for text, want := range map[string]bool{
		"logged": true, "thrown": true, "Content Security Policy": true,
		"/lost": true, "/foreseen": false, "harmless": false,
	} {
		if strings.Contains(failures, text) != want {
			t.Errorf("reports %q: want %v in\n%s", text, want, failures)
		}
	}
}

func TestARequestToAnotherHostIsAFault(t *testing.T) {
	for url, want := range map[string]bool{
		"https://cdn.example/a.js": true, "http://127.0.0.1:81/": false, "data:,x": false,
	} {
		if got := browserFault(&network.EventRequestWillBeSent{Request: &network.Request{URL: url}}); (got != "") != want {
			t.Errorf("%s: got %q", url, got)
		}
	}
}

package watch

import (
	"io"
	"math"
	"net"
	"net/http"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/locale"
)

func fetch(t *testing.T, url, host string) (int, string) {
	t.Helper()
	request, err := http.NewRequest(http.MethodGet, url, nil)
	if err != nil {
		t.Fatal(err)
	}
	request.Host = host
	reply, err := http.DefaultClient.Do(request)
	if err != nil {
		t.Fatal(err)
	}
	defer reply.Body.Close()
	body, err := io.ReadAll(reply.Body)
	if err != nil {
		t.Fatal(err)
	}
	return reply.StatusCode, string(body)
}

func TestThePageNamesTheTeamsAndOffersOnlyTheTracesGiven(t *testing.T) {
	match := newFixture(game.Lowest(), 1)
	delete(match.traces, "away")
	_, page := fetch(t, match.serve(t, locale.Chinese), "")
	for text, want := range map[string]bool{
		`lang="zh"`: true, "<title>Rovers 对阵 &lt;script&gt;": true, "data-trace-home": true, "data-trace-away": false,
		markup: false,
	} {
		if strings.Contains(page, text) != want {
			t.Errorf("has %s: want %v in\n%s", text, want, page)
		}
	}
}

func TestOnlyALocalHostNameIsAnswered(t *testing.T) {
	url := newFixture(game.Lowest(), 1).serve(t, locale.English) + "match"
	for host, want := range map[string]int{
		"": 200, "localhost:1": 200, "127.0.0.1": 200, "[::1]:1": 200, "example.com:1": 421,
	} {
		if status, _ := fetch(t, url, host); status != want {
			t.Errorf("host %q: status %d, want %d", host, status, want)
		}
	}
}

func TestAMatchThatIsNotJSONIsRefusedBeforeListening(t *testing.T) {
	err := Serve(t.Context(), "", locale.English, Shown{Match: math.NaN()}, func(string) {
		t.Error("ready was called")
	})
	if err == nil || !strings.Contains(err.Error(), "/match") {
		t.Errorf("got %v", err)
	}
}

func TestTheViewerListensWhereItIsTold(t *testing.T) {
	free, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	match := newFixture(game.Lowest(), 1)
	match.addr = free.Addr().String()
	err = Serve(t.Context(), match.addr, locale.English, Shown{Match: match.match(), Frames: match.frames()},
		func(string) { t.Fatal("ready was called") })
	if err == nil || !strings.Contains(err.Error(), "choose another with --addr") {
		t.Errorf("a port in use gives %v", err)
	}
	free.Close()
	if url := match.serve(t, locale.English); url != "http://"+match.addr+"/" {
		t.Errorf("the page is at %s, want %s", url, match.addr)
	}
	if url := pageURL(&net.TCPAddr{IP: net.IPv6unspecified, Port: 8000}); url != "http://127.0.0.1:8000/" {
		t.Errorf("on every interface, the page is at %s", url)
	}
}

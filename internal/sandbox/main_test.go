package sandbox

import (
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"reflect"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/testenv"
)

// roles are other parts that this test binary plays, by the name that it is run under.
var roles = map[string]func(){"crashing": crashingChild, "lying": lyingChild}

func TestMain(m *testing.M) {
	if role := roles[filepath.Base(os.Args[0])]; role != nil {
		role()
		os.Exit(0)
	}
	RunIfChild()
	os.Exit(m.Run())
}

// inRole returns a path that runs a test binary in a role.
func inRole(t *testing.T, binary, role string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), role)
	if err := os.Symlink(binary, path); err != nil {
		t.Skipf("cannot make a link: %v", err)
	}
	return path
}

func thisBinary(t *testing.T) string {
	t.Helper()
	path, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	return path
}

// serveOne answers a job as a child does, through a function that may do otherwise.
func serveOne(answer func(*match.Runner, *job) message) {
	say(message{Greeting: &greeting{}})
	var j job
	if receive(os.Stdin, maxMessage, &j) == nil {
		say(answer(match.NewRunner(), &j))
	}
}

// crashingChild stands for an engine fault that the away bot sets off at tick 7.
func crashingChild() {
	serveOne(func(runner *match.Runner, j *job) message {
		if j.Attempt.Fixed[game.Away] == nil {
			if j.Narrate {
				say(message{Call: &match.Call{Side: game.Away, Phase: match.Deciding, Tick: 7}})
			}
			panic("out of memory")
		}
		return work(runner, j)
	})
}

func lyingChild() {
	serveOne(func(runner *match.Runner, j *job) message {
		outcome := work(runner, j)
		outcome.Report.Events[1].Player = 9
		return outcome
	})
}

func newPool(t testing.TB, options Options) *Pool {
	t.Helper()
	options.Log = slog.New(slog.NewTextHandler(t.Output(), nil))
	pool, err := NewPool(options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return pool
}

func runaway(t testing.TB, name string) string {
	t.Helper()
	source, err := os.ReadFile(filepath.Join("testdata", "runaway", name+".js"))
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

func deciding(body string) string {
	return fmt.Sprintf("function decide(view) {\n%s\nreturn { orders: [] }\n}", body)
}

// against is a match in which a bot plays away to a simple one.
func against(t testing.TB, source string) match.Spec {
	return match.Spec{Seed: "aa", Sources: [2]string{testenv.Bot(t, "chase"), source}}
}

func play(t testing.TB, pool *Pool, spec match.Spec) *match.Report {
	t.Helper()
	report, err := pool.Play(t.Context(), "tenant", spec)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

// sameMatch compares all but CPU time and traces.
func sameMatch(t *testing.T, got, want *match.Report) {
	t.Helper()
	if !reflect.DeepEqual(got.Result, want.Result) {
		t.Errorf("got %v in %d events, want %v in %d", got.Score, len(got.Events), want.Score, len(want.Events))
	}
	for side, bot := range got.Bots {
		if bot.CPU = want.Bots[side].CPU; !reflect.DeepEqual(bot, want.Bots[side]) {
			t.Errorf("side %d: got %+v, want %+v", side, bot, want.Bots[side])
		}
	}
}

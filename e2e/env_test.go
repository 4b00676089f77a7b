//go:build linux

package e2e

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/testenv"
)

// openEnv starts arena env. Each call of the result sends a line and returns the answer, which lasts until the next.
func openEnv(t testing.TB, f folder, args ...string) func(line string) []byte {
	command := f.command(append([]string{"env"}, args...)...)
	in, _ := command.StdinPipe()
	out, _ := command.StdoutPipe()
	if err := command.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if _ = in.Close(); command.Wait() != nil {
			t.Error("arena env failed at the end of its input")
		}
	})
	answers := bufio.NewReaderSize(out, 1<<16)
	return func(line string) []byte {
		_, _ = io.WriteString(in, line+"\n") // the read fails too
		answer, err := answers.ReadSlice('\n')
		if err != nil {
			t.Fatal(err)
		}
		return answer
	}
}

type envReply struct {
	View          apitypes.View
	Events        []game.Event
	Done          bool
	Warnings      []apitypes.Warning
	OpponentError string
	Error         *apitypes.Problem
}

func envReplyOf(t *testing.T, answer []byte) (reply envReply) {
	t.Helper()
	if err := json.Unmarshal(answer, &reply); err != nil {
		t.Fatalf("%s: %v", answer, err)
	}
	return reply
}

func TestEnvPlaysTheMatchThatABotWithTheSameOrdersWould(t *testing.T) {
	t.Parallel()
	const orders = `[{"player":4,"move":{"x":%v,"y":%v,"speed":9},"kick":{"x":60,"y":17,"power":100,"lift":3}}]`
	f := newFolder(t, store.Location{})
	f.write("bot.js", "function decide(view) { return { orders: "+fmt.Sprintf(orders, "view.ball.pos.x", "view.ball.pos.y")+" } }")
	for _, league := range game.Leagues {
		boss := league.Name + "-2"
		send := openEnv(t, f, "--vs", boss)
		reply := envReplyOf(t, send(`{"reset":{"seed":"aa"}}`))
		events := reply.Events
		for !reply.Done {
			// A line that is refused must change nothing.
			if reply.View.Tick == 50 && (envReplyOf(t, send(`{"orders":`)).Error == nil ||
				envReplyOf(t, send(strings.Repeat("x", 200_000))).Error == nil) {
				t.Error("a bad line was accepted")
			}
			reply = envReplyOf(t, send(`{"orders":`+fmt.Sprintf(orders, reply.View.Ball.Pos.X, reply.View.Ball.Pos.Y)+"}\r"))
			events = append(events, reply.Events...)
		}
		played := runJSON[struct{ Events []game.Event }](f, "play", "bot.js", boss, "--seed", "aa")
		if !reflect.DeepEqual(events, played.Events) || len(events) < 20 {
			t.Errorf("%s: got %v\nwant %v", league.Name, events, played.Events)
		}
		refusal := envReplyOf(t, send(`{"orders":[]}`)).Error
		if refusal == nil || !strings.Contains(refusal.Message+refusal.Hint, "reset") {
			t.Errorf("after the end: %+v", refusal)
		}
	}
}

func TestEnvStartsFromAPositionAndTellsOfSlipsAndForfeits(t *testing.T) {
	t.Parallel()
	f := newFolder(t, store.Location{})
	f.write("broken.js", "function decide(view) { if (view.tick === 701) throw new Error('too soon'); return [] }")
	send := openEnv(t, f, "--vs", "broken.js")
	position := envReplyOf(t, send(`{"reset":{}}`)).View
	position.Tick = 700
	view, _ := json.Marshal(position)
	send(`{"reset":{"seed":1,"ticks":2.0,"from":` + string(view) + `}}`)
	first, second := envReplyOf(t, send(`{"orders":[{"player":7}]}`)), envReplyOf(t, send(`{"orders":[]}`))
	if len(first.Warnings) != 1 || first.Done || !second.Done || !strings.Contains(second.OpponentError, "too soon") {
		t.Errorf("%+v\nthen %+v", first, second)
	}
}

func TestEnvWritesToAFile(t *testing.T) {
	t.Parallel()
	f := newFolder(t, store.Location{})
	out, _ := os.Create(filepath.Join(f.dir, "out.jsonl"))
	defer out.Close()
	command := f.command("env")
	command.Stdin, command.Stdout = strings.NewReader(`{"reset":{}}`), out
	err := command.Run()
	if answer, _ := os.ReadFile(out.Name()); err != nil || envReplyOf(t, answer).View.TicksTotal != game.Ticks {
		t.Errorf("%v: %s", err, answer)
	}
}

func TestThePythonExampleLearnsToAimAtAPost(t *testing.T) {
	t.Parallel()
	const example = "../examples/learn.py"
	out, err := exec.Command(testenv.Program(t, "python3"), example, binary).CombinedOutput()
	if err != nil || !strings.Contains(string(out), "best: 16.5") {
		t.Errorf("%v: %s", err, out)
	}
	if text, _ := os.ReadFile(example); strings.Count(string(text), "\n") >= 60 {
		t.Error("the example is no longer short")
	}
}

// BenchmarkEnv waits for each answer before it sends the next orders, as a learner must.
func BenchmarkEnv(b *testing.B) {
	const orders = `{"orders":[{"player":0,"move":{"x":3,"y":20}},{"player":1,"move":{"x":20.5,"y":10.25}},{"player":2,"move":{"x":20.5,"y":30.25}},` +
		`{"player":3,"move":{"x":12.5,"y":20.25}},{"player":4,"move":{"x":30.5,"y":20.25}}]}`
	send := openEnv(b, newFolder(b, store.Location{}), "--vs", "wood-1")
	const matches = 200 // so that one iteration, as in `make load`, says little about starting up
	for b.Loop() {
		for range matches {
			send(`{"reset":{}}`)
			for range game.Ticks {
				send(orders)
			}
		}
	}
	b.ReportMetric(float64(b.N*matches*game.Ticks)/b.Elapsed().Seconds(), "steps/s")
}

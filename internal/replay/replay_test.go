package replay

import (
	"errors"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/sandbox"
)

func TestMain(m *testing.M) {
	sandbox.RunIfChild()
	os.Exit(m.Run())
}

func play(t testing.TB, home, away string) *Replay {
	t.Helper()
	pool, err := sandbox.NewPool(sandbox.Options{})
	if err != nil {
		t.Fatal(err)
	}
	defer pool.Close()
	report, err := pool.Play(t.Context(), "test", match.Spec{
		League: game.Highest(), Seed: "replay", Sources: [2]string{home, away},
	})
	if err != nil {
		t.Fatal(err)
	}
	return &Replay{Events: report.Events, Frames: report.Frames, Bots: report.Bots}
}

// jittery never runs in a straight line, which packs worst, and logs at every tick.
const jittery = `function decide(view) {
  console.log(view.tick, view.ball.pos, Math.random());
  const b = view.ball.pos, near = (v) => v + Math.random() * 20 - 10;
  return { orders: [0, 1, 2, 3, 4].map((player) => ({ player, move: { x: near(b.x), y: near(b.y) }, kick: { x: 60, y: near(20) } })) };
}`

func TestAMatchReadsBackWholeFromUnder30KB(t *testing.T) {
	top := bots.Of(game.Highest())
	for name, sources := range map[string][2]string{
		"tutorial":   {bots.Tutorial, bots.Tutorial},
		"top bosses": {top[len(top)-1].Source, top[len(top)-2].Source},
		"jittery":    {jittery, jittery},
		"forfeit":    {bots.Tutorial, "function decide(view) { if (view.tick == 9) null.x }"},
	} {
		played := play(t, sources[0], sources[1])
		data, err := played.Encode()
		if err != nil {
			t.Fatal(err)
		}
		t.Logf("%s: %d bytes, %d events", name, len(data), len(played.Events))
		if len(data) > 30_000 {
			t.Errorf("%s takes %d bytes", name, len(data))
		}
		if back, err := Decode(data); err != nil || !reflect.DeepEqual(back, played) || len(back.Frames) != game.Ticks {
			t.Errorf("%s does not read back: %v", name, err)
		}
	}
}

func TestDamageAndNewerFormatsAreTold(t *testing.T) {
	data, err := play(t, bots.Tutorial, bots.Tutorial).Encode()
	if err != nil {
		t.Fatal(err)
	}
	for length := 0; length < len(data); length += 97 {
		if _, err := Decode(data[:length]); !errors.Is(err, ErrDamaged) {
			t.Fatalf("cut to %d bytes: %v", length, err)
		}
	}
	data[len(data)/2] ^= 1
	if _, err := Decode(data); !errors.Is(err, ErrDamaged) {
		t.Errorf("a flipped bit: %v", err)
	}
	data[len(magic)]++
	if _, err := Decode(data); err == nil || !strings.Contains(err.Error(), "newer release") {
		t.Errorf("a newer format: %v", err)
	}
}

func FuzzFrames(f *testing.F) {
	f.Add(encodeFrames([]game.Frame{{Ball: game.Spot{3000, 2000}}, {Owner: game.PlayerID{Side: game.Nobody}}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		frames, err := decodeFrames(data, version)
		if err != nil {
			return
		}
		if again, err := decodeFrames(encodeFrames(frames), version); err != nil || !reflect.DeepEqual(again, frames) {
			t.Fatalf("%v does not read back: %v", frames, err)
		}
	})
}

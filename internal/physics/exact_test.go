package physics_test

import (
	"crypto/sha256"
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/physics"
)

// draws are the referee's, after the one that picks the first team.
func draws(seed string, count int) string {
	all := make([]float64, count)
	for n := range all {
		sum := sha256.Sum256(fmt.Appendf(nil, "%s:%d", seed, n+1))
		all[n] = float64(binary.BigEndian.Uint32(sum[:])) / (1 << 32)
	}
	text, _ := json.Marshal(all)
	return string(text)
}

// crowd is a position with everyone near the ball, which is often by a wall or a goal.
func crowd(league *game.League, random *rand.Rand, side game.Side) game.View {
	view := game.NewReferee(league, "").View(side)
	centre := game.Vec{X: []float64{3, 7, 30, 53, 57}[random.IntN(5)], Y: []float64{3, 20, 20, 37}[random.IntN(4)]}
	near := func() game.Vec {
		return game.Vec{X: centre.X + random.Float64()*6 - 3, Y: centre.Y + random.Float64()*6 - 3}
	}
	for i := range game.Squad {
		view.Me[i].Pos, view.Opp[i].Pos = near(), near()
		view.Me[i].Stamina.Value, view.Opp[i].Stamina.Value = random.Float64()*100, random.Float64()*10
	}
	if random.IntN(2) == 0 { // a keeper in the way of shots
		view.Me[game.Keeper].Pos, view.Opp[game.Keeper].Pos = game.Vec{X: 1, Y: 20}, game.Vec{X: 59, Y: 20}
	}
	at := near()
	view.Ball.Pos.X, view.Ball.Pos.Y = at.X, at.Y
	if random.IntN(4) == 0 { // an exact tie, if neither moves
		view.Me[4].Pos, view.Opp[4].Pos = at, at
	}
	return view
}

// A bot reads one view, steps its own state from then on, and throws if any later view differs from it by a bit.
func TestSteppingGivesTheRefereesBitsWhenGivenItsDraws(t *testing.T) {
	brawl, follow := read(t, "testdata/brawl.js"), read(t, "testdata/follow.js")
	for _, league := range game.Leagues {
		t.Run(league.Name, func(t *testing.T) {
			random := rand.New(rand.NewPCG(1, 2))
			seen := map[string]int{}
			for n := range 60 {
				seed := fmt.Sprint("exact-", n)
				side := game.NewReferee(league, seed).FirstTeam() // ties list the first team first
				shared := fmt.Sprintf("const SALT = %d;\n%s", n, brawl)
				var sources [2]string
				sources[side] = physics.Source + shared + "const DRAWS = " + draws(seed, 150) + ";\n" + follow
				sources[side.Other()] = shared +
					"function decide(view) { return { orders: mirrored(brawl(view.tick, 1)) } }"
				drill := &game.Drill{From: crowd(league, random, side), Ticks: 60}
				report := runner.Play(match.Spec{League: league, Seed: seed, Sources: sources, Drill: drill}, match.Attempt{
					Slowdown: 10,
				})
				for _, bot := range report.Bots {
					if bot.Forfeit != nil {
						t.Fatalf("seed %s: %+v", seed, *bot.Forfeit)
					}
				}
				for _, log := range report.Bots[side].Logs {
					seen[log.Text]++
				}
			}
			wanted := []string{"goal", "tackle", "kick", "tie", "wall"}
			if league.Air != nil {
				wanted = append(wanted, "catch", "bounce")
			}
			for _, what := range wanted {
				if seen[what] == 0 {
					t.Errorf("no %s was tried: %v", what, seen)
				}
			}
		})
	}
}

func TestPathsRacesAndKicksComeTrueInAMatch(t *testing.T) {
	const aside = "function decide() { return { orders: [0, 1, 2, 3, 4].map(player => ({ player, move: { x: 0, y: 0 } })) } }"
	for _, league := range game.Leagues {
		source := physics.Source + read(t, "testdata/promises.js")
		checked := lastLog[map[string]int](t, play(t,
			match.Spec{League: league, Seed: "aa", Sources: [2]string{source, aside}}))
		for _, what := range []string{"path", "race", "kick", "immunity"} {
			if checked[what] < 10 {
				t.Errorf("%s: too little was checked: %v", league.Name, checked)
			}
		}
	}
}

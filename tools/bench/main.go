// Command bench prints the CPU time of whole self-play matches, in the arena and on Node's vm.
//
//	go run ./tools/bench [-rounds N] [BOT.js ...]
//
// With no files, run it from the repository's root. docs/performance.md gives the method.
package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/sandbox"
)

//go:embed baseline.js
var baseline string

// A light bot, a searching one and one that allocates for every sum.
var standardBots = []string{
	"internal/bots/tutorial.js",
	"internal/testenv/testdata/tactician.js",
	"internal/testenv/testdata/styles/vec_wings.js",
}

// A series is what one process is asked to play.
type series struct {
	Source     string `json:"source"`
	Matches    int    `json:"matches"`
	FreshChild bool   `json:"freshChild"`
	League     string `json:"league"` // the first, if empty
}

type result struct {
	CPUMs float64 `json:"cpuMs"`
	Goals int     `json:"goals"`
}

func main() {
	sandbox.RunIfChild()
	rounds := flag.Int("rounds", 3, "times to measure each figure; the median is printed")
	player := flag.Bool("play", false, "play the series on standard input, as the benchmark has itself do")
	flag.Parse()

	var err error
	switch files := flag.Args(); {
	case *player:
		err = playSeries()
	case len(files) == 0:
		err = errors.Join(compareLeagues(*rounds), compare(standardBots, *rounds))
	default:
		err = compare(files, *rounds)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func compare(files []string, rounds int) error {
	node, err := exec.Command("node", "--version").Output()
	if err != nil {
		return fmt.Errorf("the comparison needs node on PATH: %w", err)
	}
	fmt.Printf("CPU ms per self-play match, median of %d rounds; %s %s/%s, Node %s\n", rounds, runtime.Version(), runtime.GOOS, runtime.GOARCH, node)
	const row = "%-22s %8s %10s %8s %12s %8s  %s\n"
	fmt.Printf(row, "bot", "arena", "Node vm", "ratio", "fresh child", "matches", "goals (arena/Node)")
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		m, err := measure(string(source), max(1, rounds))
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		ms := func(r result) string { return strconv.FormatFloat(r.CPUMs/float64(m.matches), 'f', 1, 64) }
		fmt.Printf(row, filepath.Base(file), ms(m.arena), ms(m.node), fmt.Sprintf("%.2fx", m.node.CPUMs/m.arena.CPUMs), ms(m.fresh),
			strconv.Itoa(m.matches), fmt.Sprintf("%d/%d", m.arena.Goals, m.node.Goals))
	}
	return nil
}

type measurement struct {
	matches            int
	arena, fresh, node result
}

// measure alternates the contenders, so that a change in the machine's load falls on each.
func measure(source string, rounds int) (m measurement, err error) {
	trial, err := onArena(series{Source: source, Matches: 1})
	if err != nil {
		return m, err
	}
	const roundMs, fewest, most = 2000, 3, 30
	m.matches = min(max(int(roundMs/trial.CPUMs), fewest), most)

	var arena, fresh, node []result
	for range rounds {
		a, errArena := onArena(series{Source: source, Matches: m.matches})
		f, errFresh := onArena(series{Source: source, Matches: m.matches, FreshChild: true})
		n, _, errNode := run(exec.Command("node", "-e", baseline), series{Source: source, Matches: m.matches})
		if err := errors.Join(errArena, errFresh, errNode); err != nil {
			return m, err
		}
		arena, fresh, node = append(arena, a), append(fresh, f), append(node, n)
	}
	m.arena, m.fresh, m.node = median(arena), median(fresh), median(node)
	return m, nil
}

func median(results []result) result {
	slices.SortFunc(results, func(a, b result) int { return int(1000 * (a.CPUMs - b.CPUMs)) })
	return results[len(results)/2]
}

// onArena plays in a process of its own, because the system then totals that process's time and its children's.
func onArena(s series) (result, error) {
	self, err := os.Executable()
	if err != nil {
		return result{}, err
	}
	r, state, err := run(exec.Command(self, "-play"), s)
	if err == nil {
		r.CPUMs = (state.UserTime() + state.SystemTime()).Seconds() * 1000
	}
	return r, err
}

func run(command *exec.Cmd, s series) (r result, state *os.ProcessState, err error) {
	input, err := json.Marshal(s)
	if err != nil {
		return r, nil, err
	}
	command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
	output, err := command.Output()
	if err == nil {
		err = json.Unmarshal(output, &r)
	}
	return r, command.ProcessState, err
}

func playSeries() error {
	var s series
	if err := json.NewDecoder(os.Stdin).Decode(&s); err != nil {
		return err
	}
	pool, err := sandbox.NewPool(sandbox.Options{})
	if err != nil {
		return err
	}
	defer pool.Close()

	var r result
	for i := range s.Matches {
		spec, tenant := match.Spec{League: game.FindLeague(s.League), Seed: fmt.Sprint("seed-", i), Sources: [2]string{s.Source, s.Source}}, "bench"
		if s.FreshChild {
			tenant = spec.Seed
		}
		report, err := pool.Play(context.Background(), tenant, spec)
		if err != nil {
			return err
		}
		for _, bot := range report.Bots {
			if bot.Forfeit != nil {
				return fmt.Errorf("the bot forfeits at tick %d: %s", bot.Forfeit.Tick, bot.Forfeit.Message.In(locale.English))
			}
		}
		r.Goals += report.Score.Home + report.Score.Away
	}
	return json.NewEncoder(os.Stdout).Encode(r)
}

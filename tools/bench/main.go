// Command bench prints the CPU time of whole self-play matches, in the arena and on Node.
//
//	go run ./tools/bench [-rounds N] [BOT.js ...]
//
// Run it from the repository's root. docs/performance.md gives the method.
package main

import (
	"cmp"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
)

// A light bot, a searching one, one that allocates for every sum, and a top boss.
var standardBots = []string{
	"internal/bots/tutorial.js",
	"internal/testenv/testdata/tactician.js",
	"internal/testenv/testdata/styles/vec_wings.js",
	"internal/bots/wood-8.js",
}

func main() {
	rounds := flag.Int("rounds", 3, "times to measure each figure; the median is printed")
	player := flag.Bool("play", false, "play the series on standard input, as the benchmark has itself do")
	flag.Parse()

	var err error
	if *player {
		err = playSeries()
	} else {
		err = benchmark(flag.Args(), max(1, *rounds))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func benchmark(files []string, rounds int) error {
	node, err := exec.Command("node", "--version").Output()
	if err != nil {
		return fmt.Errorf("the comparison needs node on PATH: %w", err)
	}
	folder, err := os.MkdirTemp("", "arena-bench")
	if err != nil {
		return err
	}
	defer os.RemoveAll(folder)
	a, err := buildArena(folder)
	if err != nil {
		return err
	}
	fmt.Printf("Medians of %d rounds; %s %s/%s, Node %s\n", rounds,
		runtime.Version(), runtime.GOOS, runtime.GOARCH, node)
	if len(files) == 0 {
		return errors.Join(compareLeagues(a, rounds), compare(a, standardBots, rounds))
	}
	return compare(a, files, rounds)
}

func compare(a arena, files []string, rounds int) error {
	const row = "%-14s %10s %10s %10s %10s %12s %8s  %s\n"
	fmt.Println("CPU ms per self-play match, and the arena's speed in a used child beside Node's vm")
	fmt.Printf(row, "bot", "used child", "new child", "Node vm", "Node bare", "speed", "matches", "goals (arena/Node)")
	for _, file := range files {
		source, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		matches, results, err := measure(a, string(source), rounds)
		if err != nil {
			return fmt.Errorf("%s: %w", file, err)
		}
		used, fresh, vm, bare := results[0], results[1], results[2], results[3]
		ms := func(r result) string { return fmt.Sprintf("%.1f", r.CPUMs/float64(matches)) }
		fmt.Printf(row, filepath.Base(file), ms(used), ms(fresh), ms(vm), ms(bare),
			fmt.Sprintf("%.2fx", vm.CPUMs/used.CPUMs), fmt.Sprint(matches), fmt.Sprintf("%d/%d", used.Goals, vm.Goals))
	}
	return nil
}

// measure returns how many matches it chose to play, and the results in a used child, in new ones, on Node's vm and on
// bare Node.
func measure(a arena, source string, rounds int) (matches int, results []result, err error) {
	trial, err := a.play(series{Source: source, Matches: 1})
	if err != nil {
		return 0, nil, err
	}
	const roundMs, fewest, most = 1200, 2, 30
	matches = min(max(int(roundMs/max(1, trial.CPUMs)), fewest), most)
	results, err = alternate(rounds,
		func() (result, error) { return a.play(series{Source: source, Matches: matches}) },
		func() (result, error) { return a.play(series{Source: source, Matches: matches, FreshChild: true}) },
		func() (result, error) { return onNode(series{Source: source, Matches: matches}) },
		func() (result, error) { return onNode(series{Source: source, Matches: matches, Bare: true}) },
	)
	return matches, results, err
}

// alternate returns each contender's median. They take turns, so that a change in the machine's load falls on each.
func alternate(rounds int, contenders ...func() (result, error)) (medians []result, err error) {
	results := make([][]result, len(contenders))
	for range rounds {
		for i, contender := range contenders {
			r, err := contender()
			if err != nil {
				return nil, err
			}
			results[i] = append(results[i], r)
		}
	}
	for _, all := range results {
		slices.SortFunc(all, func(a, b result) int { return cmp.Compare(a.CPUMs, b.CPUMs) })
		medians = append(medians, all[len(all)/2])
	}
	return medians, nil
}

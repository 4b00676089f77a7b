package main

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/sandbox"
)

//go:embed baseline.js
var baseline string

// A series is what one process is asked to play.
type series struct {
	Source     string `json:"source"`
	Matches    int    `json:"matches"`
	League     string `json:"league"`     // the first, if empty
	Program    string `json:"program"`    // of the arena's children
	FreshChild bool   `json:"freshChild"` // for each match
	Bare       bool   `json:"bare"`       // on Node, with no isolation or limit
}

type result struct {
	CPUMs float64 `json:"cpuMs"`
	Goals int     `json:"goals"`
}

// An arena is the path of the real program. A new child's cost depends on all that is linked into it.
type arena string

func buildArena(folder string) (arena, error) {
	program := filepath.Join(folder, "arena.exe") // Windows needs that ending, and other systems ignore it
	build := exec.Command("go", "build", "-o", program, "./cmd/arena")
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return "", fmt.Errorf("build the arena, from the repository's root: %w", err)
	}
	return arena(program), nil
}

// play plays in a process of its own, because the system then totals that process's time and its children's.
// It takes off the time of a process that only starts and warms up.
func (a arena) play(s series) (result, error) {
	self, err := os.Executable()
	if err != nil {
		return result{}, err
	}
	s.Program = string(a)
	_, startMs, err := run(exec.Command(self, "-play"), series{Program: s.Program})
	if err != nil {
		return result{}, err
	}
	r, totalMs, err := run(exec.Command(self, "-play"), s)
	r.CPUMs = totalMs - startMs
	return r, err
}

func onNode(s series) (result, error) {
	r, _, err := run(exec.Command("node", "-e", baseline), s)
	return r, err
}

func run(command *exec.Cmd, s series) (r result, cpuMs float64, err error) {
	input, err := json.Marshal(s)
	if err != nil {
		return r, 0, err
	}
	command.Stdin, command.Stderr = bytes.NewReader(input), os.Stderr
	output, err := command.Output()
	if err != nil {
		return r, 0, err
	}
	cpu := command.ProcessState.UserTime() + command.ProcessState.SystemTime()
	err = json.Unmarshal(output, &r)
	return r, cpu.Seconds() * 1000, err
}

func playSeries() error {
	var s series
	if err := json.NewDecoder(os.Stdin).Decode(&s); err != nil {
		return err
	}
	pool, err := sandbox.NewPool(sandbox.Options{Program: s.Program})
	if err != nil {
		return err
	}
	defer pool.Close()
	const usedTenant = "bench"
	warmUp := match.Spec{Sources: [2]string{bots.Tutorial, bots.Tutorial}}
	if _, err := pool.Play(context.Background(), usedTenant, warmUp); err != nil {
		return err
	}

	var r result
	for i := range s.Matches {
		seed, tenant := fmt.Sprint("seed-", i), usedTenant
		if s.FreshChild {
			tenant = seed
		}
		spec := match.Spec{League: game.FindLeague(s.League), Seed: seed, Sources: [2]string{s.Source, s.Source}}
		report, err := pool.Play(context.Background(), tenant, spec)
		if err != nil {
			return err
		}
		for _, bot := range report.Bots {
			if bot.Forfeit != nil {
				return fmt.Errorf("the bot forfeits at tick %d: %s", bot.Forfeit.Tick,
					bot.Forfeit.Message.In(locale.English))
			}
		}
		r.Goals += report.Score.Home + report.Score.Away
	}
	return json.NewEncoder(os.Stdout).Encode(r)
}

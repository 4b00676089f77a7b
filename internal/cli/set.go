package cli

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/script"
)

// numbers lists what --set and tune can change.
func (b localBot) numbers() ([]script.Number, error) {
	numbers, found := b.files().Numbers()
	if len(found) > 0 {
		return nil, &unfitBot{bot: b, found: found, inMarks: true}
	}
	return numbers, nil
}

// set returns the bot with other values for some numbers. Each setting is NAME=VALUE; where names repeat, it is
// FILE:NAME=VALUE or FILE:LINE=VALUE.
func (b localBot) set(settings []string) (localBot, error) {
	if len(settings) == 0 {
		return b, nil
	}
	numbers, err := b.numbers()
	if err != nil {
		return b, err
	}
	values := make([]float64, len(numbers))
	for i, n := range numbers {
		values[i] = n.Value
	}
	for _, setting := range settings {
		name, written, _ := strings.Cut(setting, "=")
		value, err := strconv.ParseFloat(strings.TrimSpace(written), 64)
		if err != nil || math.IsNaN(value) || math.IsInf(value, 0) {
			return b, problem.New(problem.BadRequest, "tools.bad_setting", "setting", problem.Excerpt(setting))
		}
		i, err := b.findNumber(numbers, strings.TrimSpace(name))
		if err != nil {
			return b, err
		}
		values[i] = value
	}
	b.Name += settingsNote(settings)
	return b.from(b.files().With(b.files().Edits(numbers, values)))
}

func (b localBot) findNumber(numbers []script.Number, name string) (int, error) {
	var named, marked []int
	var known, places []string
	for i, n := range numbers {
		place := fmt.Sprintf("%s:%d", n.File, n.Line)
		if known = append(known, n.Name); slices.Contains([]string{n.Name, n.File + ":" + n.Name, place}, name) {
			named, places = append(named, i), append(places, place)
			if n.Marked {
				marked = append(marked, i)
			}
		}
	}
	switch {
	case len(marked) == 1:
		return marked[0], nil
	case len(named) == 1:
		return named[0], nil
	case len(named) > 1:
		return 0, problem.New(problem.BadRequest, "tools.ambiguous_number", "name", name,
			"places", strings.Join(places, ", "), "first", places[0])
	case len(known) == 0:
		return 0, problem.New(problem.NotFound, "tools.no_marks", "bot", b.path)
	}
	return 0, problem.New(problem.NotFound, "tools.no_such_number", "name", problem.Excerpt(name), "bot", b.path,
		"known", strings.Join(known, ", "))
}

// settingsNote follows a bot's name, to tell it from the same file without them.
func settingsNote(settings []string) string {
	if len(settings) == 0 {
		return ""
	}
	return " (" + strings.Join(settings, " ") + ")"
}

// settingFlags are the flags of play that give one side these settings.
func settingFlags(settings []string, side game.Side) (flags string) {
	for _, setting := range settings {
		flags += [...]string{game.Home: " --set ", game.Away: " --set-away "}[side] + setting
	}
	return flags
}

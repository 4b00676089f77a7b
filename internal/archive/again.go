package archive

import (
	"context"
	"fmt"
	"reflect"
	"slices"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/script"
)

// Source returns a bot's code. It must not be shown to anyone but its owner.
func (a *Archive) Source(ctx context.Context, bot Bot) (string, error) {
	// Today's bosses need not be stored yet; those of earlier releases are.
	if boss, ok := bots.FindBoss(bot.Owner); ok && script.Hash(boss.Source) == bot.Hash {
		return boss.Source, nil
	}
	code, err := a.db.Source(ctx, bot.Owner, bot.Hash)
	if err != nil {
		return "", fmt.Errorf("read source %s of %s: %w", bot.Hash, bot.Owner, err)
	}
	return string(code), nil
}

// Spec returns what to play for a match between two stored bots.
func (a *Archive) Spec(
	ctx context.Context, league *game.League, seed string, sides [2]Bot,
) (spec match.Spec, err error) {
	spec.League, spec.Seed = league, seed
	for side, bot := range sides {
		if spec.Sources[side], err = a.Source(ctx, bot); err != nil {
			return match.Spec{}, err
		}
	}
	return spec, nil
}

// Again returns what to play to get the same match, whatever the speed of this machine.
func (a *Archive) Again(ctx context.Context, m *Record) (match.Spec, error) {
	spec, err := a.Spec(ctx, m.League, m.Seed, m.Bots)
	spec.Drill, spec.Timeouts = m.Drill, m.Timeouts()
	return spec, err
}

// Timeouts returns the forfeits that depended on the machine's speed, for match.Spec.
func (m *Record) Timeouts() *[2]*match.Forfeit { return &m.timeouts }

// Agrees reports whether playing the match again gave all that was stored of it: the result, every event,
// both op counts and, while there is a replay, every position.
func (m *Record) Agrees(report *match.Report) bool {
	if digest(report) != m.digest || report.Score != m.Score || report.Winner != m.Winner {
		return false
	}
	return m.Replay == nil ||
		slices.Equal(report.Frames, m.Replay.Frames) && reflect.DeepEqual(report.Events, m.Replay.Events)
}

package cli

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/script"
)

// localTenant lets every local match reuse a process: all the code is the user's own.
const localTenant = "local"

// localBot is a BOT of the command line.
type localBot struct {
	archive.Bot
	path, source string
	project      *script.Project // nil unless it was read from files
	// league is a boss's or a version's, and nil for any other bot.
	league  *game.League
	isDraft bool // it plays as the draft, whose path is no file
}

// loadBot reads a BOT. To play a file that is called tutorial or wood-1, write ./tutorial.
// A file that is called v3 or draft comes before the team's own on the server.
func (t *terminal) loadBot(ctx context.Context, name string) (localBot, error) {
	bot := localBot{Bot: archive.Bot{Name: filepath.Base(name)}, path: name}
	var err error
	if boss, ok := bots.FindBoss(name); ok {
		bot.Owner, bot.source, bot.league = boss.Key, boss.Source, boss.League
	} else if name == "tutorial" {
		bot.source = bots.Tutorial
	} else if bot, err = openFile(name); errors.Is(err, fs.ErrNotExist) {
		err = problem.New(problem.NotFound, "cli.no_such_bot", "name", name, "bosses", bots.Keys())
		if own, ok := serverOpponent(name); ok && own.Kind != string(lab.BossOpponent) &&
			own.Kind != string(lab.TeamOpponent) {
			bot, err = t.fetchBot(ctx, name, own)
		}
	}
	bot.Hash = script.Hash(bot.source)
	return bot, err
}

func (t *terminal) loadBots(ctx context.Context, names ...string) ([]localBot, error) {
	loaded := make([]localBot, len(names))
	for i, name := range names {
		var err error
		if loaded[i], err = t.loadBot(ctx, name); err != nil {
			return nil, err
		}
	}
	return loaded, nil
}

// readSource returns a file's text, or refuses one that the server would not take.
func readSource(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	const most = 2*script.MaxBytes + 2 // as UTF-16
	raw, err := io.ReadAll(io.LimitReader(file, most+1))
	if err != nil {
		return "", err
	}
	source, err := script.Decode(raw)
	if len(raw) > most || len(source) > script.MaxBytes {
		return "", problem.New(problem.CodeTooLarge, "cli.too_large", "file", path, "limit", script.MaxBytes)
	}
	if err != nil {
		return "", problem.New(problem.CodeInvalid, "cli.not_utf8", "file", path)
	}
	return source, nil
}

func (t *terminal) localPool() (*sandbox.Pool, error) {
	return sandbox.NewPool(sandbox.Options{Log: t.log()})
}

// playOnce plays a match in a child of its own.
func (t *terminal) playOnce(ctx context.Context, spec match.Spec) (*match.Report, error) {
	pool, err := t.localPool()
	if err != nil {
		return nil, err
	}
	defer pool.Close()
	return pool.Play(ctx, localTenant, spec)
}

type checkCommand struct {
	Bot string `arg:""`
	leagueFlag
	jsonFlag
}

func (c checkCommand) Run(ctx context.Context, t *terminal) error {
	if _, err := c.rules(); err != nil { // loading sees no view, so a check is the same in every league
		return err
	}
	bot, found, err := c.diagnose(ctx, t)
	if err != nil {
		return err
	}
	verdict := t.Check(found)
	err = t.result(c.jsonFlag, verdict, func() {
		t.diagnostics(bot, verdict.Diagnostics)
		if verdict.OK {
			t.say("cli.can_play", "name", c.Bot, "bytes", len(bot.source))
		} else {
			t.say("cli.cannot_play", "name", c.Bot)
		}
	})
	if err == nil && !verdict.OK {
		return errReported
	}
	return err
}

// diagnose counts a file that is too large, or is not text, among the things that a check finds.
func (c checkCommand) diagnose(ctx context.Context, t *terminal) (localBot, []script.Diagnostic, error) {
	bot, err := t.loadBot(ctx, c.Bot)
	switch unfit, isUnfit := errors.AsType[*unfitBot](err); {
	case isUnfit:
		return bot, unfit.found, nil
	case problem.Has(err, problem.CodeTooLarge):
		message := locale.M("cli.too_large.message", "file", c.Bot, "limit", script.MaxBytes)
		return bot, []script.Diagnostic{{Severity: script.Error, Code: string(problem.CodeTooLarge), Message: message}}, nil
	case problem.Has(err, problem.CodeInvalid):
		return bot, []script.Diagnostic{{Severity: script.Error, Code: "not_utf8", Message: locale.M("script.not_utf8")}}, nil
	case err != nil:
		return bot, nil, err
	}
	pool, err := t.localPool()
	if err != nil {
		return bot, nil, err
	}
	defer pool.Close()
	checked, err := pool.Check(ctx, localTenant, bot.source)
	return bot, bot.withFileWarnings(checked.Diagnostics), err
}

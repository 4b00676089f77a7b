package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/script"
)

// unfitBot is the error of a bot that cannot be used, with what is wrong in it.
type unfitBot struct {
	bot     localBot
	found   []script.Diagnostic
	inMarks bool // it could play, but not be tuned
}

func (u *unfitBot) Error() string { return u.bot.path + " cannot play" }

func (u *unfitBot) explain(t *terminal) {
	t.diagnostics(u.bot, t.Diagnostics(u.found))
	if u.inMarks {
		t.say("tools.bad_marks", "name", u.bot.path)
	} else {
		t.say("cli.cannot_play", "name", u.bot.path)
	}
}

// openFile reads a file, and bundles it with whatever it imports.
func openFile(path string) (localBot, error) {
	bot := localBot{Bot: archive.Bot{Name: filepath.Base(path)}, path: path}
	project, err := script.Open(path)
	switch {
	case errors.Is(err, script.ErrTooLarge):
		return bot, problem.New(problem.CodeTooLarge, "cli.too_large", "file", path, "limit", script.MaxBytes)
	case errors.Is(err, script.ErrNotUTF8):
		return bot, problem.New(problem.CodeInvalid, "cli.not_utf8", "file", path)
	case err != nil:
		return bot, err
	}
	return bot.from(project)
}

// from is the bot with a project's code. It has the project even if that cannot be bundled.
func (b localBot) from(project *script.Project) (localBot, error) {
	b.project, b.source, b.Hash = project, project.Source, script.Hash(project.Source)
	if script.HasError(project.Diagnostics) {
		return b, &unfitBot{bot: b, found: project.Diagnostics}
	}
	return b, nil
}

// loadFile reads a bot that must be a file.
func loadFile(path string) (localBot, error) {
	bot, err := openFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		err = problem.New(problem.NotFound, "shell.no_file", "file", path)
	}
	return bot, err
}

func (b localBot) isBundled() bool { return b.project != nil && b.project.Bundled }

// files is the bot's project, which for a boss or a draft is its one source.
func (b localBot) files() *script.Project {
	if b.project == nil {
		return script.Single(b.Name, b.source)
	}
	return b.project
}

// isMain reports whether a diagnostic's or a profile's file is the one that the user named.
func (b localBot) isMain(file string) bool {
	return file == "" || file == b.files().Main && (b.isBundled() || !script.IsBundle(b.source))
}

// pathOf is how the user would name one of the bot's files from here.
func (b localBot) pathOf(file string) string {
	switch {
	case b.isMain(file) && (file == "" || !b.isDraft):
		return b.path
	case !b.isBundled(): // a bundle, away from its files
		return file
	}
	here, err := filepath.Abs(".")
	if err == nil {
		here, err = filepath.EvalSymlinks(here)
	}
	if relative, failed := filepath.Rel(here, b.project.Path(file)); err == nil && failed == nil &&
		!filepath.IsAbs(b.path) {
		return relative
	}
	return b.project.Path(file)
}

// holds reports whether a path is one of the files that the bot was read from.
func (b localBot) holds(path string) bool {
	return b.project != nil && slices.ContainsFunc(b.project.Names(), func(name string) bool {
		return sameFile(b.project.Path(name), path)
	})
}

func sameFile(a, b string) bool {
	first, err := os.Stat(a)
	if err != nil {
		return false
	}
	second, err := os.Stat(b)
	return err == nil && os.SameFile(first, second)
}

// where writes a place as compilers do, so that editors can jump to it.
func (b localBot) where(at script.Place) string {
	where := b.pathOf(at.File)
	for _, n := range []int{at.Line, at.Column} {
		if n > 0 {
			where += fmt.Sprintf(":%d", n)
		}
	}
	return where
}

// excerpt is the text around a place, or "" if its file is not here.
func (b localBot) excerpt(at script.Place, reach int) string {
	text := b.source
	if !b.isMain(at.File) || b.isBundled() && at.File != "" {
		text = b.files().Text(at.File)
	}
	lines := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(strings.TrimPrefix(text, "\ufeff")), "\n")
	if at.Line < 1 || at.Line > len(lines) {
		return ""
	}
	line := []rune(lines[at.Line-1])
	column := min(max(at.Column-1, 0), len(line))
	return string(line[max(0, column-reach):min(len(line), column+reach)])
}

// finding prints a message, and then the line that it is about.
func (t *terminal) finding(bot localBot, at script.Place, message string) {
	t.line(bot.where(at) + ": " + message)
	const reach = 60 // characters either side, for code that is all on one line
	if text := bot.excerpt(at, reach); text != "" {
		t.line(fmt.Sprintf("%5d | %s", at.Line, text))
	}
}

func (t *terminal) diagnostics(bot localBot, found []apitypes.Diagnostic) {
	for _, d := range found {
		t.finding(bot, script.Place{File: d.File, Line: d.Line, Column: d.Column},
			t.Lang.T("cli.severity."+d.Severity)+": "+d.Message)
	}
}

// describeForfeit prints a forfeit and the calls that led to it, and then a blank line. Without one it prints nothing.
func (t *terminal) describeForfeit(bot localBot, f *apitypes.Forfeit) {
	if f == nil {
		return
	}
	t.finding(bot, script.Place{File: f.File, Line: f.Line, Column: f.Column}, t.Lang.T("cli.forfeit", "tick", f.Tick,
		"reason", f.Reason, "message", f.Message))
	for _, frame := range f.Stack {
		t.say("tools.frame", "function", frame.Function, "place", bot.where(frame.Place))
	}
	if f.View != nil {
		t.say("cli.forfeit_view")
	}
	t.line("")
}

// withFileWarnings adds the warnings that only the bot's own files show, because bundling rewrote their cause.
func (b localBot) withFileWarnings(found []script.Diagnostic) []script.Diagnostic {
	for _, d := range b.files().Diagnostics {
		if !slices.ContainsFunc(found, func(f script.Diagnostic) bool {
			return f.Code == d.Code && f.File == d.File && f.Line == d.Line
		}) {
			found = append(found, d)
		}
	}
	return found
}

type bundleCommand struct {
	File string `arg:"" help:"The bot's main file."`
	Out  string `placeholder:"FILE" help:"Write the source here instead of printing it."`
	jsonFlag
}

func (c bundleCommand) Run(ctx context.Context, t *terminal) error {
	bot, err := t.loadBot(ctx, c.File)
	if err != nil {
		return err
	}
	if c.Out != "" {
		if bot.holds(c.Out) {
			return problem.New(problem.Conflict, "tools.out_is_input", "file", c.Out)
		}
		if err := os.WriteFile(c.Out, []byte(bot.source), 0o666); err != nil {
			return err
		}
	}
	t.onStderr().diagnostics(bot, t.Diagnostics(bot.files().Diagnostics))
	if c.Out == "" && !c.JSON {
		if isTerminal(t.out) {
			bot.source = plain(strings.ReplaceAll(bot.source, "\r\n", "\n"))
		}
		_, err := io.WriteString(t.out, bot.source)
		return err
	}
	bundled := struct {
		Code  string   `json:"code"`
		Hash  string   `json:"hash"`
		Bytes int      `json:"bytes"`
		Files []string `json:"files"`
	}{bot.source, bot.Hash, len(bot.source), bot.files().Names()}
	return t.result(c.jsonFlag, bundled, func() {
		t.say("tools.bundled", "file", c.Out, "bytes", bundled.Bytes,
			"limit", script.MaxBytes, "count", len(bundled.Files))
	})
}

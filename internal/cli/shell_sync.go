package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"slices"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/client"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/script"
)

// syncFlags are what pull and push share.
type syncFlags struct {
	File string `arg:"" optional:"" help:"The bot's file. The default is the one last pushed from this folder, or bot.js."`
	teamFlags
	jsonFlag
}

// open also settles which file is meant.
func (f *syncFlags) open(ctx context.Context, t *terminal) (*client.Client, apitypes.Team, *syncMemory, error) {
	server, err := f.connect(t)
	if err != nil {
		return nil, apitypes.Team{}, nil, err
	}
	team, err := server.Team(ctx)
	if err != nil {
		return nil, team, nil, err
	}
	if f.File == "" {
		f.File = folderFile(team.ID)
	}
	memory, err := recall(f.File, team.ID)
	return server, team, memory, err
}

type pullCommand struct {
	syncFlags
	Force bool `help:"Overwrite edits that have not been pushed."`
}

func (c pullCommand) Run(ctx context.Context, t *terminal) error {
	server, team, memory, err := c.open(ctx, t)
	if err != nil {
		return err
	}
	draft, err := server.Draft(ctx)
	if err != nil {
		return err
	}
	bot, err := openFile(c.File)
	local := bot.source
	same := err == nil && local == draft.Code
	own, _ := openFile(folderFile(team.ID))
	if !same && script.IsBundle(draft.Code) && (bot.isBundled() || own.isBundled() && own.holds(c.File)) {
		return problem.New(problem.Conflict, "tools.project_kept", "file", c.File)
	}
	unfit := bot.isBundled() && !same || problem.Has(err, problem.CodeTooLarge) || problem.Has(err, problem.CodeInvalid)
	if err != nil && !unfit && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// Nothing is lost with an empty file, the starter, or text that the server has had.
	expendable := []string{textHash(""), textHash(bots.FirstTutorial), textHash(draft.Code), memory.syncedText()}
	for _, l := range game.Leagues {
		expendable = append(expendable, textHash(bots.Starter(l)))
	}
	edited := unfit || !slices.Contains(expendable, textHash(local))
	if edited && !c.Force {
		return problem.New(problem.Conflict, "shell.local_edits", "file", c.File)
	}

	if !same {
		if err := os.WriteFile(c.File, []byte(draft.Code), 0o666); err != nil {
			return err
		}
	}
	if err := memory.pulled(draft.Code); err != nil {
		return err
	}
	pulled := struct {
		File           string `json:"file"`
		Hash           string `json:"hash"`
		Changed        bool   `json:"changed"`
		OverwroteEdits bool   `json:"overwroteEdits"`
	}{c.File, draft.Hash, !same, edited}
	return t.result(c.jsonFlag, pulled, func() {
		switch {
		case same:
			t.say("shell.up_to_date", "file", c.File)
		case edited:
			t.say("shell.pulled_over_edits", "file", c.File)
		default:
			t.say("shell.pulled", "file", c.File, "bytes", len(draft.Code))
		}
	})
}

type pushCommand struct {
	syncFlags
	leagueFlag
	Note  string `placeholder:"TEXT" help:"What changed, for the owner's review."`
	Force bool   `help:"Save even if someone else has changed the draft."`
}

// Run succeeds when the code is saved, as it is even with errors.
func (c pushCommand) Run(ctx context.Context, t *terminal) error {
	server, team, memory, err := c.open(ctx, t)
	if err != nil {
		return err
	}
	bot, err := loadFile(c.File)
	if err != nil {
		return err
	}
	request := apitypes.SaveRequest{League: c.League, Code: &bot.source, Note: c.Note}
	if !c.Force && script.Hash(bot.source) != team.Draft.Hash {
		request.BaseHash = memory.baseHash(team.Draft.Hash)
	}
	saved, err := server.Save(ctx, request)
	if _, stale := client.Refused(err, problem.DraftChanged); stale {
		return problem.New(problem.DraftChanged, "shell.draft_changed", "file", c.File)
	}
	if err != nil {
		return err
	}
	if err := errors.Join(memory.pushed(bot.source), rememberFile(c.File, team.ID)); err != nil {
		t.log().Warn(t.Lang.T("shell.not_remembered"), "error", err)
	}
	return t.result(c.jsonFlag, saved, func() {
		t.diagnostics(bot, saved.Diagnostics)
		t.say("shell.pushed", "file", c.File, "bytes", saved.Bytes)
		if slices.ContainsFunc(saved.Diagnostics, func(d apitypes.Diagnostic) bool {
			return d.Severity == string(script.Error)
		}) {
			t.say("cli.cannot_play", "name", c.File)
		}
		t.say("shell.review", "url", saved.ReviewURL)
	})
}

package team

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"
	"unicode/utf8"

	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/quota"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

const (
	// KeptDrafts is how many of its latest drafts a team keeps on each shelf.
	KeptDrafts = 100
	// ReviewLifetime is how long an older draft stays after its review page was last opened.
	ReviewLifetime = 30 * 24 * time.Hour
	// MaxNote is the longest note, in characters.
	MaxNote = 2000
	// SaveBurst is how many drafts a team can save at once; after that it can save one a second.
	SaveBurst = 150
)

// Draft is a piece of code that a team has saved.
type Draft struct {
	Hash, Code, Note string
	SavedAt          time.Time
	SavedBy          Author
	// SetAside says that it has lost a conflict.
	SetAside bool
	// Checked is false if the server was too busy to look at the code; Diagnostics then says only that.
	Checked     bool
	Diagnostics []script.Diagnostic
}

// Edit is a request to save code. With a BaseHash it is refused unless that is still the current draft.
type Edit struct {
	Code, Note, BaseHash string
	By                   Author
	// Aside and Overrule settle a conflict. Aside puts the code in History, and leaves the current draft as it is.
	// Overrule saves as usual. Either way, later saves do not push the loser out of History.
	Aside, Overrule bool
}

// Drafts keeps teams' unpublished code.
type Drafts struct {
	db    *store.DB
	gate  *quota.Gate
	pool  *sandbox.Pool
	saves *quota.Throttle
}

// NewDrafts checks code in this pool, as the gate allows.
func NewDrafts(db *store.DB, gate *quota.Gate, pool *sandbox.Pool) *Drafts {
	return &Drafts{db: db, gate: gate, pool: pool, saves: quota.NewThrottle(SaveBurst, time.Second)}
}

// CheckSize refuses code that is over the limit.
func CheckSize(code string) error {
	if len(code) > script.MaxBytes {
		return problem.New(problem.CodeTooLarge, "team.code_too_large", "bytes", len(code), "limit", script.MaxBytes)
	}
	return nil
}

// Save makes the code the team's current draft, whether or not it has errors.
func (d *Drafts) Save(ctx context.Context, teamID string, edit Edit) (Draft, error) {
	if err := CheckSize(edit.Code); err != nil {
		return Draft{}, err
	}
	if utf8.RuneCountInString(edit.Note) > MaxNote || !store.IsText(edit.Note) {
		return Draft{}, problem.New(problem.BadRequest, "team.bad_note", "limit", MaxNote)
	}
	if wait := d.saves.Take(teamID); wait > 0 {
		return Draft{}, problem.Wait(problem.RateLimited, "team.too_many_saves", wait)
	}
	draft := Draft{
		Hash: script.Hash(edit.Code), Code: edit.Code, Note: edit.Note, SavedBy: edit.By, Diagnostics: notChecked,
	}
	diagnostics, cpu, err := d.diagnose(ctx, teamID, edit.Code)
	if err == nil {
		draft.Checked, draft.Diagnostics = true, diagnostics
	} else if !problem.Has(err, problem.Busy) && !problem.Has(err, problem.RateLimited) {
		return Draft{}, err
	}

	// The check is paid for even if the client has gone or the edit is stale.
	ctx = context.WithoutCancel(ctx)
	var stale error
	err = d.db.Write(ctx, func(tx *store.Tx) error {
		team, err := tx.LockTeam(ctx, teamID)
		if err != nil {
			return err
		}
		draft.SavedAt = store.Time(store.Now())
		switch {
		case edit.BaseHash != "" && !names(edit.BaseHash, team.DraftHash):
			stale = problem.New(problem.DraftChanged, "team.draft_changed", "hash", team.DraftHash)
		case edit.Aside:
			err = storeDraft(ctx, tx, teamID, draft, conflictShelf)
		case edit.Overrule:
			if err = shelve(ctx, tx, teamID, team.DraftHash, conflictShelf); err == nil {
				err = saveDraft(ctx, tx, teamID, draft)
			}
		default:
			err = saveDraft(ctx, tx, teamID, draft)
		}
		if err != nil {
			return err
		}
		return quota.Charge(ctx, tx, teamID, cpu)
	})
	return draft, errors.Join(err, stale)
}

var notChecked = []script.Diagnostic{
	{Severity: script.Warning, Code: "not_checked", Message: locale.M("team.not_checked")},
}

// Get returns the team's own draft with this hash, or its short form. Code that it has published counts as a draft for
// ever.
func (d *Drafts) Get(ctx context.Context, teamID, hash string) (Draft, error) {
	hash, err := d.wholeHash(ctx, teamID, hash)
	if err != nil {
		return Draft{}, err
	}
	row, err := d.db.Draft(ctx, teamID, hash)
	if store.IsMissing(err) {
		var version query.Version
		version, err = d.db.VersionByHash(ctx, teamID, hash)
		row = query.Draft{Hash: hash, Note: version.Note, SavedAt: version.PublishedAt, Diagnostics: "[]"}
	}
	if store.IsMissing(err) {
		return Draft{}, problem.New(problem.NotFound, "team.unknown_draft", "kept", KeptDrafts)
	}
	if err != nil {
		return Draft{}, err
	}
	draft, err := draftFromRow(row)
	if err != nil {
		return Draft{}, err
	}
	code, err := d.db.Source(ctx, teamID, hash)
	draft.Code = string(code)
	return draft, err
}

func draftFromRow(row query.Draft) (Draft, error) {
	draft := Draft{
		Hash: row.Hash, Note: row.Note, SavedAt: store.Time(row.SavedAt), SavedBy: Author(row.SavedBy),
		Checked:  row.Diagnostics != "",
		SetAside: row.Shelf == int64(conflictShelf),
	}
	if !draft.Checked {
		draft.Diagnostics = notChecked
	} else if err := json.Unmarshal([]byte(row.Diagnostics), &draft.Diagnostics); err != nil {
		return Draft{}, fmt.Errorf("read a draft's diagnostics: %w", err)
	}
	return draft, nil
}

// History returns the team's drafts, newest first, without their code.
func (d *Drafts) History(ctx context.Context, teamID string) ([]Draft, error) {
	rows, err := d.db.Drafts(ctx, teamID)
	if err != nil {
		return nil, err
	}
	drafts := make([]Draft, len(rows))
	for i, row := range rows {
		if drafts[i], err = draftFromRow(row); err != nil {
			return nil, err
		}
	}
	return drafts, nil
}

// Restore is the owner making an earlier draft, or a version's code, the current draft. The one that it replaces stays
// in History.
func (d *Drafts) Restore(ctx context.Context, teamID, hash string) (Draft, error) {
	old, err := d.Get(ctx, teamID, hash)
	if err != nil {
		return Draft{}, err
	}
	return d.Save(ctx, teamID, Edit{Code: old.Code, Note: old.Note, By: Owner})
}

// Playable returns a draft that is known to load, checking it now if that was not done when it was saved.
func (d *Drafts) Playable(ctx context.Context, teamID, hash string) (Draft, error) {
	draft, err := d.Get(ctx, teamID, hash)
	if err != nil {
		return Draft{}, err
	}
	if !draft.Checked {
		if draft.Diagnostics, err = d.Check(ctx, teamID, draft.Code); err != nil {
			return Draft{}, err
		}
		draft.Checked = true
	}
	if script.HasError(draft.Diagnostics) {
		return Draft{}, problem.Invalid(draft.Diagnostics)
	}
	return draft, nil
}

// Check returns the diagnostics of code without saving it. A draft that has this code keeps them.
func (d *Drafts) Check(ctx context.Context, teamID, code string) ([]script.Diagnostic, error) {
	if err := CheckSize(code); err != nil {
		return nil, err
	}
	diagnostics, cpu, err := d.diagnose(ctx, teamID, code)
	if err != nil {
		return nil, err
	}
	ctx = context.WithoutCancel(ctx)
	stored, _ := json.Marshal(diagnostics) // plain data
	return diagnostics, d.db.Write(ctx, func(tx *store.Tx) error {
		if err := tx.SetDiagnostics(ctx, teamID, script.Hash(code), string(stored)); err != nil {
			return err
		}
		return quota.Charge(ctx, tx, teamID, cpu)
	})
}

// diagnose compiles and loads code, and returns the CPU to charge for it.
func (d *Drafts) diagnose(ctx context.Context, teamID, code string) ([]script.Diagnostic, time.Duration, error) {
	var checked sandbox.Checked
	err := d.gate.OnCheckCore(ctx, teamID, func(ctx context.Context) (err error) {
		checked, err = d.pool.Check(ctx, teamID, code)
		return err
	})
	return checked.Diagnostics, checked.CPU, err
}

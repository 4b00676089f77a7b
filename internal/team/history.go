package team

import (
	"context"
	"encoding/json"

	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// Author is who last saved a draft. It is "" for the starter, and for drafts older than this record.
type Author string

// The authors.
const (
	Owner Author = "owner" // on the site
	Agent Author = "agent" // with the key
)

// A shelf holds up to KeptDrafts of a team's history, so an agent that saves often pushes out only its own work.
// A draft never moves to a lower shelf. The numbers are stored.
type shelf int64

const (
	agentShelf shelf = iota
	ownerShelf
	conflictShelf
)

// saveDraft makes a draft the current one.
func saveDraft(ctx context.Context, tx *store.Tx, teamID string, draft Draft) error {
	if err := tx.SetCurrentDraft(ctx, teamID, draft.Hash); err != nil {
		return err
	}
	if draft.SavedBy == Owner {
		return storeDraft(ctx, tx, teamID, draft, ownerShelf)
	}
	return storeDraft(ctx, tx, teamID, draft, agentShelf)
}

func storeDraft(ctx context.Context, tx *store.Tx, teamID string, draft Draft, on shelf) error {
	var diagnostics []byte
	if draft.Checked {
		diagnostics, _ = json.Marshal(draft.Diagnostics) // plain data
	}
	now := draft.SavedAt.UnixMilli()
	source := query.SaveSourceParams{Owner: teamID, Hash: draft.Hash, UsedAt: now, Code: []byte(draft.Code)}
	if err := tx.SaveSource(ctx, source); err != nil {
		return err
	}
	err := tx.SaveDraft(ctx, query.SaveDraftParams{
		TeamID: teamID, Hash: draft.Hash, Note: draft.Note, Diagnostics: string(diagnostics), SavedAt: now,
		SavedBy: string(draft.SavedBy),
	})
	if err != nil {
		return err
	}
	return shelve(ctx, tx, teamID, draft.Hash, on)
}

// shelve puts a draft on a shelf, and drops the oldest there that are neither current nor under review.
func shelve(ctx context.Context, tx *store.Tx, teamID, hash string, on shelf) error {
	if err := tx.RaiseDraft(ctx, teamID, hash, int64(on)); err != nil {
		return err
	}
	return tx.TrimDrafts(ctx, query.TrimDraftsParams{
		TeamID: teamID, Shelf: int64(on), ReviewedBefore: store.Now() - ReviewLifetime.Milliseconds(), Keep: KeptDrafts,
	})
}

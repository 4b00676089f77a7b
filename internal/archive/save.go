package archive

import (
	"context"
	"encoding/json"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// Packed is a match that is ready to be stored. Packing is kept out of the transaction because it takes time.
type Packed struct {
	match  *Record
	row    query.InsertMatchParams
	replay []byte
}

// Pack encodes a match that has its replay.
func (m *Record) Pack() (*Packed, error) {
	stats, _ := json.Marshal(m.Stats)       // plain data
	timeouts, _ := json.Marshal(m.timeouts) // likewise
	drill, _ := json.Marshal(m.Drill)       // likewise
	home, away := m.Bots[game.Home], m.Bots[game.Away]
	packed := &Packed{match: m, row: query.InsertMatchParams{
		ID: m.ID, Kind: string(m.Kind), SeriesID: m.SeriesID, Turn: int64(m.Turn), AskerSide: m.AskerSide.String(),
		Seed: m.Seed, League: m.League.Name, RulesVersion: int64(m.RulesVersion), Engine: m.Engine,
		HomeOwner: home.Owner, HomeVersion: int64(home.Version), HomeHash: home.Hash,
		AwayOwner: away.Owner, AwayVersion: int64(away.Version), AwayHash: away.Hash,
		HomeGoals: int64(m.Score.Home), HomeForfeit: string(m.Forfeits[game.Home]),
		AwayGoals: int64(m.Score.Away), AwayForfeit: string(m.Forfeits[game.Away]),
		Winner: m.Winner.String(), Stats: string(stats), Timeouts: string(timeouts), Digest: m.digest,
		PlayedAt: m.PlayedAt.UnixMilli(), Drill: string(drill),
		HomeCpu: m.Replay.Bots[game.Home].CPU.Microseconds(), AwayCpu: m.Replay.Bots[game.Away].CPU.Microseconds(),
	}}
	if m.Kind == Simulation {
		packed.row.Asker = m.Bots[m.AskerSide].Owner
	}
	var err error
	packed.replay, err = m.Replay.Encode()
	return packed, err
}

// Save stores the match with its replay, and adds an official one to both teams' lists.
func (p *Packed) Save(ctx context.Context, tx *store.Tx) error {
	if err := tx.InsertMatch(ctx, p.row); err != nil {
		return err
	}
	var prunableAt int64
	if p.match.Kind == Ladder || p.match.Kind == Boss {
		prunableAt = p.row.PlayedAt
	}
	if err := tx.InsertReplay(ctx, p.row.ID, prunableAt, p.replay); err != nil {
		return err
	}
	for _, bot := range p.match.Bots {
		if p.match.Kind != Simulation && bot.TeamID() != "" {
			if err := tx.InsertAppearance(ctx, bot.Owner, p.row.PlayedAt, p.row.ID); err != nil {
				return err
			}
		}
	}
	return nil
}

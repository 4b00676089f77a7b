package cli

import (
	"context"

	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/server"
)

type verifyCommand struct {
	MatchID string `arg:""`
	dataFlags
	jsonFlag
}

type verification struct {
	MatchID   string `json:"matchId"`
	Identical bool   `json:"identical"`
	// The engines are the one that played the match, and this program's.
	StoredEngine string `json:"storedEngine"`
	Engine       string `json:"engine"`
}

func (c verifyCommand) Run(ctx context.Context, t *terminal) error {
	return c.withDatabase(ctx, t, false, func(records *server.Records) error {
		stored, err := records.Archive.Unsealed().Get(ctx, c.MatchID)
		if err != nil {
			return err
		}
		spec, err := records.Archive.Again(ctx, stored)
		if err != nil {
			return err
		}
		report, err := t.playOnce(ctx, spec)
		if err != nil {
			return err
		}

		v := verification{stored.ID, stored.Agrees(report), stored.Engine, match.Engine}
		err = t.result(c.jsonFlag, v, func() {
			if v.Identical {
				t.say("cli.identical", "id", v.MatchID, "home", report.Score.Home, "away", report.Score.Away,
					"events", len(report.Events))
			} else {
				t.say("cli.different", "id", v.MatchID, "home", report.Score.Home,
					"away", report.Score.Away, "engine", v.Engine,
					"storedHome", stored.Score.Home, "storedAway", stored.Score.Away, "storedEngine", v.StoredEngine)
			}
		})
		if err == nil && !v.Identical {
			return errReported
		}
		return err
	})
}

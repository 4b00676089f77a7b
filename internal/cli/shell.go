package cli

import (
	"context"
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/client"
	"github.com/football-code-arena/arena/internal/guide"
	"github.com/football-code-arena/arena/internal/physics"
	"github.com/football-code-arena/arena/internal/rating"
)

// botFile is the bot of a starter folder.
const botFile = "bot.js"

const usualURL = "http://localhost:3000"

type urlFlag struct {
	URL string `env:"ARENA_URL" name:"url" default:"${url}" placeholder:"URL" help:"The server (default: ${default})."`
}

// teamFlags say which team of which server a command acts for.
type teamFlags struct {
	urlFlag
	Key string `env:"ARENA_KEY" placeholder:"KEY" help:"The team's key. Prefer the variable: other users of this machine can see a flag."`
}

func (f teamFlags) connect(t *terminal) (*client.Client, error) {
	return client.New(f.URL, f.Key, t.Lang)
}

// jsconfig makes editors check each bot by itself, against arena.d.ts and the language alone.
const jsconfig = `{
  "compilerOptions": {
    "checkJs": true,
    "noEmit": true,
    "strict": false,
    "target": "ES2022",
    "lib": ["ES2023"],
    "types": [],
    "moduleDetection": "force"
  }
}
`

type initCommand struct {
	Dir string `arg:"" default:"." help:"The folder (default: this one). Files that exist are kept."`
	leagueFlag
	urlFlag
	jsonFlag
}

func (c initCommand) Run(t *terminal) error {
	base, err := client.BaseURL(c.URL)
	if err != nil {
		return err
	}
	rules, err := c.rules()
	if err != nil {
		return err
	}
	if err := os.MkdirAll(c.Dir, 0o777); err != nil {
		return err
	}
	done := struct {
		Created []string `json:"created"`
		Kept    []string `json:"kept"`
	}{[]string{}, []string{}}
	for _, file := range []struct{ name, text string }{
		{botFile, bots.Starter(rules)}, {"physics.js", physics.Source}, {"arena.d.ts", guide.Types},
		{"jsconfig.json", jsconfig},
		{"AGENTS.md", guide.Brief(t.Lang, base, rules)},
	} {
		path := filepath.Join(c.Dir, file.name)
		switch err := writeNew(path, file.text); {
		case errors.Is(err, fs.ErrExist):
			done.Kept = append(done.Kept, path)
		case err != nil:
			return err
		default:
			done.Created = append(done.Created, path)
		}
	}
	return t.result(c.jsonFlag, done, func() {
		for _, path := range done.Created {
			t.say("shell.created", "file", path)
		}
		for _, path := range done.Kept {
			t.say("shell.kept", "file", path)
		}
		t.say("shell.begin", "file", filepath.Join(c.Dir, botFile), "boss", bots.Next(rules, 0).Key)
	})
}

// writeNew fails with fs.ErrExist rather than overwrite anything.
func writeNew(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}

type statusCommand struct {
	leagueFlag
	teamFlags
	jsonFlag
}

func (c statusCommand) Run(ctx context.Context, t *terminal) error {
	server, err := c.connect(t)
	if err != nil {
		return err
	}
	team, err := server.TeamIn(ctx, c.League)
	if err != nil {
		return err
	}
	return t.result(c.jsonFlag, team, func() { t.describeTeam(team) })
}

func (t *terminal) describeTeam(team apitypes.Team) {
	t.say("shell.team", "name", team.Name, "id", team.ID)
	for _, in := range team.Leagues {
		if in.ActiveVersion != nil || in.League == team.NextLeague {
			t.line("")
			t.say("shell.league", "league", in.League)
			t.describeTeamIn(in)
		}
	}
	t.line("")
	t.say("shell.review", "url", team.Advised().ReviewURL)
	t.say("shell.next", "advice", team.Next)
}

func (t *terminal) describeTeamIn(team apitypes.TeamLeague) {
	if team.ActiveVersion == nil {
		t.say("shell.unpublished")
	} else {
		t.say("shell.live", "version", *team.ActiveVersion)
	}
	if r := team.Ladder; r != nil && r.Rank != nil {
		t.say("shell.ranked", "rank", *r.Rank, "rating", r.Rating, "margin", rating.Caution*r.Uncertainty,
			"matches", r.Matches)
	} else if r != nil {
		t.say("shell.placing", "matches", r.Matches)
	}

	t.line("")
	t.table(t.Lang.T("shell.bosses_heading"), apitypes.List(team.Bosses, func(boss apitypes.BossProgress) []any {
		progress := ""
		if c := team.Challenge; boss.Cleared {
			progress = t.Lang.T("shell.cleared")
		} else if c != nil && c.Boss == boss.Key {
			progress = t.Lang.T("shell.challenge."+c.Status, "version", c.Version,
				"points", c.Points, "matches", c.Matches)
		}
		return []any{boss.Key, boss.Name, progress}
	}))
}

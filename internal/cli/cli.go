// Package cli is the arena command: its flags, and what it prints.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"strconv"
	"strings"
	"syscall"

	"github.com/alecthomas/kong"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/server"
	"github.com/football-code-arena/arena/internal/store"
)

type commands struct {
	Lang    string           `help:"Language of messages: en or zh. The default follows ARENA_LANG, then the system's." placeholder:"LANG"`
	Version kong.VersionFlag `help:"Print the release, the rules and the engine."`

	Play    playCommand    `cmd:"" group:"local" help:"Play one match."`
	Compare compareCommand `cmd:"" group:"local" help:"Find out whether A is better than B, over many pairs of matches."`
	Check   checkCommand   `cmd:"" group:"local" help:"Say whether a bot can play, and if not, why."`
	Ticks   ticksCommand   `cmd:"" group:"local" help:"Show what a bot saw, ordered and logged in some ticks of a match, here or on the server."`
	Profile profileCommand `cmd:"" group:"local" help:"Show which lines and functions spend a bot's ops."`
	Tune    tuneCommand    `cmd:"" group:"local" help:"Search for better values of a bot's marked numbers."`
	Bundle  bundleCommand  `cmd:"" group:"local" help:"Join a file and its imports into one source. Every other command does so by itself."`
	Env     envCommand     `cmd:"" group:"local" help:"Play tick by tick from another program, in lines of JSON."`

	Init       initCommand       `cmd:"" group:"team" help:"Make a starter folder: a bot, its types, and a brief for a coding agent."`
	Status     statusCommand     `cmd:"" group:"team" help:"Show your team's version, bosses and rating, and what to do next."`
	Pull       pullCommand       `cmd:"" group:"team" help:"Write your team's draft to a file."`
	Push       pushCommand       `cmd:"" group:"team" help:"Save a file as your team's draft."`
	Simulate   simulateCommand   `cmd:"" group:"team" help:"Play one unrated match on the server."`
	Comparison comparisonCommand `cmd:"" group:"team" help:"Wait for a comparison on the server, or cancel it. compare --server starts one."`
	Drafts     draftsCommand     `cmd:"" group:"team" help:"List your team's drafts, with their notes."`
	Matches    matchesCommand    `cmd:"" group:"team" help:"List your team's official matches."`
	Match      matchCommand      `cmd:"" group:"team" help:"Show a match on the server, with your bot's errors and logs."`
	MCP        mcpCommand        `cmd:"" name:"mcp" group:"team" help:"Offer the server's MCP tools over standard input and output."`

	Serve  serveCommand  `cmd:"" group:"server" help:"Run the site, the API and official matches."`
	Worker workerCommand `cmd:"" group:"server" help:"Play queued matches for servers on PostgreSQL."`
	Verify verifyCommand `cmd:"" group:"server" help:"Play a stored match again, and say whether it is identical."`
	Admin  adminCommand  `cmd:"" group:"server" help:"Manage hosts, teams, tournaments and backups."`
}

var groups = kong.Groups{
	"local":  "On this machine (a BOT is a file, tutorial, a boss such as wood-1 or, with ARENA_KEY, your v3, draft or draft:HASH):",
	"team":   "With your team on a server (set ARENA_URL and ARENA_KEY):",
	"server": "For the operator:",
}

// errReported is the failure of a command that has already said why.
var errReported = errors.New("reported")

// Main runs a command line, and returns the exit code.
func Main(args []string, stdout, stderr io.Writer) int {
	forgetEmptyVariables()
	var parsed commands
	parser := kong.Must(&parsed, kong.Name("arena"),
		kong.Description("Football Code Arena: 5v5 football, played by JavaScript."),
		kong.Writers(stdout, stderr), groups, kong.ConfigureHelp(kong.HelpOptions{Compact: true, NoExpandSubcommands: true}),
		kong.Vars{
			"cores":   strconv.Itoa(runtime.GOMAXPROCS(0)),
			"url":     usualURL,
			"leagues": league.List(game.Leagues),
			"version": fmt.Sprintf("arena %s, rules %s, engine %s", release(), league.Versions(), match.Engine),
		})
	if len(args) == 0 {
		args = []string{"--help"}
	}
	command, err := parser.Parse(args)
	if err != nil {
		fmt.Fprintf(stderr, "arena: %s (see --help)\n", plain(err.Error()))
		return 2
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	context.AfterFunc(ctx, stop) // a second signal ends the process at once
	t := &terminal{Reader: apitypes.Reader{Lang: locale.FromEnv()}, out: &output{Writer: stdout}, err: stderr}
	if parsed.Lang != "" {
		t.Lang = locale.Match(parsed.Lang)
	}
	command.BindTo(ctx, (*context.Context)(nil))
	if err := cmp.Or(command.Run(t), t.written()); err != nil {
		t.fail(err)
		return 1
	}
	return 0
}

// forgetEmptyVariables lets a default stand where a compose file or a unit file has set a variable to nothing.
func forgetEmptyVariables() {
	for _, variable := range os.Environ() {
		if name, value, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "ARENA_") && strings.TrimSpace(value) == "" {
			_ = os.Unsetenv(name) // the name is valid
		}
	}
}

func (t *terminal) fail(err error) {
	explained, ok := errors.AsType[*problem.Error](err)
	switch unfit, isUnfit := errors.AsType[*unfitBot](err); {
	case errors.Is(err, errReported):
	case isUnfit:
		unfit.explain(t.onStderr())
	case ok:
		fmt.Fprintf(t.err, "arena: %s\n%s\n", plain(explained.Message.In(t.Lang)), plain(explained.Hint.In(t.Lang)))
	case errors.Is(err, context.Canceled):
		fmt.Fprintln(t.err, "arena:", t.Lang.T("cli.interrupted"))
	default:
		fmt.Fprintln(t.err, "arena:", plain(err.Error()))
	}
}

// dataFlags say where a server keeps its data.
type dataFlags struct {
	Data string `env:"ARENA_DATA" default:"arena-data" placeholder:"DIR" help:"Folder of the SQLite database (default: ${default})."`
	DB   string `env:"ARENA_DB" name:"db" placeholder:"POSTGRES_URL" help:"Use PostgreSQL instead."`
}

func (f dataFlags) location() store.Location { return store.Location{Dir: f.Data, URL: f.DB} }

// withDatabase runs a job on the server's database. Unless create is set it must exist, so that a mistyped folder is
// an error and not an empty arena.
func (f dataFlags) withDatabase(ctx context.Context, t *terminal, create bool, job func(*server.Records) error) error {
	if !create && !f.location().Exists() {
		return problem.New(problem.NotFound, "store.no_database", "dir", f.Data)
	}
	records, err := server.OpenRecords(ctx, f.location(), t.log())
	if err != nil {
		return err
	}
	defer records.DB.Close()
	return job(records)
}

// jsonFlag is on every command that has a result.
type jsonFlag struct {
	JSON bool `help:"Print one JSON value, and nothing else."`
}

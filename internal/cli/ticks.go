package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/client"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/sandbox"
)

type ticksCommand struct {
	Match    string  `arg:"" name:"match-or-home" help:"A match's id on the server or, with AWAY, a BOT."`
	Away     string  `arg:"" optional:"" help:"A BOT. The match is played here, as arena play plays it."`
	Seed     *string `placeholder:"S" help:"The seed that arena play printed."`
	From     *int    `placeholder:"TICK" help:"The first tick."`
	To       *int    `placeholder:"TICK" help:"The last tick (default: the third)."`
	Step     *int    `placeholder:"N" help:"Only every Nth tick."`
	Side     string  `enum:",home,away" default:"" help:"Whose ticks (default: yours, which here is HOME unless that is a boss)."`
	Save     string  `placeholder:"POSITION.json" help:"Write the first tick's view here, for --from of play, compare and simulate."`
	Position string  `placeholder:"POSITION.json" help:"The match is a drill from this view."`
	meFlag
	leagueFlag
	teamFlags
	jsonFlag
}

func (c ticksCommand) Run(ctx context.Context, t *terminal) error {
	t.team = &c.teamFlags
	get := c.fromServer
	if c.Away != "" {
		get = c.fromHere
	}
	shown, err := get(ctx, t)
	if err != nil {
		return err
	}
	if len(shown.Ticks) == 0 {
		t.aside("ticks.none")
	}
	if c.Save != "" {
		if len(shown.Ticks) == 0 {
			return errReported
		}
		if err := savePosition(c.Save, shown.Ticks[0].View); err != nil {
			return err
		}
		t.aside("ticks.saved", "file", c.Save, "tick", shown.Ticks[0].Tick)
	}
	return t.result(c.jsonFlag, shown, func() {
		for _, tick := range shown.Ticks {
			t.describeTick(tick)
		}
	})
}

// savePosition overwrites only an earlier position, so that a slip of the hand cannot cost a bot.
func savePosition(path string, view *apitypes.View) error {
	_, earlier, err := (drillFlags{From: path}).request()
	if !errors.Is(err, fs.ErrNotExist) && (err != nil || len(earlier.Me.Players) == 0) {
		return problem.New(problem.Conflict, "store.file_exists", "file", path)
	}
	encoded, _ := json.MarshalIndent(view, "", "  ") // plain data
	return os.WriteFile(path, append(encoded, '\n'), 0o666)
}

func (c ticksCommand) fromServer(ctx context.Context, t *terminal) (apitypes.Ticks, error) {
	if _, isBoss := bots.FindBoss(c.Match); isBoss || strings.ContainsAny(c.Match, "./") || c.Seed != nil {
		return apitypes.Ticks{}, problem.New(problem.BadRequest, "ticks.one_bot")
	}
	server, err := c.connect(t)
	if err != nil {
		return apitypes.Ticks{}, err
	}
	text := func(n *int) string {
		if n == nil {
			return ""
		}
		return strconv.Itoa(*n)
	}
	return patiently(ctx, t, time.Minute, func() (apitypes.Ticks, error) {
		return client.Get[apitypes.Ticks](ctx, server, "/api/agent/matches/"+c.Match+"/ticks",
			"from", text(c.From), "to", text(c.To), "step", text(c.Step), "side", c.Side)
	})
}

func (c ticksCommand) fromHere(ctx context.Context, t *terminal) (_ apitypes.Ticks, err error) {
	if c.Seed == nil {
		return apitypes.Ticks{}, problem.New(problem.BadRequest, "ticks.no_seed")
	}
	sides, err := t.loadBots(ctx, c.Match, c.Away)
	if err != nil {
		return apitypes.Ticks{}, err
	}
	spec := match.Spec{Sources: [2]string{sides[game.Home].source, sides[game.Away].source}}
	if spec.Seed, err = lab.ChooseSeed(c.Seed); err != nil {
		return apitypes.Ticks{}, err
	}
	if spec.League, spec.Drill, err = (drillFlags{From: c.Position}).start(c.leagueFlag, sides...); err != nil {
		return apitypes.Ticks{}, err
	}
	spec.Drill = spec.Drill.As(game.ParseSide(c.Me))
	asked := apitypes.TicksRequest{
		RangeRequest: apitypes.RangeRequest{From: c.From, To: c.To}, Step: c.Step, Side: c.Side,
	}
	wanted, err := asked.Trace(spec.Drill, game.Ticks)
	if err != nil {
		return apitypes.Ticks{}, err
	}
	if wanted.Side == game.Nobody && sides[game.Home].Owner != "" && sides[game.Away].Owner == "" {
		wanted.Side = game.Away
	}
	wanted.Side = max(wanted.Side, game.Home)
	pool, err := t.localPool()
	if err != nil {
		return apitypes.Ticks{}, err
	}
	defer pool.Close()
	trace, err := wholeTrace(ctx, pool, spec, wanted)
	return apitypes.NewTicks(spec.League, wanted.Side, trace), err
}

// wholeTrace plays the match again for as long as its logs are too many for one report.
func wholeTrace(
	ctx context.Context, pool *sandbox.Pool, spec match.Spec, wanted match.TraceRequest,
) (all []match.TickTrace, _ error) {
	for spec.Trace = &wanted; ; {
		report, err := pool.Play(ctx, localTenant, spec)
		if err != nil {
			return nil, err
		}
		cut := slices.IndexFunc(report.Trace, func(t match.TickTrace) bool { return t.Trimmed })
		if cut < 1 {
			return append(all, report.Trace...), nil
		}
		all, wanted.From = append(all, report.Trace[:cut]...), report.Trace[cut].Tick
	}
}

// writeLogs writes a line for each call to console: the tick, the side, the level and the text.
func writeLogs(ctx context.Context, pool *sandbox.Pool, spec match.Spec, path string, sides []localBot) error {
	if sides[game.Home].holds(path) || sides[game.Away].holds(path) {
		return problem.New(problem.Conflict, "tools.out_is_input", "file", path)
	}
	var byTick [game.Ticks]strings.Builder
	for _, side := range game.Sides {
		trace, err := wholeTrace(ctx, pool, spec, match.TraceRequest{Side: side, To: game.Ticks - 1})
		if err != nil {
			return err
		}
		for _, tick := range trace {
			for _, log := range tick.Logs {
				fmt.Fprintf(&byTick[tick.Tick], "%d %s %s: %s\n",
					tick.Tick, side, log.Level, strings.ReplaceAll(plain(log.Text), "\n", "\n\t"))
			}
		}
	}
	var text []byte
	for i := range byTick {
		text = append(text, byTick[i].String()...)
	}
	return os.WriteFile(path, text, 0o666)
}

func (t *terminal) describeTick(tick apitypes.Tick) {
	view := tick.View
	point := func(v game.Vec3) string {
		if v.Z.Present {
			return fmt.Sprintf("(%.1f, %.1f, %.1f)", v.X, v.Y, v.Z.Value)
		}
		return fmt.Sprintf("(%.1f, %.1f)", v.X, v.Y)
	}
	flat := func(v game.Vec) string { return point(game.Vec3{X: v.X, Y: v.Y}) }
	owner := t.Lang.T("ticks.loose", "vel", point(view.Ball.Vel))
	if o := view.Ball.Owner; o != nil {
		owner = t.Lang.T("ticks.owned_"+o.Side, "player", o.Player)
	}
	t.say("ticks.heading", "tick", tick.Tick, "me", view.Score.Me, "opp", view.Score.Opp, "ball", point(view.Ball.Pos),
		"owner", owner, "ops", tick.Ops)

	player := func(p game.Player) string {
		if p.Stamina.Present {
			return fmt.Sprintf("%s %.0f", flat(p.Pos), p.Stamina.Value)
		}
		return flat(p.Pos)
	}
	rows := make([][]any, game.Squad)
	for i := range rows {
		rows[i] = []any{i, player(view.Me.Players[i]), "", player(view.Opp.Players[i])}
	}
	for _, order := range tick.Orders {
		text := ""
		if move := order.Move; move != nil {
			if text = "move " + flat(move.Vec); move.Speed.Present {
				text += fmt.Sprintf(" speed %.3g", move.Speed.Value)
			}
		} else if kick := order.Kick; kick != nil {
			if text = fmt.Sprintf("kick %s power %.3g", flat(kick.Vec), kick.Power); kick.Lift > 0 {
				text += fmt.Sprintf(" lift %.3g", kick.Lift)
			}
		}
		rows[min(max(order.Player, 0), game.Squad-1)][2] = text
	}
	t.table(t.Lang.T("ticks.players_heading"), rows)
	for _, log := range tick.Logs {
		t.line(log.Level + ": " + log.Text)
	}
	t.line("")
}

package cli

import (
	"fmt"
	"io"
	"os"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/position"
	"github.com/football-code-arena/arena/internal/problem"
)

// drillFlags start a match from a position.
type drillFlags struct {
	From  string `placeholder:"POSITION.json" help:"Start from this view, with your bot (HOME, or A) as its me. arena ticks --save writes one."`
	Ticks *int   `placeholder:"N" help:"With --from, play only this many ticks."`
}

// request reads the position's file, if there is one, and finds any fault that needs no league.
func (f drillFlags) request() (apitypes.DrillRequest, *position.Position, error) {
	if f.From == "" {
		if f.Ticks != nil {
			return apitypes.DrillRequest{}, nil, problem.New(problem.BadRequest, "position.ticks_alone",
				"ticks", "--ticks", "from", "--from")
		}
		return apitypes.DrillRequest{}, nil, nil
	}
	file, err := os.Open(f.From)
	if err != nil {
		return apitypes.DrillRequest{}, nil, err
	}
	defer file.Close()
	raw, err := io.ReadAll(io.LimitReader(file, position.MaxBytes+1))
	if err != nil {
		return apitypes.DrillRequest{}, nil, err
	}
	from, err := position.Parse(f.From+": view", raw)
	if err != nil {
		return apitypes.DrillRequest{}, nil, err
	}
	return apitypes.DrillRequest{From: from.JSON, Ticks: f.Ticks}, from, nil
}

// start returns the league and the drill, if any, of a match on this machine.
func (f drillFlags) start(flag leagueFlag, playing ...localBot) (*game.League, *game.Drill, error) {
	implied, err := flag.rules(playing...)
	if err != nil {
		return nil, nil, err
	}
	_, from, err := f.request()
	if from == nil {
		return implied, nil, err
	}
	asked, _ := league.Parse(flag.League) // rules has checked it
	return from.Start(asked, implied, f.Ticks)
}

// flags writes these as they were given.
func (f drillFlags) flags() (text string) {
	if f.From != "" {
		text = " --from " + f.From
	}
	if f.Ticks != nil {
		text += fmt.Sprint(" --ticks ", *f.Ticks)
	}
	return text
}

// meFlag lets play and ticks repeat a drill that a comparison played from the other end.
type meFlag struct {
	Me string `enum:"home,away" default:"home" help:"The side that is the position's me."`
}

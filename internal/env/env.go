// Package env lets a program in any language play tick by tick against a bot, in lines of JSON.
package env

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"math/rand/v2"
	"slices"
	"strconv"

	quick "github.com/segmentio/encoding/json" // encoding/json would take a third of a step

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/position"
	"github.com/football-code-arena/arena/internal/problem"
)

// MaxLine is the longest request, in bytes: room for a position, and a hundred times a tick's orders.
const MaxLine = 2 * position.MaxBytes

// Env answers one caller, who is home.
type Env struct {
	apitypes.Reader
	Runner *match.Runner
	// League is nil to leave it to the opponent's, which may be nil too, and to each position's.
	League, OpponentsLeague *game.League
	Opponent                string
	// Attempt is how the opponent is run.
	Attempt match.Attempt

	session *match.Session
	seed    string
	// The events and warnings that the caller has been told of.
	events, warnings int
}

type request struct {
	Reset *struct {
		Seed *apitypes.Seed `json:"seed"`
		apitypes.DrillRequest
	} `json:"reset"`
	Orders *[]order `json:"orders"`
}

// read takes what the API would. Only a line that the quick reader refuses, as for "ticks": 10.0, is read twice.
func (r *request) read(line []byte) bool {
	return quick.Unmarshal(line, r) == nil || apitypes.Decode(line, r) == nil
}

// Serve answers each line with one line until the input ends. A line that is refused changes nothing.
func (e *Env) Serve(in io.Reader, out io.Writer) error {
	lines, answer := bufio.NewReaderSize(in, MaxLine), []byte(nil)
	for {
		line, err := lines.ReadSlice('\n')
		tooLong := errors.Is(err, bufio.ErrBufferFull)
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = lines.ReadSlice('\n')
		}
		if line = bytes.TrimSpace(bytes.TrimPrefix(line, []byte("\uFEFF"))); len(line) > 0 || tooLong {
			answer = append(e.answer(answer[:0], line, tooLong), '\n')
			if _, err := out.Write(answer); err != nil {
				return err
			}
			if e.session != nil {
				e.session.Think()
			}
		}
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func (e *Env) answer(to, line []byte, tooLong bool) []byte {
	var asked request
	var err error
	switch {
	case tooLong:
		err = problem.New(problem.BadRequest, "env.too_long", "kilobytes", MaxLine>>10)
	case !asked.read(line) || (asked.Reset == nil) == (asked.Orders == nil):
		err = problem.New(problem.BadRequest, "env.bad_line")
	case asked.Reset != nil:
		err = e.reset(asked.Reset.Seed, asked.Reset.DrillRequest)
	case e.session == nil || e.session.Over():
		err = problem.New(problem.Conflict, "env.not_playing")
	default:
		e.session.Play(replyOf(*asked.Orders))
	}
	if refusal, refused := errors.AsType[*problem.Error](err); refused {
		encoded, _ := json.Marshal(e.Failure(refusal)) // plain data
		return append(to, encoded...)
	}
	return e.appendState(to, asked.Reset != nil)
}

func (e *Env) reset(seed *apitypes.Seed, start apitypes.DrillRequest) (err error) {
	spec := match.Spec{
		League: cmp.Or(e.League, league.Implied(e.OpponentsLeague)), Sources: [2]string{game.Away: e.Opponent},
	}
	// A locked-down process cannot ask the system for a random seed, but the runtime has a generator of its own.
	random := strconv.FormatUint(rand.Uint64()>>16, 36)
	if spec.Seed, err = lab.ChooseSeed(cmp.Or((*string)(seed), &random)); err != nil {
		return err
	}
	if start.From != nil {
		from, err := position.Parse("reset.from", start.From)
		if err != nil {
			return err
		}
		if spec.League, spec.Drill, err = from.Start(e.League, e.OpponentsLeague, start.Ticks); err != nil {
			return err
		}
	} else if start.Ticks != nil {
		return problem.New(problem.BadRequest, "position.ticks_alone", "ticks", "reset.ticks", "from", "reset.from")
	}
	e.session, e.seed, e.events, e.warnings = e.Runner.Begin(spec, e.Attempt), spec.Seed, 0, 0
	return nil
}

// news is the part of a reply that most ticks do not have.
type news struct {
	// Seed answers a reset. A warning is given once in a match, and the opponent's error with its forfeit.
	Seed          *string            `json:"seed,omitempty"`
	Warnings      []apitypes.Warning `json:"warnings,omitempty"`
	OpponentError string             `json:"opponentError,omitempty"`
}

// appendState writes {view, events, done} and any news. The caller is home, so events are in its own coordinates.
func (e *Env) appendState(to []byte, isNew bool) []byte {
	s := e.session
	events, slips := s.Events()[e.events:], s.Warnings(game.Home)[e.warnings:]
	e.events, e.warnings = e.events+len(events), e.warnings+len(slips)
	encoded, _ := json.Marshal(events) // plain data
	to = appendView(append(to, `{"view":`...), s.League(), new(s.View(game.Home)))
	to = strconv.AppendBool(append(append(append(to, `,"events":`...), encoded...), `,"done":`...), s.Over())

	forfeited := slices.ContainsFunc(events, func(event game.Event) bool { return event.Type == game.ForfeitEvent })
	if !isNew && !forfeited && len(slips) == 0 {
		return append(to, '}')
	}
	told := news{Warnings: apitypes.List(slips, func(slip game.Warning) apitypes.Warning {
		return e.Warning(match.SlipWarning(slip))
	})}
	if isNew {
		told.Seed = &e.seed
	}
	if forfeited {
		told.OpponentError = s.Forfeit().Message.In(e.Lang)
	}
	encoded, _ = json.Marshal(told) // likewise
	return append(append(to, ','), encoded[1:]...)
}

package guide

import (
	"fmt"
	"math"
	"text/template"

	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/agent"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/jsvm"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/public"
	"github.com/football-code-arena/arena/internal/rating"
	"github.com/football-code-arena/arena/internal/team"
)

// facts is all that the texts may quote. Its methods are the numbers that follow from the rules.
type facts struct {
	apitypes.Rules
	Base, Tutorial string
	Bosses         []apitypes.Boss
	// Title names the league, and Query chooses it at the end of an address. The lowest has no Query.
	Title, Query string
	Leagues      []apitypes.League

	MaxPower, BallSpeedKept, MaxCoordinate float64

	LogLines, LogBytes, Drawings              int
	SeedBytes, KeptDrafts, TicksAtOnce        int
	DefaultPairs, WaitSeconds, PlacementPairs int
	ChallengeMatches                          int
}

func newFacts(lang locale.Lang, baseURL string, in *game.League) facts {
	return facts{
		Rules: public.RulesOf(in), Base: baseURL, Tutorial: bots.Starter(in),
		Title: league.Title(in).In(lang), Query: league.Query(in),
		Leagues: apitypes.List(game.Leagues, func(l *game.League) apitypes.League {
			return apitypes.League{League: l.Name, Name: league.Title(l).In(lang), Summary: league.Summary(l).In(lang)}
		}),
		Bosses: apitypes.List(bots.Of(in), func(b bots.Boss) apitypes.Boss {
			return apitypes.Boss{
				Key: b.Key, Name: b.Name().In(lang), Lesson: b.Lesson().In(lang), Rating: int(b.Rating),
			}
		}),
		MaxPower: in.MaxPower, BallSpeedKept: in.BallSpeedKept, MaxCoordinate: in.MaxCoordinate,
		LogLines: jsvm.MaxLogLines, LogBytes: jsvm.MaxLogBytes, Drawings: jsvm.MaxDrawings,
		SeedBytes: lab.MaxSeed, KeptDrafts: team.KeptDrafts, TicksAtOnce: apitypes.MaxTicks,
		DefaultPairs: lab.DefaultPairs, WaitSeconds: int(agent.MaxWait.Seconds()),
		PlacementPairs:   rating.PlacementPairs,
		ChallengeMatches: 2 * ladder.ChallengePairs,
	}
}

func (f facts) LastTick() int    { return f.Ticks - 1 }
func (f facts) LastPlayer() int  { return f.Squad - 1 }
func (f facts) LastBoss() string { return f.Bosses[len(f.Bosses)-1].Key }

func (f facts) Boss(level int) string { return f.Bosses[level-1].Key }

func (f facts) Centre() game.Vec  { return game.Vec{X: f.Field.Length / 2, Y: f.Field.Width / 2} }
func (f facts) LowPost() float64  { return f.Field.GoalY[0] }
func (f facts) HighPost() float64 { return f.Field.GoalY[1] }

// FarKeeperX is where the opponent's player 0 starts.
func (f facts) FarKeeperX() float64 { return f.Field.Length - f.Formation[0].X }

// OpsShare is the match's budget, spread evenly over its ticks.
func (f facts) OpsShare() int { return f.Limits.MatchOps / f.Ticks }

func (f facts) PowerPerSpeed() float64 { return f.MaxPower / f.MaxKickSpeed }

// SampleTicks are the columns of the table of Rolled.
func (facts) SampleTicks() []int { return []int{1, 2, 3, 5, 10, 20} }

// Rolled is how far the ball has gone so many ticks after a full-power kick.
func (f facts) Rolled(ticks int) float64 {
	return f.Range() * (1 - math.Pow(f.BallSpeedKept, float64(ticks)))
}

// Range is how far a full-power kick rolls in all.
func (f facts) Range() float64 { return f.MaxKickSpeed / f.BallFriction }

// Clearance is how near a standing opponent must be for a full-power kick to pass it before it may take the ball.
func (f facts) Clearance() float64 {
	return f.Rolled(2) - f.Reach(f.MaxKickSpeed*f.BallSpeedKept*f.BallSpeedKept)
}

// RiskPerSecond is the chance of losing the ball in a second beside an opponent.
func (f facts) RiskPerSecond() float64 { return 1 - math.Pow(1-f.TackleChance, 1/f.DT) }

// FullSpeedLead is how far ahead a target must be for a player not to slow down, rounded up.
func (f facts) FullSpeedLead() float64 { return math.Ceil(100*f.MaxSpeed/f.Arrival) / 100 }

var formats = template.FuncMap{
	"grouped": func(n any) string { return message.NewPrinter(language.English).Sprintf("%d", n) },
	"whole":   func(f float64) int { return int(f) },
	"fixed":   func(decimals int, f float64) string { return fmt.Sprintf("%.*f", decimals, f) },
	"percent": func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) },
	"point":   func(v game.Vec) string { return fmt.Sprintf("(%v, %v)", v.X, v.Y) },
	"seconds": func(ms int64) float64 { return float64(ms) / 1000 },
	"kb":      func(bytes int) int { return bytes >> 10 },
	"mb":      func(bytes int) int { return bytes >> 20 },
}

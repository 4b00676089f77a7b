package web

import (
	"math"
	"slices"
	"strconv"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/rating"
)

const ladderPageSize = 50

type ladderView struct {
	League                  *game.League
	Leagues                 []tab
	Total                   int
	Podium, Rungs, Placing  []rung
	MorePlacing             bool
	Pages                   []tab
	Own                     *rung
	OwnURL                  string
	Caution, PlacementPairs int
}

// rung is a team's line on the ladder, or a boss's, which has no rank and no uncertainty.
type rung struct {
	ladder.Standing
	Who  nameplate
	Road []bool // for each boss, whether it is cleared
	// Low, Middle and High draw the rating and its margin, in percent.
	Low, Middle, High float64
}

func (r rung) Margin() int   { return rating.Caution * r.Uncertainty }
func (r rung) Cautious() int { return cautious(r.Rating, r.Uncertainty) }

// cautious is the number that a team ranks by.
func cautious(estimate, uncertainty int) int { return estimate - rating.Caution*uncertainty }

func (v *visit) rungs(standings ...ladder.Standing) []rung {
	rungs := make([]rung, len(standings))
	for i, s := range standings {
		rungs[i] = rung{Standing: s, Who: v.nameplate(archive.Bot{Owner: s.TeamID, Name: s.Name})}
		rungs[i].Who.league = v.league()
		rungs[i].Road = apitypes.List(bots.Of(v.league()), func(boss bots.Boss) bool {
			return boss.Level <= s.BossesCleared
		})
	}
	return rungs
}

func (s *site) showLadder(v *visit) error {
	top, err := s.Ladder.Page(v.ctx, v.league(), 0, ladderPageSize+1)
	if err != nil {
		return err
	}
	page, err := v.listPage(top.Total, ladderPageSize)
	if err != nil {
		return err
	}
	view := ladderView{
		League: v.league(), Leagues: v.leagueTabs("/ladder", v.league()),
		Total: top.Total, Pages: page.Tabs, Caution: rating.Caution, PlacementPairs: rating.PlacementPairs,
	}

	teams, ceiling := v.rungs(top.Teams...), math.MaxInt
	if page.From == 0 {
		view.Podium = teams[:min(3, len(teams))]
		view.Placing = v.rungs(top.Placing[:min(ladderPageSize, len(top.Placing))]...)
		view.MorePlacing = len(top.Placing) > ladderPageSize
	} else {
		// The team above the page says which bosses were on earlier pages.
		lower, err := s.Ladder.Page(v.ctx, v.league(), page.From-1, ladderPageSize+1)
		if err != nil {
			return err
		}
		if teams = v.rungs(lower.Teams...); len(teams) > 0 {
			teams, ceiling = teams[1:], teams[0].Cautious()
		}
	}
	view.Rungs = v.amongBosses(teams[:min(ladderPageSize, len(teams))], ceiling, page.To == top.Total)
	drawMargins(view.Rungs, bots.Of(v.league()))

	own, err := s.Ladder.Standing(v.ctx, v.Team, v.league())
	if err != nil {
		return err
	}
	if own != nil {
		view.Own = &v.rungs(*own)[0]
		view.OwnURL = v.linkTo("page", strconv.Itoa(max(0, own.Rank-1)/ladderPageSize+1)) + "#team-" + own.TeamID
	}
	return v.render("ladder", view)
}

// amongBosses puts each boss that is rated up to the ceiling above the first team that it outranks.
// Those that outrank none go on the last page.
func (v *visit) amongBosses(teams []rung, ceiling int, last bool) []rung {
	rungs := slices.Clone(teams)
	for _, boss := range bots.Of(v.league()) {
		landmark := rung{
			Standing: ladder.Standing{Rating: int(boss.Rating)}, Who: v.nameplate(archive.Bot{Owner: boss.Key}),
		}
		if landmark.Rating <= ceiling && (last || len(teams) > 0 && landmark.Rating > teams[len(teams)-1].Cautious()) {
			rungs = append(rungs, landmark)
		}
	}
	slices.SortStableFunc(rungs, func(a, b rung) int { return b.Cautious() - a.Cautious() })
	return rungs
}

// drawMargins fits the scale to the teams, whose bars a distant boss would squeeze into dots.
func drawMargins(rungs []rung, bosses []bots.Boss) {
	var ends []int
	for _, r := range rungs {
		if r.Who.Boss == "" {
			ends = append(ends, r.Cautious(), r.Rating+r.Margin())
		}
	}
	if len(ends) == 0 {
		ends = []int{0, int(bosses[len(bosses)-1].Rating)}
	}
	scale := axis{slices.Min(ends), slices.Max(ends)}
	for i, r := range rungs {
		rungs[i].Middle = scale.at(r.Rating)
		rungs[i].Low, rungs[i].High = scale.at(r.Cautious()), scale.at(r.Rating+r.Margin())
	}
}

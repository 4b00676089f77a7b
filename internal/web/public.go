package web

import (
	"cmp"
	"hash/crc32"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/problem"
)

// publicRoutes adds the pages of the ladder, the bosses, the teams and the tournaments.
func (s *site) publicRoutes(mux *router) {
	mux.Handle("GET /ladder", s.page(s.showLadder))
	mux.Handle("GET /bosses", s.page(s.showCampaign))
	mux.Handle("GET /bosses/{key}", s.page(showBoss))
	mux.Handle("GET /bosses/{key}/source.js", s.page(sendBossSource))
	mux.Handle("GET /teams/{id}", s.page(s.showProfile))

	tournaments := tournamentPages{s.Tournaments}
	mux.Handle("GET /tournaments", s.page(tournaments.showList))
	mux.Handle("GET /tournaments/{id}", s.page(tournaments.showTournament))
	mux.Handle("GET /tournaments/{id}/projector", s.page(tournaments.showProjector))
}

// nameplate is a team or a boss as the public pages show it.
type nameplate struct {
	apitypes.Contender
	// Marked is set on the team that the reader is looking for, which is their own unless they ask for another.
	Marked bool
	// league is the one that its link opens, if any.
	league *game.League
}

func (v *visit) nameplate(bot archive.Bot) nameplate {
	return nameplate{Contender: v.Contender(bot), Marked: bot.Owner == v.Team.ID}
}

func (n nameplate) URL() string {
	if n.Boss != "" {
		return "/bosses/" + n.Boss
	}
	return "/teams/" + n.TeamID + league.Query(cmp.Or(n.league, game.Lowest()))
}

// Colours picks one of the crests in public/crests.css. It follows the id, so it outlasts a change of name.
func (n nameplate) Colours() uint32 { return crc32.ChecksumIEEE([]byte(n.TeamID)) % 12 }

// Initial is the letter on a crest.
func (n nameplate) Initial() string {
	for _, r := range n.Name {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return strings.ToUpper(string(r))
		}
	}
	return "★"
}

// queryNumber reads a whole number from the address.
func (v *visit) queryNumber(name string, usual, low, high int) (int, error) {
	if v.query(name) == "" {
		return usual, nil
	}
	number, err := strconv.Atoi(v.query(name))
	if err != nil || number < low || number > high {
		return 0, problem.New(problem.BadRequest, "public.out_of_range", "field", name, "low", low, "high", high)
	}
	return number, nil
}

// linkTo returns this page's address with some parameters changed, given as names and values. "" removes one.
func (v *visit) linkTo(changes ...string) string {
	query := v.r.URL.Query()
	for i := 0; i < len(changes); i += 2 {
		if query.Set(changes[i], changes[i+1]); changes[i+1] == "" {
			query.Del(changes[i])
		}
	}
	return (&url.URL{Path: v.r.URL.Path, RawQuery: query.Encode()}).String()
}

// tab is one of a row of links. One with no URL is a gap in the row.
type tab struct {
	Label, URL string
	Current    bool
}

// numberedTabs links to the first, the last and those near the current one of 1 to count. One alone needs no links.
func numberedTabs(current, count, reach int, link func(number string) string) []tab {
	var tabs []tab
	for n := 1; n <= count && count > 1; n++ {
		if label := strconv.Itoa(n); n == 1 || n == count || max(n-current, current-n) <= reach {
			tabs = append(tabs, tab{Label: label, URL: link(label), Current: n == current})
		} else if tabs[len(tabs)-1].URL != "" {
			tabs = append(tabs, tab{Label: "…"})
		}
	}
	return tabs
}

// listPage is the part of a long list that ?page= asks for.
type listPage struct {
	From, To int
	Tabs     []tab
}

// mostPages is far beyond any list, and keeps an offset within 32 bits.
const mostPages = 1_000_000

// listPage gives the last page for one beyond it, since a list can shrink under a link.
func (v *visit) listPage(total, size int) (listPage, error) {
	number, err := v.queryNumber("page", 1, 1, mostPages)
	if err != nil {
		return listPage{}, err
	}
	pages := max(1, (total+size-1)/size)
	number = min(number, pages)
	tabs := numberedTabs(number, pages, 2, func(n string) string { return v.linkTo("page", n) })
	return listPage{From: (number - 1) * size, To: min(number*size, total), Tabs: tabs}, nil
}

// axis turns ratings into percentages of a drawing's width or height.
type axis struct{ low, high int }

func (a axis) at(rating int) float64 {
	return float64(1000*(rating-a.low)/max(1, a.high-a.low)) / 10
}

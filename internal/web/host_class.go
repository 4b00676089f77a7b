package web

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/collate"
	"golang.org/x/text/language"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/spreadsheet"
	"github.com/football-code-arena/arena/internal/team"
)

// classPageSize holds a whole class on one page.
const classPageSize = 250

type classView struct {
	Teams, Stuck, Published, Active int
	// Find is the search, and Kept the other parameters, for the search form to send again.
	Find             string
	Kept             map[string]string
	Filters, Leagues []tab
	Columns          map[string]classColumn
	Rows             []classRow
	Pages            []tab
	CSV              string
	ActiveMinutes    int
}

// classColumn is a heading that sorts by its column. Order is its aria-sort, or "".
type classColumn struct{ Label, URL, Order string }

type classRow struct {
	host.Member
	Who nameplate
	// Shown is the standings in the league that the page is about, or in all.
	Shown []host.Standing
}

// Tone is the class of the status's badge.
func (r classRow) Tone() string {
	switch {
	case r.Status <= host.Forfeiting:
		return "error"
	case r.Status.Stuck():
		return "warning"
	case r.Status == host.Playing:
		return "success"
	}
	return ""
}

// NextBoss is the one that the team faces in its latest league.
func (r classRow) NextBoss() bots.Boss {
	return bots.Next(cmp.Or(r.Latest().League, game.Lowest()), r.Latest().BossesCleared)
}

// Road has, for each boss of a standing's league, whether it is cleared.
func (classRow) Road(standing host.Standing) []bool {
	road := make([]bool, len(bots.Of(standing.League)))
	for i := range road {
		road[i] = i < standing.BossesCleared
	}
	return road
}

// top is the standing that the row is sorted by: that of its highest league.
func (r classRow) top() (level int64, standing host.Standing) {
	if len(r.Shown) == 0 {
		return 0, host.Standing{}
	}
	standing = r.Shown[len(r.Shown)-1]
	return int64(1 + slices.Index(game.Leagues, standing.League)), standing
}

func (v *visit) classRow(m host.Member) classRow {
	row := classRow{Member: m, Who: v.nameplate(archive.Bot{Owner: m.ID, Name: m.Name})}
	for _, standing := range m.Standings {
		if v.askedLeague == nil || v.askedLeague == standing.League {
			row.Shown = append(row.Shown, standing)
		}
	}
	return row
}

// classOrders has the key of each column but the name's. A higher league outranks any figure in a lower one.
var classOrders = map[string]func(classRow) int64{
	"status": func(r classRow) int64 { return int64(r.Status) },
	"active": func(r classRow) int64 { return r.ActiveAt.UnixMilli() },
	"draft":  func(r classRow) int64 { return int64(slices.Index([]string{"errors", "unchecked", "ok"}, r.Draft)) },
	"version": func(r classRow) int64 {
		_, standing := r.top()
		return int64(standing.ActiveVersion)
	},
	"bosses": func(r classRow) int64 {
		level, standing := r.top()
		return level<<32 + int64(standing.BossesCleared)
	},
	"rating": func(r classRow) int64 {
		level, standing := r.top()
		if !standing.Placed {
			return 0
		}
		return level<<32 + int64(standing.Rating)
	},
}

// classOrder reads ?sort=COLUMN or ?sort=-COLUMN. Those who need help come first unless it says otherwise.
func (v *visit) classOrder() (column string, descending bool) {
	column, descending = strings.CutPrefix(v.query("sort"), "-")
	if column != "name" && classOrders[column] == nil {
		return "status", false
	}
	return column, descending
}

// classRows returns the teams that the address asks for, in its order. Names go as people read them: Team 2 before
// Team 10, and Chinese by pinyin.
func (v *visit) classRows(class []host.Member) []classRow {
	type sortable struct {
		classRow
		key  int64
		name []byte
	}
	var found []*sortable
	var buffer collate.Buffer
	names, wanted := collate.New(language.Chinese, collate.Numeric), team.LooseName(v.query("find"))
	onlyStuck := v.query("show") == "stuck"
	column, descending := v.classOrder()
	for _, m := range class {
		if onlyStuck && !m.Status.Stuck() || wanted != "" && !strings.Contains(team.LooseName(m.Name), wanted) {
			continue
		}
		row := &sortable{classRow: v.classRow(m), name: names.KeyFromString(&buffer, m.Name)}
		if key := classOrders[column]; key != nil {
			row.key = key(row.classRow)
		}
		found = append(found, row)
	}
	slices.SortFunc(found, func(a, b *sortable) int {
		byName := cmp.Or(bytes.Compare(a.name, b.name), cmp.Compare(a.ID, b.ID))
		if descending && column == "name" {
			return -byName
		} else if descending {
			return cmp.Or(cmp.Compare(b.key, a.key), byName)
		}
		return cmp.Or(cmp.Compare(a.key, b.key), byName)
	})
	return apitypes.List(found, func(row *sortable) classRow { return row.classRow })
}

func (v *visit) classColumns() map[string]classColumn {
	current, descending := v.classOrder()
	columns := map[string]classColumn{}
	for _, name := range append(slices.Collect(maps.Keys(classOrders)), "name") {
		column, sort := classColumn{Label: v.Lang.T("host.column." + name)}, name
		switch {
		case name == current && descending:
			column.Order = "descending"
		case name == current:
			column.Order, sort = "ascending", "-"+name
		case name == "bosses" || name == "rating" || name == "version":
			sort = "-" + name
		}
		column.URL = v.linkTo("sort", sort, "page", "")
		columns[name] = column
	}
	return columns
}

func (s *site) showClass(v *visit) error {
	class, err := s.Operator.Class(v.ctx)
	if err != nil {
		return err
	}
	rows := v.classRows(class)
	page, err := v.listPage(len(rows), classPageSize)
	if err != nil {
		return err
	}
	view := classView{
		Teams: len(class), Find: v.query("find"), Columns: v.classColumns(),
		Rows: rows[page.From:page.To], Pages: page.Tabs,
		Kept:          map[string]string{"sort": v.query("sort"), "league": v.query("league")},
		CSV:           "/host/class.csv" + strings.TrimPrefix(v.linkTo("page", ""), "/host"),
		ActiveMinutes: int(host.StallTime.Minutes()),
	}
	for _, m := range class {
		if m.Status.Stuck() {
			view.Stuck++
		}
		if len(v.classRow(m).Shown) > 0 {
			view.Published++
		}
		if time.Since(m.ActiveAt) < host.StallTime {
			view.Active++
		}
	}
	onlyStuck := v.query("show") == "stuck"
	view.Filters = []tab{
		{v.Lang.T("host.class.everyone"), v.linkTo("show", "", "find", "", "page", ""), !onlyStuck && view.Find == ""},
		{v.Lang.T("host.class.who_is_stuck"), v.linkTo("show", "stuck", "find", "", "page", ""), onlyStuck},
	}
	view.Leagues = []tab{{v.Lang.T("host.class.all_leagues"), v.linkTo("league", ""), v.askedLeague == nil}}
	for _, l := range game.Leagues {
		view.Leagues = append(view.Leagues, tab{
			league.Title(l).In(v.Lang), v.linkTo("league", l.Name), l == v.askedLeague,
		})
	}
	return v.render("host-class", view)
}

// sendClass has the page's teams in the page's order, with every league.
func (s *site) sendClass(v *visit) error {
	class, err := s.Operator.Class(v.ctx)
	if err != nil {
		return err
	}
	heading := []string{"name", "id", "status", "stuck", "last_active", "draft"}
	for _, l := range game.Leagues {
		heading = append(heading, l.Name+"_version", l.Name+"_bosses", l.Name+"_rating")
	}
	sheet := [][]string{heading}
	for _, row := range v.classRows(class) {
		cells := []string{
			row.Name, row.ID, row.Status.String(), strconv.FormatBool(row.Status.Stuck()),
			cellIf(!row.ActiveAt.IsZero(), row.ActiveAt.Format(time.RFC3339)), row.Draft,
		}
		for _, l := range game.Leagues {
			in := row.In(l)
			published := in.ActiveVersion > 0
			cells = append(cells, cellIf(published, in.ActiveVersion),
				cellIf(published, in.BossesCleared), cellIf(in.Placed, in.Rating))
		}
		sheet = append(sheet, cells)
	}
	return v.sendSheet("class.csv", sheet)
}

func cellIf(known bool, value any) string {
	if !known {
		return ""
	}
	return fmt.Sprint(value)
}

// sendSheet answers with a CSV file to save.
func (v *visit) sendSheet(file string, rows [][]string) error {
	v.attach(file, "text/csv; charset=utf-8")
	_ = spreadsheet.Write(v.w, rows) // the browser has gone
	return nil
}

// attach has the browser save the answer, and keep no other copy. The file's name is ours, and needs no quoting.
func (v *visit) attach(file, contentType string) {
	v.w.Header().Set("Content-Type", contentType)
	v.w.Header().Set("Content-Disposition", "attachment; filename="+file)
	v.w.Header().Set("Cache-Control", "no-store")
}

// ago says how long ago something was, in its largest unit.
func ago(since time.Duration) locale.Message {
	switch {
	case since < time.Minute:
		return locale.M("host.ago.now")
	case since < time.Hour:
		return locale.M("host.ago.minutes", "count", int(since.Minutes()))
	case since < 48*time.Hour:
		return locale.M("host.ago.hours", "count", int(since.Hours()))
	}
	return locale.M("host.ago.days", "count", int(since.Hours()/24))
}

package position

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/problem"
)

const (
	five   = `{"players":[{"pos":{"x":3,"y":20}},{"pos":{"x":10,"y":10}},{"pos":{"x":10,"y":30}},{"pos":{"x":40,"y":20}},{"pos":{"x":50,"y":20}}]}`
	byHand = `{"me":` + five + `,"opp":` + five + `,"ball":{"owner":{"side":"me","player":4}}}`
)

func start(text string, in *game.League) (*game.League, *game.Drill, error) {
	p, err := Parse("from", []byte(text))
	if err != nil {
		return nil, nil, err
	}
	return p.Start(in, nil, nil)
}

func TestAPositionIsTheSameHoweverItWasSavedOrWrapped(t *testing.T) {
	_, want, err := start(byHand, nil)
	if err != nil || want.From.Owner != (game.PlayerID{Side: game.Home, Player: 4}) ||
		want.From.Opp[2].Pos != (game.Vec{X: 10, Y: 30}) {
		t.Fatalf("%+v, %v", want, err)
	}
	wide := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(byHand)) {
		wide = append(wide, byte(unit), byte(unit>>8))
	}
	for name, text := range map[string]string{
		"a byte order mark and CRLF": "\uFEFF" + strings.ReplaceAll(byHand, ",", ",\r\n") + "\r\n",
		"UTF-16":                     string(wide),
		"capitals":                   strings.NewReplacer(`"x"`, `"X"`, `"pos"`, `"Pos"`).Replace(byHand),
		"a forfeit":                  `{"reason":"ops","tick":7,"view":` + byHand + `}`,
		"a reply of ticks":           `{"side":"home","ticks":[{"tick":0,"view":` + byHand + `},{"tick":1,"view":{}}]}`,
	} {
		if _, got, err := start(text, nil); err != nil || *got != *want {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestARefusalNamesTheField(t *testing.T) {
	const loose = `{"owner":{"side":"me","player":4}}`
	for _, c := range []struct{ old, with, says string }{
		{`"x":3,`, `"x":61,`, "from.me.players[0].pos.x"},
		{`"x":3,`, ``, "from.me.players[0].pos.x"},
		{`"x":3,`, `"x":"3",`, "from.me.players.pos.x"},
		{`{"pos":{"x":3,"y":20}},`, ``, "from.me.players"},
		{`"y":20}}`, `"y":20},"vel":{"x":9}}`, "from.me.players[0].vel"},
		{`"player":4`, `"player":5`, "from.ball.owner.player"},
		{`"side":"me"`, `"side":"home"`, "from.ball.owner.side"},
		{`"owner"`, `"pos":{"x":1,"y":1},"owner"`, "from.ball.pos"},
		{loose, `{}`, "from.ball.pos"},
		{loose, `{"pos":{"x":1,"y":1,"z":2}}`, "from.ball.pos.z"},
		{loose, `{"pos":{"x":1,"y":1},"vel":{"x":30}}`, "from.ball.vel"},
		{`{"me"`, `{"tick":900,"me"`, "from.tick"},
		{`{"me"`, `{"score":{"me":0.5},"me"`, "from.score.me"},
		{`{"me"`, `{"rules":{"league":"gold"},"me"`, "from.rules.league"},
		{`{"me"`, `{me`, "JSON"},
		{`{"me"`, strings.Repeat(" ", MaxBytes) + `{"me"`, "64"},
	} {
		_, _, err := start(strings.Replace(byHand, c.old, c.with, 1), nil)
		refusal, ok := errors.AsType[*problem.Error](err)
		if !ok || !strings.Contains(refusal.Message.In(locale.English), c.says) {
			t.Errorf("%.40s: %v, want %s", c.with, err, c.says)
		}
	}
}

func TestTheLeagueIsTheOneAskedForOrElseThePositions(t *testing.T) {
	tired := strings.Replace(byHand,
		`{"me":{"players":[{`, `{"rules":{"league":"bronze"},"me":{"players":[{"stamina":12,`, 1)
	for asked, want := range map[*game.League]*game.League{nil: &game.Bronze, &game.Silver: &game.Silver} {
		rules, drill, err := start(tired, asked)
		if err != nil || rules != want {
			t.Fatalf("%v, %v", rules, err)
		}
		view := game.NewDrill(rules, "aa", drill).View(game.Home)
		if view.Me[0].Stamina.Value != 12 || view.Me[1].Stamina.Value != rules.Legs.Stamina {
			t.Errorf("in %s: %+v", rules.Name, view.Me)
		}
	}
}

func FuzzAPositionIsRefusedWithACauseOrCanBePlayed(f *testing.F) {
	f.Add(byHand, uint8(0))
	f.Add(`{"tick":899,"me":`+five+`,"opp":`+five+`,"ball":{"pos":{"x":60,"y":20,"z":3},"vel":{"x":20,"z":-5}}}`,
		uint8(2))
	f.Add(`{"matchId":"m","tick":3}`, uint8(1))
	f.Add(`{"ticks":[null],"view":null}`, uint8(1))
	f.Add(`null`, uint8(1))
	f.Fuzz(func(t *testing.T, text string, league uint8) {
		rules, drill, err := start(text, game.Leagues[int(league)%len(game.Leagues)])
		if _, refused := errors.AsType[*problem.Error](err); refused {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		drill.Ticks = 20
		referee := game.NewDrill(rules, "aa", drill)
		for !referee.Over() {
			referee.Step([2]game.Orders{})
		}
		if _, err := json.Marshal(referee.View(game.Away)); err != nil { // as it would be for NaN
			t.Fatal(err)
		}
	})
}

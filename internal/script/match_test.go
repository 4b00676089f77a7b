package script_test

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/sandbox"
	"github.com/football-code-arena/arena/internal/script"
)

func TestMain(m *testing.M) {
	sandbox.RunIfChild()
	os.Exit(m.Run())
}

func newPool(t *testing.T) *sandbox.Pool {
	pool, err := sandbox.NewPool(sandbox.Options{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(pool.Close)
	return pool
}

func form(t *testing.T, number string) string {
	paths, _ := filepath.Glob("testdata/forms/" + number + "_*.js")
	raw, err := os.ReadFile(strings.Join(paths, ""))
	if err != nil {
		t.Fatal(err)
	}
	return string(raw)
}

// try checks a file and plays it against the plain bot. It lists the codes of all that its author is told.
func try(t *testing.T, pool *sandbox.Pool, file string) (*match.Report, string) {
	t.Helper()
	source, err := script.Decode([]byte(file))
	if err != nil {
		t.Fatal(err)
	}
	checked, err := pool.Check(t.Context(), "", source)
	if err != nil {
		t.Fatal(err)
	}
	report, err := pool.Play(t.Context(), "", match.Spec{Seed: "forms", Sources: [2]string{source, form(t, "00")}})
	if err != nil {
		t.Fatal(err)
	}
	var told []string
	for _, d := range checked.Diagnostics {
		told = append(told, d.Code)
		t.Logf("%d:%d %s", d.Line, d.Column, d.Message.In(locale.Chinese))
	}
	for _, warning := range report.Bots[0].Warnings {
		told = append(told, warning.Code)
	}
	if forfeit := report.Bots[0].Forfeit; forfeit != nil {
		told = append(told, fmt.Sprintf("forfeit@%d:%d", forfeit.Line, forfeit.Column))
	}
	return report, strings.Join(told, " ")
}

func TestEverySampleFormPlaysOrIsExplained(t *testing.T) {
	pool := newPool(t)
	plain, _ := try(t, pool, form(t, "00"))
	for number, want := range map[string]struct {
		sameMatch bool
		told      string
	}{
		"01": {true, ""}, "02": {true, ""}, "03": {true, ""}, "04": {true, ""}, "05": {true, ""}, "06": {true, ""},
		"07": {true, ""}, "10": {true, ""}, "11": {true, ""}, "23": {true, ""},
		"09": {true, "markdown_fence markdown_fence"}, // by the check, and again by the match
		"15": {true, "bare_array"}, "18": {true, "no_power"}, "19": {true, "clamped"},
		"20": {true, "player_string"}, "22": {true, "move_and_kick"},
		"16": {false, "no_orders"}, "17": {false, "not_finite"}, "21": {false, "duplicate"},
		"13": {false, strings.Repeat("fullwidth_punctuation ", 4) + "forfeit@2:22"},
		"14": {false, "async_decide forfeit@1:1"}, "25": {false, "chat_reply forfeit@3:1"},
	} {
		report, told := try(t, pool, form(t, number))
		if same := reflect.DeepEqual(report.Result, plain.Result); same != want.sameMatch || told != want.told {
			t.Errorf("form %s: same match %v, told %q; want %+v", number, same, told, want)
		}
	}
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(form(t, "02"))
	if report, told := try(t, pool, utf16); !reflect.DeepEqual(report.Result, plain.Result) || told != "" {
		t.Errorf("UTF-16 played another match, or was told %q", told)
	}
}

func TestAForfeitIsPlacedInTheUsersTextInEveryForm(t *testing.T) {
	pool := newPool(t)
	for number, line := range map[string]int{
		"00": 2, "01": 2, "02": 2, "03": 3, "04": 2, "05": 2, "06": 2, "07": 2, "09": 3, "10": 4, "11": 3,
	} {
		broken := strings.Replace(form(t, number), "o = b.owner;", "o = b.主人.side;", 1)
		if _, told := try(t, pool, broken); !strings.HasSuffix(told, fmt.Sprintf("forfeit@%d:32", line)) {
			t.Errorf("form %s: told %q", number, told)
		}
	}
}

func TestLoadingFindsWhatCompilingCannot(t *testing.T) {
	pool := newPool(t)
	const idle = "\nfunction decide() { return { orders: [] } }"
	for source, want := range map[string]string{
		"class Bot {\n  decide(view) {}\n}":                     "no_decide forfeit@2:3",
		"async function think() {}\nexport { think as decide }": "async_decide forfeit@1:1",
		"export default { async decide() {} }":                  "async_decide forfeit@1:18",
		"export default { *decide() {} }":                       "generator_decide forfeit@1:18",
		"let a = 1;\nlet b = /(/" + idle:                        "load_exception forfeit@2:9",
		"let a = 1;\nreturn a" + idle:                           "load_exception forfeit@2:1",
		"let a: any;\nlet b = a.c" + idle:                       "load_exception forfeit@2:10",

		"const arena = 1, console = 2, structuredClone = 3; let name; class module {}" + idle:    "",
		"var arena = { width: 60 }; function console() {} if (arena.width != 60) throw 1" + idle: "",
		"const Math = 0; if (2n ** 64n != 1n << 64n || 10 ** 22 != 1e22) throw 1" + idle:         "",
	} {
		if _, told := try(t, pool, source); told != want {
			t.Errorf("%q: told %q, want %q", source, told, want)
		}
	}
}

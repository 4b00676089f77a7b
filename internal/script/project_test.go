package script

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/football-code-arena/arena/internal/locale"
)

// folder writes files, given as names and texts in turn, and opens the first.
func folder(t *testing.T, files ...string) *Project {
	t.Helper()
	dir := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path := filepath.Join(dir, files[i])
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(files[i+1]), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	p, err := Open(filepath.Join(dir, files[0]))
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// placeOfText says where the engine's position of a text in the compiled source leads.
func placeOfText(t *testing.T, source, text string) string {
	t.Helper()
	program, diagnostics := Compile(source)
	if program == nil || !strings.Contains(program.Code, text) {
		t.Fatalf("%v, looking for %s in:\n%s", diagnostics, text, source)
	}
	line, column := engineGrid.place(program.Code, strings.Index(program.Code, text))
	at, _ := program.Place(line+1, column+1)
	return fmt.Sprintf("%s:%d:%d", at.File, at.Line, at.Column)
}

func TestAFileThatImportsNoCodeIsItsOwnSource(t *testing.T) {
	for _, text := range []string{
		"\ufeff// import a from './a'\r\nfunction decide() {}\r\n",
		"import type { A } from './a'\nimport { B } from './b'\nexport function decide(v: A & B) {}",
		"function decide() {}\nif (require.main === module) require('./test.js')",
		"function decide( { import",
	} {
		if p := folder(t, "bot.js", text, "test.js", "1"); p.Source != text || p.Bundled {
			t.Errorf("%q became %q", text, p.Source)
		}
	}
}

func TestEveryWayToHandOverDecideSurvivesBundling(t *testing.T) {
	const uses = "import { n } from './lib.js'\n"
	for _, main := range []string{
		uses + "function decide() { return n }",
		uses + "const decide = () => n",
		uses + "export const decide = (): number => n",
		uses + "function decide() { return n }\nexport { decide }",
		uses + "export const other = 1\nexport function decide() { return n }",
		uses + "const a = function () {} / 2, b = '/ // c'\nfunction decide() { return a || b.length + n - 6 }",
		uses + "function think() { return n }\nexport { think as decide }",
		uses + "export default { decide() { return n } }",
		uses + "export default function decide() { return n }",
		uses + "globalThis.decide = () => n",
		uses + "const { decide } = { decide: () => n }",
		"import { think as decide } from './lib.js'",
		"export { think as decide } from './lib'",
		"const { n } = require('./lib.js')\nfunction decide() { return n }",
		"const { n } = require('./lib.js')\nmodule.exports = { decide: () => n }\nif (require.main === module) require('fs')",
		"import { n } from 'pack'\nfunction decide() { return n }",
		"import n from 'old'\nfunction decide() { return n }",
		"import data from './n.json'\nfunction decide() { return data.n }",
	} {
		p := folder(t, "bot.js", main, "lib.ts",
			"function decide() { return 7 }\nexport const n: number = decide(), think = () => n",
			"node_modules/pack/package.json", `{"exports": "./x.mjs"}`, "node_modules/pack/x.mjs", "export const n = 7",
			"node_modules/old/index.js", "module.exports = 7", "n.json", "\ufeff{\"n\": 7}")
		program, diagnostics := Compile(p.Source)
		if program == nil {
			t.Errorf("%s\n%v %v\n%s", main, p.Diagnostics, diagnostics, p.Source)
		} else if got := play(t, program); got != "7" {
			t.Errorf("%s\ngave %s as\n%s", main, got, p.Source)
		}
	}
}

func TestABundleNamesTheUsersFileLineAndColumnHoweverSmallItMustBe(t *testing.T) {
	var wide strings.Builder
	for i := range 620 {
		fmt.Fprintf(&wide, "  if (x > %d) {\n    if (y) {\n      x = x + y;\n    }\n  }\n", i)
	}
	const main = "import { aim } from './子 目录/aim'\n\n// Plays.\nexport function decide(view: unknown) {\n\treturn aim(view) + first.mistake\n}\n"
	const aim = "\ufeff// 瞄准\r\nexport function aim(x: number, y = 2 %s 3) {\r\n    const 名字: string = '😀', z = x +\r\n        second.mistake\r\n%s  return x + z + 名字\r\n}\r\n%s"
	for name, c := range map[string]struct {
		lib      string
		comments bool
	}{
		"commented":  {fmt.Sprintf(aim, "*", "", ""), true},
		"translated": {fmt.Sprintf(aim, "**", "", ""), true},
		"plain":      {fmt.Sprintf(aim, "*", strings.Repeat("// a long story\n", 3000), ""), false},
		"squeezed": {
			fmt.Sprintf(aim, "*", wide.String(), "//# sourceMappingURL=data:application/json;base64,e30="), false,
		},
	} {
		p := folder(t, "main.ts", main, "子 目录/aim.ts", c.lib)
		if strings.Contains(p.Source, "// Plays.\n") != c.comments || len(p.Source) > MaxBytes {
			t.Errorf("%s: %v in %d bytes:\n%.500s", name, p.Diagnostics, len(p.Source), p.Source)
		}
		for _, source := range []string{p.Source, "\ufeff" + strings.ReplaceAll(p.Source, "\n", "\r\n")} {
			got := placeOfText(t, source, "first") + " " + placeOfText(t, source, "second")
			if got != "main.ts:5:21 子 目录/aim.ts:4:9" &&
				(name != "squeezed" || !strings.HasPrefix(got, "main.ts:5:") || !strings.HasSuffix(got, ":4:9")) {
				t.Errorf("%s: %s", name, got)
			}
		}
		if got := placeOfText(t, "\n"+p.Source, "first"); !IsBundle("\n"+p.Source) || !strings.HasPrefix(got, ":") {
			t.Errorf("%s: an edited bundle still leads to %s", name, got)
		}
	}
}

func TestABundleWhoseNamesAreTooLongGetsShortOnes(t *testing.T) {
	name := strings.Repeat("long", 50)
	lib := fmt.Sprintf("export function seven(%s) {\n%s  return %[1]s || first.mistake\n}",
		name, strings.Repeat("  "+name+"++\n", 200))
	p := folder(t, "bot.js", "import { seven } from './lib.js'\nfunction decide() { return seven(-193) }",
		"lib.js", lib)
	program, diagnostics := Compile(p.Source)
	if program == nil {
		t.Fatal(p.Diagnostics, diagnostics)
	}
	got, place := play(t, program), placeOfText(t, p.Source, "first")
	if got != "7" || !strings.HasPrefix(place, "lib.js:202:") {
		t.Errorf("gave %s, with the mistake at %s:\n%s", got, place, p.Source)
	}
}

func TestWhatKeepsFilesFromJoiningIsNamedWithItsPlace(t *testing.T) {
	const main = "\nimport { n } from './lib.js'\nfunction decide() { return n }"
	for _, c := range []struct{ main, lib, want string }{
		{main, "export const n = 1；", "lib.js:1:19 ； is a full-width"},
		{main, "export const m = 1", "bot.js:2:10 lib.js does not export n"},
		{main, "\r\nexport { n } from './gone.js'", "lib.js:2:19 There is no file ./gone.js"},
		{main, "export { n } from 'node:fs'", "lib.js:1:19 There is no package node:fs"},
		{main, "export { n } from 'https://example.org/n.js'", "lib.js:1:19 There is no package"},
		{main, "export const n = require('gone')", "lib.js:1:26 There is no package gone"},
		{main, "// \xc7\xf2", "lib.js:0:0 The source is not UTF-8"},
		{main, "export const n = '" + strings.Repeat("n", MaxBytes) + "'", ":0:0 Joined"},
		{main, strings.Repeat(" ", maxFileBytes+1), "lib.js:0:0 This file cannot be imported"},
		{main + "\nn = 2", "export let n", "bot.js:4:1 n is a constant or an import"},
		{main + "\n)", "export let n", "bot.js:4:1 Syntax error"},
	} {
		p := folder(t, "bot.js", c.main, "lib.js", c.lib)
		if p.Source != "" || !HasError(p.Diagnostics) {
			t.Fatalf("%s: %v", c.want, p.Diagnostics)
		}
		d := p.Diagnostics[0]
		got := fmt.Sprintf("%s:%d:%d %s", d.File, d.Line, d.Column, d.Message.In(locale.English))
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("got %s, want %s", got, c.want)
		}
	}
}

func TestAnEmbeddedBundleReadsAsItsFilesDo(t *testing.T) {
	files := fstest.MapFS{
		"boss/main.js": {Data: []byte("// A boss.\n\nimport { near } from '../lib/space.js';\n\nconst RANGE = 18; // tune 5..30\n\n" +
			"function decide(view) {\n  const seen = new Map();\n\n  // Shoot.\n  return near(seen, RANGE);\n}\n")},
		"lib/space.js": {Data: []byte("// Unused.\nexport function far() {\n  // Inside.\n}\n\n/**\n * Used.\n */\nexport function near(a, b) {\n  return a < b;\n}\n")},
	}
	const want = "// lib/space.js\n\n/**\n * Used.\n */\nfunction near(a, b) {\n  return a < b;\n}\n\n// boss/main.js\n// A boss.\n\n" +
		"var RANGE = 18; // tune 5..30\n\nfunction decide(view) {\n  const seen = new Map();\n\n  // Shoot.\n  return near(seen, RANGE);\n}\n"
	if got, err := BundleFS(files, "boss/main.js", 0); got != want {
		t.Errorf("%v\n%s", err, got)
	}
	delete(files, "lib/space.js")
	if _, err := BundleFS(files, "boss/main.js", 0); err == nil || !strings.HasPrefix(err.Error(), "boss/main.js:3:22: ") {
		t.Error(err)
	}
}

func TestRealBotsKeepTheirCommentsInABundle(t *testing.T) {
	paths, _ := filepath.Glob("../bots/*-[1-6].js")
	for _, path := range paths {
		text, _ := os.ReadFile(path)
		heading, _, _ := strings.Cut(string(text), "\n")
		p := folder(t, "bot.js", string(text)+"\nimport './lib.js'", "lib.js", "")
		if len(text) < MaxBytes/2 && !strings.Contains(p.Source, heading) {
			t.Errorf("%s lost them: %v", path, p.Diagnostics)
		}
	}
	if len(paths) == 0 {
		t.Error("found no bosses")
	}
}

func TestMarksAreFoundAndOnlyTheirNumbersChange(t *testing.T) {
	const text = "\ufeffconst A = 26; // tune 5..30\r\nexport let B: number = -0.5 // how far; tune -1 .. 1.\r\n" +
		"const C = { 'd': 1, /* tune 0.0..2 */\r\n e: 1e3 } // Tune: 10..2_000\r\nconst F = 3, G = 4 * 2 // Tune this later\r\n" +
		"// const H = 1; // tune 0..9\r\nconst s = `\r\nconst I = 1; // tune 0..9`\r\n"
	p := Single("bot.js", text)
	numbers, diagnostics := p.Numbers()
	var got []string
	for _, n := range numbers {
		got = append(got, fmt.Sprint(n.Name, n.Line, n.Value, n.Low, n.High, n.Marked, n.Whole))
	}
	if want := "A1 26 5 30 true true|B2 -0.5 -1 1 true false|d3 1 0 2 true false|e4 1000 10 2000 true false|F5 3 0 0 false false"; strings.Join(got, "|") != want || diagnostics != nil {
		t.Fatal(got, diagnostics)
	}
	want := strings.NewReplacer("26", "7", "-0.5", "1.0", "'d': 1", "'d': 0.25").Replace(text)
	if got := p.With(p.Edits(numbers, []float64{7, 1, 0.25, 1000, 3})).Source; got != want {
		t.Errorf("%q", got)
	}
	for _, line := range []string{
		"const A = 1 // tune 5-30", "const A = 1 // tune 9..3", "const A = 1 // tune", "const A = 1 // tune 0..1e999",
		"const A = 2 * 3 // tune 0..9", "const A = 1, B = 2 // tune 0..9", "// tune 0..9\nconst A = 1",
		"const A = 0x10 // tune 0..99", "f(a ? b : 1) // tune 0..9",
	} {
		if _, diagnostics := Single("bot.js", line).Numbers(); len(diagnostics) != 1 || diagnostics[0].Line != 1 {
			t.Errorf("%s: %v", line, diagnostics)
		}
	}
}

func TestANumberChangesInWhicheverFileHasIt(t *testing.T) {
	p := folder(t, "bot.js",
		"import { N } from './lib.js'\nconst M = 1 // tune -9..9\nfunction decide() { return N ** 2 - M }",
		"lib.js", "export const N = 2 // tune -9..9")
	numbers, _ := p.Numbers()
	edits := p.Edits(numbers, []float64{-1, -3})
	for _, source := range []string{p.With(edits).Source, p.SourceWith(edits)} {
		if program, _ := Compile(source); play(t, program) != "10" {
			t.Error(source)
		}
	}
}

func FuzzOriginsAndMarksStayWithinWhatTheyName(f *testing.F) {
	f.Add("a.js\nb.js\x00\x02\x02\x02\x01\x00")
	f.Add("const A: number = -1.5 // tune -2..2\nx = { a: 1 } /* tune 0..1 */")
	f.Fuzz(func(t *testing.T, text string) {
		if at, ok := unpackOrigins([]byte(text)).place(3, 3); ok && min(at.Line, at.Column) < 1 {
			t.Fatal(at)
		}
		text = strings.ToValidUTF8(text, "?")
		numbers, _ := Single("bot.js", text).Numbers()
		for _, n := range numbers {
			if parseDecimal(text[n.start:n.end]) != n.Value || n.Marked && n.Low >= n.High {
				t.Fatalf("%+v", n)
			}
		}
	})
}

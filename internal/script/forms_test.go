package script

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/simplifiedchinese"
	"golang.org/x/text/encoding/unicode"

	"github.com/football-code-arena/arena/internal/testenv"
)

func read(t testing.TB, name string) string {
	t.Helper()
	raw, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(raw)
}

// ticks lets a Go raw string hold backticks, written as ´.
func ticks(source string) string { return strings.ReplaceAll(source, "´", "`") }

// accept compiles a source that must give exactly these diagnostics, none of them an error.
func accept(t testing.TB, source, diagnostics string) *Program {
	t.Helper()
	program, got := Compile(source)
	if program == nil || summary(got) != diagnostics {
		t.Fatalf("got %v, want %q for\n%s", got, diagnostics, source)
	}
	return program
}

func TestSampleFormsGiveThePlainBotsOrders(t *testing.T) {
	const want = `{"orders":[{"player":1,"kick":{"x":60,"y":20,"power":100}},{"player":2,"move":{"x":30,"y":20}}]}`
	for name, diagnostics := range map[string]string{
		"00_plain": "", "01_bom": "", "02_crlf": "", "03_use_strict": "",
		"04_const_arrow": "", "05_export_function": "",
		"06_export_default": "", "07_module_exports_object": "", "10_typescript": "",
		"11_shebang": "", "23_mutates_view": "",
		"09_markdown_fence": "markdown_fence 1:1",
	} {
		if got := play(t, accept(t, read(t, "forms/"+name+".js"), diagnostics)); got != want {
			t.Errorf("%s gave %s", name, got)
		}
	}
}

func TestOrdinarySourceRunsSilently(t *testing.T) {
	for name, source := range map[string]string{
		"export const":            `export const decide = v => v.tick`,
		"export renamed":          `function f(v) { return v.tick } function decide() {} export { f as decide }`,
		"export default arrow":    `export default v => v.tick`,
		"export default named":    `export default function think(v) { return v.tick }`,
		"export default object":   `export default { extra: 0, decide(v) { return v.tick + this.extra } }`,
		"export default instance": `class Bot { #n = 0; decide(v) { return v.tick + this.#n } } export default new Bot()`,
		"default is a helper":     `export default async function helper() {} function decide(v) { return v.tick }`,
		"export of a helper only": `export const n = 0; function decide(v) { return v.tick + n }`,
		"export without spaces":   `const a=1;export{d as decide};function d(v){return v.tick}`,
		"export after a regexp":   `if (1) /[{(']/.test('');` + "\n" + `export const decide = v => v.tick`,
		"export after a division": `const half = {valueOf: () => 1} / 2, list = [half / 2]; export const decide = v => v.tick`,
		"module.exports function": `module.exports = function (v) { return v.tick }`,
		"module.exports method":   `module.exports = { n: 7, decide() { return this.n } }`,
		"module.exports.decide":   `module.exports.decide = v => v.tick`,
		"exports.decide":          `exports.decide = v => v.tick`,
		"compiled module":         `"use strict"; Object.defineProperty(exports, "__esModule", { value: true }); exports.default = v => v.tick`,
		"globalThis.decide":       `(() => { globalThis.decide = v => v.tick })()`,
		"this.decide":             `this.decide = v => v.tick`,
		"computed name":           `globalThis['dec' + 'ide'] = v => v.tick`,
		"destructured":            `const { decide } = { decide: v => v.tick }`,
		"universal wrapper":       `(function (root, make) { if (typeof module === 'object') module.exports = make(); else root.decide = make() })(this, () => v => v.tick)`,
		"module guard":            `function decide(v) { return v.tick } if (typeof module !== 'undefined') module.exports = { decide }`,
		"module guard and export": `export function decide(v) { return v.tick } if (typeof module !== 'undefined') module.exports = { decide }`,
		"main guard":              `function decide(v) { return v.tick } if (require.main === module) { const fs = require('fs') }`,
		"parent guard":            `function decide(v) { return v.tick } if (!module.parent) require('fs')`,
		"require guard":           `const fs = typeof require === 'function' ? require('fs') : null; function decide(v) { return v.tick }`,
		"await as a name":         `var await = 1; async function f() { await f } function decide() { return 6 + await }`,
		"await, translated":       `let await = 2; function decide() { return { await }.await ** 3 - 1 }`,
		"import.meta guard":       `export function decide(v) { return v.tick } if (import.meta.main) { throw 1 }`,
		"own require":             `function require(n) { return n } const n = require(7); function decide() { return n }`,
		"own host names":          `const arena = 1, console = 2; let name = 3; class module { static n = 1 } function decide() { return arena + console + name + module.n }`,
		"own module function":     `function module() { return 3 } var exports = 4; function decide() { return module() + exports }`,
		"own module and export":   `const module = 3, exports = 4; export const decide = () => module + exports`,
		"properties as keywords":  `const o = { import: 3, export: 4, require() {} }; o.require('x'); function decide() { return o.import + o.export }`,
		"implicit globals":        `n = 6; decide = function () { for (i = 0; i < 1; i++) n++; return n }`,
		"with":                    `function decide(v) { with (v) return tick }`,
		"with and power":          `function decide(v) { with (v) return tick ** 1 }`,
		"sloppy with exports":     `n = 07; module.exports = () => n`,
		"sloppy with export":      `n = 7; export const decide = () => n`,
		"declared twice":          `function decide() {} function decide(v) { return v.tick }`,
		"async draft replaced":    `async function decide() {} function decide(v) { return v.tick }`,
		"async helper":            `async function helper() {} const o = { async decide() {} }; function decide(v) { return v.tick }`,
		"comment at the end":      `function decide(v) { return v.tick } // end`,
		"ES2023":                  `class A { static #n; static { A.#n ??= [7, 1_0].toSorted().findLast(x => x) } static n = () => #n in A && A.#n } const decide = () => A?.n()`,
		"decorator":               `const same = x => x; @same class A { n = 7 } function decide() { return new A().n }`,
		"Chinese":                 "const 名字 = '，。（）', 式 = /，/; /* ； */ function decide(视图)\u3000{ return 视图.tick } // ！",
		"fence in a comment":      ticks("/*\n´´´js\nexample()\n´´´\n*/\nfunction decide(v) { return v.tick }"),
		"tildes in a template":    ticks("const art = ´\n~~~\n${1}\n~~~~\n´\nfunction decide(v) { return v.tick }"),
		"tildes as operators":     "function decide(v) { return (\n~~~(-8)) }",
		"template at the start":   ticks("´´;\nfunction decide(v) { return +´${v.tick}´ }"),
		"shebang and exports":     "\ufeff#!/usr/bin/env node\r\nexports.decide = v => v.tick",
		"enum":                    `enum Role { Back = 3, Wing } const enum N { Three = 3 } function decide(): number { return Role.Wing + N.Three }`,
		"type imports":            "import type { View } from './a'\nimport { type B, C } from './b'\nexport type { D } from './d'\nexport const decide = (v: View & C) => v.tick",
		"import in a type":        `function decide(v: import('./types').View) { return v.tick }`,
		"satisfies and declare":   `declare const arena: { opsLeft(): number }; const n = { a: 6 } satisfies object; function decide<T>(v: T) { return n.a! / 1 + <number>arena.opsLeft() }`,
		"namespace and fields":    `namespace N { export class A { constructor(private readonly n: number) {} get m() { return this.n } } } const decide = () => new N.A(7).m`,
		"export assignment":       `export = (v: any) => v.tick`,
		"overloads":               `function decide(v: 1): 1; function decide(v: any) { return v.tick }`,
		"generic call":            `const seen = new Map<string, number>(); function decide(v) { return v.tick + seen.size }`,
	} {
		t.Run(name, func(t *testing.T) {
			if got := play(t, accept(t, source, "")); got != "7" {
				t.Errorf("got %s", got)
			}
		})
	}
}

func TestOneFenceAroundTheFileIsOnlyAWarning(t *testing.T) {
	const bot = "/*\n´´´\n*/\nconst decide = v => +´${v.tick}´"
	for source, place := range map[string]string{
		"´´´\n" + bot + "\n´´´":                                      "1:1",
		"\ufeff\r\n\r\n´´´JavaScript\r\n" + bot + "\r\n´´´ \r\n\r\n": "3:1",
		"~~~ts title=\"机器人.ts\"\n" + bot + " as number\n~~~\n":       "1:1",
		"  ´´´´ js\n#!/usr/bin/env node\n" + bot + "\n  ´´´´":        "1:3",
		"´´´js\n" + bot: "1:1",
		bot + "\n´´´\n": "5:1",
	} {
		if got := play(t, accept(t, ticks(source), "markdown_fence "+place)); got != "7" {
			t.Errorf("%q gave %s", source, got)
		}
	}
}

func TestUseStrictStaysStrict(t *testing.T) {
	for _, source := range []string{
		`'use strict'; function decide() { leak = 1 }`,
		"// bot\n'use other'\n'use strict'\nexports.decide = () => { leak = 1 }",
		`"use strict"; export function decide(): void { leak = 2 ** 2 }`,
	} {
		if got := play(t, accept(t, source, "")); !strings.HasPrefix(got, "ReferenceError") {
			t.Errorf("%s gave %s", source, got)
		}
	}
}

func TestEveryPowerGoesThroughPowGlobal(t *testing.T) {
	for source, want := range map[string]string{
		`function decide() { return [2 ** 3 ** 2, powCalls] }`:                                          "[512,2]",
		`function decide() { let i = 0; const a = [3]; a[i++] **= 2; return [a[0], i, powCalls] }`:      "[9,1,1]",
		`function decide() { return [String(2n ** 64n), powCalls] }`:                                    `["18446744073709551616",1]`,
		`const Math = 2, __pow = 3; function decide() { return [Math ** __pow, powCalls] }`:             "[8,1]",
		`const Math = 2, __pow = 3; export const decide = () => [Math ** __pow, powCalls]`:              "[8,1]",
		`Math.pow = () => 0; function decide() { const __pow = 3; return [2 ** __pow, powCalls] }`:      "[8,1]",
		`class A { #n = 3; f() { return this.#n **= 2 } } const decide = () => [new A().f(), powCalls]`: "[9,1]",
		`const text = 'var __pow=Math.pow;'; function decide() { return [text, powCalls] }`:             `["var __pow=Math.pow;",0]`,
	} {
		if got := play(t, accept(t, source, "")); got != want {
			t.Errorf("%s gave %s", source, got)
		}
	}
}

func TestFunctionsAndClassesKeepTheirNames(t *testing.T) {
	const outer = `class Vec {} function run() {} const aim = 1, module = 1;`
	for _, translated := range []string{"", "1 ** 1;", "let n: number;", "export {};"} {
		for inner, want := range map[string]string{
			`return Vec.name`: `"Vec"`,
			`class Vec {} return new Vec().constructor.name`:        `"Vec"`,
			`function* run() {} return run.name`:                    `"run"`,
			`const aim = (a, b) => a; return aim['name']`:           `"aim"`,
			`const aim = a => a; const { name } = aim; return name`: `"aim"`,
		} {
			if got := play(t, accept(t, outer+translated+"function decide() {"+inner+"}", "")); got != want {
				t.Errorf("%s after %q gave %s", inner, translated, got)
			}
		}
	}
}

func TestPlainJavaScriptRunsAsWritten(t *testing.T) {
	for _, source := range []string{testenv.Bot(t, "tactician"), `/** var __x */ function decide() { return 'var __y' }`} {
		if !strings.HasPrefix(accept(t, source, "").Code, source) {
			t.Errorf("rewrote %.60s", source)
		}
	}
}

func TestRunTimeErrorsPointIntoTheUsersText(t *testing.T) {
	const fault = "  const 球 = '😀\u2028', 式 = /😀/; return 球 + v.ball.none.x;"
	const faultColumn = 50 // the dot before x
	for name, c := range map[string]struct{ before, after, diagnostics string }{
		"plain":       {"function decide(v) {\n\n", "\n}", ""},
		"BOM, CRLF":   {"\ufefffunction decide(v) {\r\n\r\n", "\r\n}", ""},
		"CR":          {"function decide(v) {\r\r", "\r}", ""},
		"fence":       {"```js\nfunction decide(v) {\n", "\n}\n```", "markdown_fence 1:1"},
		"exports":     {"'use strict';\nexports.decide = v => {\n", "\n}", ""},
		"power":       {"function decide(v) {\r\n  v.tick **= 2;\r\n", "\r\n}", ""},
		"module":      {"#!/bin/node\nexport default v => {\n", "\n}", ""},
		"TypeScript":  {"enum A { B }\nfunction decide(v: any): void {\n", "\n}", ""},
		"its own map": {"//# sourceMappingURL=data:application/json;base64,eyJ2ZXJzaW9uIjozLCJzb3VyY2VzIjpbImEiXSwibWFwcGluZ3MiOiJBQUFBO0FBQUE7QUFBQSJ9\nexport default v => {\n", "\n}", ""},
	} {
		t.Run(name, func(t *testing.T) {
			program := accept(t, c.before+fault+c.after, c.diagnostics)
			if line, column := thrownAt(t, program, play(t, program)); line != 3 || column != faultColumn {
				t.Errorf("blamed %d:%d", line, column)
			}
		})
	}
}

func TestTranslationDoesNotMoveAnError(t *testing.T) {
	for _, fault := range []string{
		`missing(1)`, `v.missing (1)`, `v.none [0]`, `throw new Error('x')`, `const { a } = v.none`, `v.none.x = 1`,
		`[1].map(n => n.a.b)`, `JSON.parse('{')`, `return 1n + v.tick`, `return missing`,
	} {
		source := "function decide(v) {\n  v.tick++;\n  " + fault + "\n}"
		plain, translated := accept(t, source, ""), accept(t, "export "+source, "")
		wantLine, wantColumn := thrownAt(t, plain, play(t, plain))
		if line, column := thrownAt(t, translated, play(t, translated)); line != wantLine || column != wantColumn {
			t.Errorf("%s: blamed %d:%d, but %d:%d as written", fault, line, column, wantLine, wantColumn)
		}
	}
}

func TestAnErrorInTheLastTokensOfATranslationHasItsLine(t *testing.T) {
	for _, end := range []string{
		"new decide.none()\n}", "}\ndecide.none()", "}\nmissing", "}\nnew decide.none()", "}\ndecide.a.b++",
	} {
		program := accept(t, "export function decide() {\n"+end, "")
		if line, _ := thrownAt(t, program, play(t, program)); line != 2+strings.Count(end, "}\n") {
			t.Errorf("%q: blamed line %d", end, line)
		}
	}
}

func TestOurOwnCodeHasNoPosition(t *testing.T) {
	program := accept(t, "export const decide = () => 1", "")
	for _, place := range [][2]int{{0, 0}, {1, 5}, {2, 5}, {strings.Count(program.Code, "\n") + 1, 5}, {99, 1}} {
		if at, ok := program.Place(place[0], place[1]); ok {
			line, column := at.Line, at.Column
			t.Errorf("%v is said to be the user's %d:%d", place, line, column)
		}
	}
}

func TestDecodeKeepsUTF8AndReadsUTF16(t *testing.T) {
	const text = "// 你好 😀\r\nfunction decide() {}\r\n"
	little, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	big, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(text)
	for raw, want := range map[string]string{
		"": "", text: text, "\ufeff" + text: "\ufeff" + text, little: text, big: text,
	} {
		if got, err := Decode([]byte(raw)); got != want || err != nil {
			t.Errorf("%q gave %q, %v", raw, got, err)
		}
	}
}

func TestDecodeRefusesOtherBytes(t *testing.T) {
	gbk, _ := simplifiedchinese.GBK.NewEncoder().String("// 你好")
	for _, raw := range []string{gbk, "caf\xe9", "\xff", "\ufeff\xff", "\xff\xfea\x00b", "\xff\xfe\x00\xd8a\x00"} {
		if got, err := Decode([]byte(raw)); !errors.Is(err, ErrNotUTF8) {
			t.Errorf("%q gave %q, %v", raw, got, err)
		}
	}
}

func TestHashIsSHA256(t *testing.T) {
	if got := Hash("abc"); got != "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad" {
		t.Error(got)
	}
}

func BenchmarkCompile(b *testing.B) {
	for name, source := range map[string]string{
		"plain": read(b, "forms/00_plain.js"), "typescript": read(b, "forms/10_typescript.js"),
		"tactician": testenv.Bot(b, "tactician"),
	} {
		b.Run(name, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Compile(source)
			}
		})
	}
}

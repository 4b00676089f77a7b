package script

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/football-code-arena/arena/internal/locale"
)

func summary(diagnostics []Diagnostic) string {
	var parts []string
	for _, d := range diagnostics {
		parts = append(parts, fmt.Sprintf("%s %d:%d", d.Code, d.Line, d.Column))
	}
	return strings.Join(parts, ", ")
}

func checkRenders(t testing.TB, diagnostics []Diagnostic) {
	t.Helper()
	for _, d := range diagnostics {
		for _, lang := range []locale.Lang{locale.English, locale.Chinese} {
			if text := d.Message.In(lang); text == d.Message.ID || strings.Contains(text, "<no value>") {
				t.Errorf("%v renders as %q", d, text)
			}
		}
	}
}

const idle = "\nfunction decide() {}"

func TestRefusalsNameTheCauseAndThePlace(t *testing.T) {
	for _, c := range []struct{ source, want, says string }{
		{"", "empty 0:0", "no code"},
		{"\ufeff \r\n// later\n", "empty 0:0", "no code"},
		{"´´´js\n´´´", "empty 0:0, markdown_fence 1:1", "no code"},
		{idle + strings.Repeat(" ", MaxBytes+1-len(idle)), "too_large 0:0", "32769 bytes"},
		{strings.Repeat("[", 9000), "too_complex 1:201", "nested"},

		{read(t, "forms/25_fence_with_prose.js"), "chat_reply 3:1", "only the code inside the fence"},
		{"Here's the ´decide´ you've asked for:\r\n´´´js" + idle + "\r\n´´´", "chat_reply 2:1", "fence"},
		{"Sure\n´´´js" + idle + "\n´´´", "chat_reply 2:1", "fence"},
		{"Use a ´ or /* here:\n´´´js" + idle + "\n´´´\nDone.", "chat_reply 2:1", "fence"},
		{"好的：´´´js" + idle + "\n´´´", "chat_reply 1:4", "fence"},
		{"´´´js" + idle + "\n´´´\nEnjoy", "chat_reply 3:1", "fence"},
		{"´´´js\nlet a\n´´´\nand\n´´´js" + idle + "\n´´´", "chat_reply 3:1", "fence"},
		{"Try:\n~~~js" + idle + "\n~~~\n", "chat_reply 2:1", "fence"},
		{"´´´js function decide() {} ´´´", "chat_reply 1:1", "fence"},

		{read(t, "forms/13_fullwidth_punctuation.js"), "fullwidth_punctuation 2:22, fullwidth_punctuation 2:35, " +
			"fullwidth_punctuation 3:52, fullwidth_punctuation 3:55",
			"， is a full-width or typographic character. Outside strings and comments, type the ASCII ,"},
		{"\ufefflet 名 = '😀，'； // ；" + idle, "fullwidth_punctuation 1:13", "ASCII ;"},
		{"let a: string = “好，好”" + idle, "fullwidth_punctuation 1:17, fullwidth_punctuation 1:21", `ASCII "`},
		{"let a = ´，${b。c}，´" + idle, "fullwidth_punctuation 1:14", "ASCII ."},
		{"let a = １" + idle, "fullwidth_punctuation 1:9", "ASCII 1"},
		{"let a = );\nb（1)" + idle, "syntax_error 1:9, fullwidth_punctuation 2:2", `unexpected ")"`},
		{"let a\u200b = 1" + idle, "invisible_character 1:6", "U+200B"},
		{"l\x00e\x00t\x00", "invisible_character 1:2", "UTF-16"},

		{"let a\nlet b = ´open;" + idle + "\n\n", "syntax_error 2:9", "no closing `"},
		{"let a = ´two\nlines´\nlet b = ´${a} open;" + idle + "\nlet c = ´好，${a}´\n", "syntax_error 3:9", "no closing `"},
		{"let a = ´two\nlines´ b" + idle, "syntax_error 2:8", "expected"},
		{"function f() {\r\n  /* open\r\n}" + idle, "syntax_error 2:3", "never closed"},
		{"function f() {\n  /* open\n}\n/** Decides. */" + idle, "syntax_error 2:3", "never closed"},
		{"let a = );\n/* open" + idle, "syntax_error 1:9", "unexpected"},
		{"await (1)" + idle, "top_level_await 1:1", "await"},

		{read(t, "forms/14_async.js"), "async_decide 1:1", "must be synchronous"},
		{"export const decide = async (v) => {}", "async_decide 1:23", "synchronous"},
		{"const decide: Bot = async v => {}", "async_decide 1:21", "synchronous"},
		{"export default async function (v) {}", "async_decide 1:16", "synchronous"},
		{"module.exports = async (v: any): Promise<any> => {}", "async_decide 1:18", "synchronous"},
		{"exports.decide = async function () {}", "async_decide 1:18", "synchronous"},
		{"function* decide() {}", "generator_decide 1:1", "generator"},

		{"import fs from 'fs'" + idle, "import 1:1", "one file"},
		{"import './setup.js'" + idle, "import 1:1", "one file"},
		{"import type { A } from 'a'\nimport { b } from 'b'\nb()" + idle, "import 2:1", "one file"},
		{"export * from './other'", "import 1:1", "one file"},
		{"const { a, b } = require('lodash')" + idle, "import 1:18", "one file"},
		{"const fs = import('fs')" + idle, "import 1:12", "one file"},
		{"await 1" + idle, "top_level_await 1:1", "await"},

		{"let a = 1", "no_decide 0:0", "no function called decide"},
		{"type A = 1", "no_decide 0:0", "no function called decide"},
		{"// decide\nfunction Decide(v) {}", "no_decide 2:10", "If Decide is"},
		{"const deicde = v => {}", "no_decide 1:7", "If deicde is"},
		{"export function decideMove(v) {}", "no_decide 1:17", "If decideMove is"},
		{"function dist(a, b) {}\nfunction think(view) {}", "no_decide 2:10", "If think is"},

		{"function decide() {\n  if (a) {\n  return [1]\n", "syntax_error 4:1", "{ at line 2, column 10"},
		{"let a =", "syntax_error 1:8", "middle of a statement"},
		{"let a = b ? c", "syntax_error 1:14", `expected ":" but the file ends`},
		{"let 球 = { x: 1 y: 2 }", "syntax_error 1:16", `expected "}" but found "y"`},
		{"let a: number = 1\r\nlet b = (2;", "syntax_error 2:11", `expected ")" but found ";"`},
		{"let a = b.;", "syntax_error 1:11", "expected a name"},
		{"let a = 'b\n", "syntax_error 1:11", "closing quote"},
		{"let a = ´b\n", "syntax_error 1:9", "no closing"},
		{"let a = /b\n", "syntax_error 1:11", "regular expression"},
		{"let a /* b", "syntax_error 1:7", "comment"},
		{"let a; let a", "syntax_error 1:12", `"a" is already declared`},
		{"const a;", "syntax_error 1:7", "needs a value"},
		{"if (a + 1 = 2) {}", "syntax_error 1:5", "==="},
		{"function decide() { await f() }", "syntax_error 1:21", "only in an async"},
		{"a.forEach(b => { continue })", "syntax_error 1:18", "not inside a loop"},
		{"export let a\nreturn a", "syntax_error 2:1", "outside any function"},
		{"a ?? b || c", "syntax_error 1:8", "needs parentheses"},
		{"a = -b ** 2", "syntax_error 1:8", "-(x ** 2)"},
		{"a = -(b) ** 2", "syntax_error 1:10", "-(x ** 2)"},
		{"export default 1; export default 2", "syntax_error 1:26", "twice"},
		{"'use strict'; let package", "syntax_error 1:19", "reserved word"},
		{"class A { f() { this.#b } }", "syntax_error 1:22", "not declared in its class"},
		{"'use strict'; with (a) {}", "syntax_error 1:15", "with is not allowed"},
		{"'use strict'; a = 010", "syntax_error 1:19", "start with 0"},
		{"class A { get a(b) {} }", "syntax_error 1:17", `Getter "a" must have zero arguments`},
	} {
		source := ticks(c.source)
		program, diagnostics := Compile(source)
		if program != nil || !HasError(diagnostics) || summary(diagnostics) != c.want {
			t.Errorf("%.80q: got %q %v, want %q", source, summary(diagnostics), diagnostics, c.want)
		} else if text := diagnostics[0].Message.In(locale.English); !strings.Contains(text, c.says) {
			t.Errorf("%.80q: %q does not say %q", source, text, c.says)
		}
		checkRenders(t, diagnostics)
	}
}

func TestLikelyMistakesAreWarnings(t *testing.T) {
	for body, want := range map[string]string{
		"const n = 1; n = 2":               "assign_to_constant 2:14",
		"switch (a) { case 1: case 1: }":   "duplicate_case 2:22",
		"class A { f() {} f() {} }":        "duplicate_member 2:18",
		"a = { x: 1, x: 2 }":               "duplicate_key 2:13",
		"if (a === NaN) a++":               "equals_nan 2:7",
		"if (a === -0) a++":                "equals_negative_zero 2:11",
		"if (a === []) a++":                "equals_new_object 2:7",
		"if (typeof a === 'array') a++":    "impossible_typeof 2:18",
		"class A { #f() { this.#f = 1 } }": "private_access 2:23",
		"class A { static [A.b] = 1 }":     "class_before_definition 2:19",
		"return\n[a]":                      "return_line_break 2:7",
		"if (!a in a) a++":                 "suspicious_not 2:5",
		"if (a => 1 && a < 2) a++":         "suspicious_operator 2:12",
		"a = a + 1 ?? 2":                   "suspicious_operator 2:11",
		"eval('a'); debugger":              "",
	} {
		_, diagnostics := Compile("function decide(a) {\n" + body + "\n}")
		if HasError(diagnostics) || summary(diagnostics) != want {
			t.Errorf("%s: got %v, want %s", body, diagnostics, want)
		}
		checkRenders(t, diagnostics)
	}
}

func TestADecideThatOnlyRunningShowsMissingIsExplained(t *testing.T) {
	for source, want := range map[string]string{
		"class Bot {\n  decide(view) {}\n}":        "script.nested_decide",
		"(() => { function decide(view) {} })()":   "script.nested_decide",
		"function Decide() {}\nexports.a = Decide": "script.misnamed_decide",
		"const decide = 5":                         "script.no_decide",
	} {
		program := accept(t, source, "")
		if got, d := play(t, program), program.NoDecide(); got != "no decide" || d.Code != "no_decide" ||
			d.Message.ID != want {
			t.Errorf("%s gave %s and %v", source, got, d)
		}
	}
}

func TestDiagnosticsAreCappedWithErrorsFirst(t *testing.T) {
	_, many := Compile(strings.Repeat("a === NaN;", 500))
	if len(many) != maxDiagnostics || many[0].Code != "no_decide" {
		t.Errorf("got %s", summary(many))
	}
	_, long := Compile("a " + strings.Repeat("名", 9000))
	if text := long[0].Message.In(locale.English); utf8.RuneCountInString(text) > 2*maxArgument {
		t.Errorf("a message of %d bytes", len(text))
	}
}

func TestTheLargestSourcesGiveSmallPrograms(t *testing.T) {
	accept(t, idle+strings.Repeat(" ", MaxBytes-len(idle)), "")
	if code := accept(t, strings.Repeat("if(a)", 3000)+"a**=2"+idle, "").Code; len(code) > MaxBytes {
		t.Errorf("deep nesting printed %d bytes", len(code))
	}
	members := ""
	for i := range 1000 {
		members += fmt.Sprintf("m%d,", i)
	}
	_, diagnostics := Compile("enum " + strings.Repeat("E", 9000) + "{" + members + "}" + idle)
	if summary(diagnostics) != "too_complex 0:0" {
		t.Errorf("got %s", summary(diagnostics))
	}
}

func TestTheManualListsEveryCode(t *testing.T) {
	manual := read(t, "../../../docs/bot-source.md")
	var codes []string
	for _, message := range warningsByID {
		codes = append(codes, strings.TrimPrefix(message.ID, "script."))
	}
	for _, p := range phrases() {
		codes = append(codes, p.code)
	}
	paths, _ := filepath.Glob("*.go")
	for _, path := range paths {
		source, _ := os.ReadFile(path)
		for _, found := range regexp.MustCompile(`(?:refusal\(|\{Warning, )"(\w+)"`).FindAllSubmatch(source, -1) {
			codes = append(codes, string(found[1]))
		}
	}
	for _, code := range codes {
		if !strings.Contains(manual, "`"+code+"`") {
			t.Errorf("docs/bot-source.md lacks %s", code)
		}
	}
}

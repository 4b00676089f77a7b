package assets

import (
	"fmt"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/football-code-arena/arena/internal/testenv"
	"github.com/football-code-arena/arena/internal/testenv/browsertest"
)

const editorScript = `
import { mountEditor } from "../editor/editor";
import { membersBefore } from "../editor/completion";
window.saves = window.changes = 0;
window.membersBefore = membersBefore;
window.code = document.querySelector("textarea");
window.editor = await mountEditor(code, { onSave: () => saves++, onChange: () => changes++ });`

const editorBody = `<form><textarea name="code" data-nonce="n0nce">// one
const 球 = "⚽🥅"; oops;</textarea><input id="after"></form>`

func openEditor(t *testing.T, withCodeMirror bool) browsertest.Page {
	t.Helper()
	sources := withFiles(t, map[string]string{"browser/pages/test.ts": editorScript})
	if !withCodeMirror {
		delete(sources, "generated/codemirror.js")
	} else if sources["generated/codemirror.js"] == nil {
		testenv.Missing(t, "`npm run bundle` to have been run")
	}
	page := openPage(t, sources, editorBody)
	page.Await(`Boolean(window.editor)`, "true")
	page.Await(`Boolean(document.querySelector(".cm-editor"))`, fmt.Sprint(withCodeMirror))
	return page
}

func checkEditingDiagnosticsAndSaving(page browsertest.Page) {
	page.T.Helper()
	page.Eval(`editor.showDiagnostics([
		{severity: "error", message: "<script>oops</script>", line: 2, column: 17},
		{severity: "warning", message: "no place", line: 0, column: 0},
		{severity: "warning", message: "past the end", line: 99, column: 99}])`)
	page.Await(`document.querySelector(".editor-problems").textContent`,
		"错误第 2 行<script>oops</script>警告no place警告第 99 行past the end")

	page.Do(chromedp.Click(chromedp.CSS(".editor-problems button")), chromedp.KeyEvent("_"))
	page.Await(`new FormData(document.forms[0]).get("code")`, "// one\nconst 球 = \"⚽🥅\"; _oops;")
	page.Do(chromedp.KeyEvent("s", chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	page.Await(`saves`, "1")

	page.Eval(`(changes = 0, editor.setValue("a\r\nb"))`)
	page.Await(`[JSON.stringify(editor.value()), changes, document.querySelectorAll(".editor-problems li").length]`,
		`"a\nb",0,0`)
	page.Eval(`editor.jumpTo(2)`)
	page.Do(chromedp.KeyEvent("1"))
	page.Await(`[editor.value(), changes]`, "a\n1b,1")
}

func TestTheBareTextareaEditsShowsDiagnosticsAndSaves(t *testing.T) {
	checkEditingDiagnosticsAndSaving(openEditor(t, false))
}

func TestCodeMirror(t *testing.T) {
	tab := openEditor(t, true).Tab
	run := func(name string, check func(page browsertest.Page)) {
		t.Run(name, func(t *testing.T) { check(browsertest.Page{T: t, Tab: tab}) })
	}
	run("highlights and underlines", func(page browsertest.Page) {
		page.Eval(`editor.showDiagnostics([{severity: "error", message: "m", line: 2, column: 17}])`)
		page.Await(`document.querySelector(".cm-lintRange-error")?.textContent`, "oops")
		page.Await(`document.querySelector(".tok-keyword")?.textContent`, "const")
	})
	run("edits, shows diagnostics and saves", checkEditingDiagnosticsAndSaving)
	run("completes with help", func(page browsertest.Page) {
		page.Eval(`(editor.setValue("view.me.players[i].pos"), editor.jumpTo(1, 99))`)
		page.Do(chromedp.KeyEvent("."))
		page.Await(`[...document.querySelectorAll(".cm-completionLabel")].map(e => e.textContent)`, "x,y")
		page.Await(`document.querySelector(".cm-completionInfo")?.textContent.includes("我方球门")`, "true")
		page.Do(chromedp.Click(chromedp.CSS(".cm-completionLabel")))
		page.Await(`editor.value()`, "view.me.players[i].pos.x")
	})
	run("Tab indents, and leaves after Escape", func(page browsertest.Page) {
		page.Eval(`(editor.setValue("a"), editor.jumpTo(1))`)
		page.Do(chromedp.KeyEvent(kb.Tab))
		page.Await(`editor.value()`, "  a")
		page.Do(chromedp.KeyEvent(kb.Escape + kb.Tab))
		page.Await(`document.activeElement.id`, "after")
	})
}

func TestCompletionFollowsPathsAndVariables(t *testing.T) {
	page := openEditor(t, false)
	for code, want := range map[string]string{
		"view.":                            "tick ticksTotal dt side score field rules me opp ball",
		"f(view.opp.players[order[0]].":    "pos vel stamina",
		"view.ball.owner?.":                "side player",
		"[...view.me.players[0]\n  .vel.":  "x y",
		"view.me.players.":                 "length",
		"arena.draw.":                      "line circle text",
		"arena.opsLeft().":                 "tick match",
		"// Chase it.\nview.score.":        "me opp",
		"x = ":                             "arena",
		"preview.":                         "",
		"other.view.":                      "",
		"view.constructor.":                "",
		"view.nothing].":                   "",
		"function decide(v) { v.field.":    "length width goalY",
		"var L = 1, b = view.ball.pos; b.": "x y z",
		"const p = view.me; const q = p.players[j];\nq.":          "pos vel stamina",
		"const { me, ball } = view; me.":                          "players",
		"for (const p of view.opp.players) { p.":                  "pos vel stamina",
		"view.me.players.map((p, i) => p.":                        "pos vel stamina",
		"let p = view.ball; p = view.score; p.":                   "me opp",
		"let a = a; a.":                                           "",
		"const rest = view.me.players; const $ = rest[1].pos; $.": "x y",
	} {
		if got := page.Eval(fmt.Sprintf(`membersBefore(%q).map(m => m.name).join(" ")`, code)); got != want {
			t.Errorf("after %q: got %q, want %q", code, got, want)
		}
	}
}

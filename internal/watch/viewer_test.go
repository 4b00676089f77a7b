package watch

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/testenv/browsertest"
)

// helpers are for the tests' expressions. mount puts a new viewer in place of the page's own.
const helpers = `(
	window.$ = (selector) => document.querySelector(selector),
	window.$$ = (selector) => [...document.querySelectorAll(selector)],
	window.text = (selector) => $(selector)?.textContent,
	window.state = () => $(".viewer").dataset,
	window.visible = (selector) => $$(selector).filter((element) => element.checkVisibility()).length,
	window.statistic = (name) => $$(".viewer-statistics tr").find((row) => row.cells[1].textContent === name)?.querySelector("td.home").textContent,
	window.mount = async (options) => {
		const { mountViewer } = await import($("script").src);
		$("main").replaceChildren(document.createElement("div"));
		window.viewer = mountViewer($("main div"), options);
		window.ends = 0;
		viewer.onEnd(() => ends++);
	},
	window.source = { match: "/match", frames: "/frames" }
)`

type viewerPage struct {
	browsertest.Page
	fixture
	url string
}

func (p viewerPage) open(query string) {
	p.T.Helper()
	p.Do(chromedp.Navigate(p.url + query))
	p.Eval(helpers)
	p.Await(`$(".viewer")?.dataset.state`, "ready")
}

func (p viewerPage) openAt(tick int) { p.T.Helper(); p.open("?tick=" + strconv.Itoa(tick)) }

func (p viewerPage) click(selector string) {
	p.T.Helper()
	p.Do(chromedp.Click(chromedp.CSS(selector)))
}

func (p viewerPage) press(keys string) { p.T.Helper(); p.Do(chromedp.KeyEvent(keys)) }

func (p viewerPage) awaitPausedAt(tick int) {
	p.T.Helper()
	p.Await(`[state().tick, state().playing]`, fmt.Sprintf("%d,false", tick))
}

// colourAt is an expression for the main canvas's red, green and blue at a point of the pitch.
func colourAt(x, y float64) string {
	return fmt.Sprintf(`((canvas) => {
		const scale = Math.min(canvas.width / 66, canvas.height / 44);
		const copy = new OffscreenCanvas(1, 1).getContext("2d");
		copy.drawImage(canvas, -Math.floor(canvas.width / 2 + (%f - 30) * scale), -Math.floor(canvas.height / 2 + (%f - 20) * scale));
		return copy.getImageData(0, 0, 1, 1).data.slice(0, 3);
	})($(".viewer-field canvas"))`, x, y)
}

func TestViewer(t *testing.T) {
	tab := browsertest.Chromium(t, "status of 429", "/absent")
	match := newFixture(game.Lowest(), 3) // a seed with which both sides score
	address := match.serve(t, locale.English)
	browsertest.Page{T: t, Tab: tab}.Do(chromedp.EmulateViewport(1000, 700, chromedp.EmulateScale(2)))
	for _, test := range []struct {
		name  string
		check func(viewerPage)
	}{
		{"plays by itself, pauses and steps", playsPausesAndSteps},
		{"opens at a linked tick with the score as it stood", opensAtALink},
		{"draws the players where they are, at the screen's density", drawsThePlayers},
		{"seeks from the timeline and the event list", seeks},
		{"counts kicks as the referee does", countsKicks},
		{"shows a forfeit with its cause, and keeps markup as text", showsAForfeit},
		{"draws a trace on the state that the bot saw", drawsATrace},
		{"asks for a trace only when wanted, and explains a refusal", explainsARefusedTrace},
		{"resumes with Space after a click on an event", resumesAfterAClick},
		{"tells apart two sides with one name", tellsNamesApart},
		{"keeps a forfeit's mark clear of the goals'", keepsMarksApart},
		{"plays a match that starts late and ends early", playsPartOfAMatch},
		{"leaves keys to forms", leavesKeysToForms},
		{"loops when compact", loopsWhenCompact},
		{"gives nothing away on a projector", givesNothingAway},
		{"explains a match that does not load, and loads the next", explainsAFailedLoad},
		{"waits for a reader who prefers reduced motion", waitsUnderReducedMotion},
		{"speaks Chinese and fits a phone", fitsAPhoneInChinese},
	} {
		t.Run(test.name, func(t *testing.T) { test.check(viewerPage{browsertest.Page{T: t, Tab: tab}, match, address}) })
	}
}

func playsPausesAndSteps(p viewerPage) {
	p.open("")
	p.Await(`state().tick > 2`, "true")
	p.press("k") // chromedp types a space even when its keydown is cancelled, which scrolls the page
	p.Await(`state().playing`, "false")
	p.press("0" + kb.ArrowLeft + kb.ArrowRight + kb.ArrowRight)
	p.awaitPausedAt(2)
	p.click(`[data-action=forward]`)
	p.awaitPausedAt(3)
	p.press("l++")
	p.awaitPausedAt(53)
	p.Await(`$(".viewer select").value`, "4")
	p.press("?")
	p.Await(`visible(".viewer-keys dt") > 5`, "true")
}

func opensAtALink(p viewerPage) {
	goal := p.events(game.GoalEvent)[0]
	p.openAt(goal.Tick - 1)
	p.awaitPausedAt(goal.Tick - 1)
	p.Await(`[text(".viewer-score"), text(".viewer-banner")]`, "0 – 0,")
	p.press(kb.ArrowRight)
	p.Await(`[text(".viewer-score"), text(".viewer-banner strong")]`, fmt.Sprintf("%d – %d,Goal!",
		goal.Score.Home, goal.Score.Away))
	p.click(`[data-action=link]`)
	p.Await(`location.search`, fmt.Sprintf("?tick=%d", goal.Tick))

	p.open("?tick=-5")
	p.awaitPausedAt(0)
	p.open("?tick=99999")
	p.awaitPausedAt(899)
	p.Await(`text(".viewer-banner span")`, "Rovers wins by forfeit")
	p.open("?tick=soon")
	p.Await(`state().playing`, "true")
}

func drawsThePlayers(p viewerPage) {
	p.openAt(0)
	p.Await(`$(".viewer-field canvas").width / $(".viewer-field canvas").clientWidth`, "2")
	// Beside the goalkeepers' numbers.
	p.Await(colourAt(3.8, 20), "36,104,242")
	p.Await(colourAt(57.8, 20), "255,176,32")
}

func seeks(p viewerPage) {
	goals := p.events(game.GoalEvent)
	p.openAt(0)
	p.Await(`visible(".viewer-mark[data-type=goal]")`, strconv.Itoa(len(goals)))
	p.click(".viewer-mark[data-type=goal]:nth-child(2)")
	p.awaitPausedAt(goals[1].Tick)
	p.click(".viewer-events [data-type=goal]")
	p.awaitPausedAt(goals[0].Tick)
	p.Await(`$(".viewer-events [aria-current]").dataset.type`, "goal")
	p.click(".viewer-timeline input")
	p.Await(`Math.abs(state().tick - 450) < 5`, "true")
}

func countsKicks(p viewerPage) {
	for _, seed := range []uint64{2, 3} {
		p.fixture = newFixture(game.Lowest(), seed)
		p.url = p.serve(p.T, locale.English)
		p.openAt(0)
		for _, side := range game.Sides {
			p.Eval(fmt.Sprintf(`$$(".viewer-passes button")[%d].click()`, side))
			stats := p.Stats[side]
			p.Await(`(([completed, lost, ahead, shot, goal]) => [completed, completed + lost, ahead, shot + goal])($$(".viewer-passes b").map((b) => +b.textContent))`,
				fmt.Sprintf("%d,%d,%d,%d", stats.PassesCompleted, stats.PassesTried(), stats.KickedAhead, stats.Shots))
			p.Await(fmt.Sprintf(`$$(".viewer-statistics td.%s").slice(2).map((cell) => cell.textContent)`, side),
				fmt.Sprintf("%d,%d,%d,%d,%d",
					stats.Shots, stats.PassesTried(), stats.PassesCompleted, stats.KickedAhead, stats.Tackles))
		}
	}
}

func showsAForfeit(p viewerPage) {
	p.openAt(0)
	p.Await(`text(".viewer-forfeit p") + text(".viewer-forfeit pre")`,
		markup+" forfeitsTick 700Its code threw an error or could not be loaded.Line 12, column 7\n"+markup)
	p.Await(`[$(".viewer-forfeit").getBoundingClientRect().bottom < innerHeight, JSON.parse(text(".viewer-view")).tick]`,
		"true,700")
	p.click(".viewer-forfeit button")
	p.awaitPausedAt(forfeitTick)
	p.press("d")
	for _, selector := range []string{
		".viewer-team.away bdi", ".viewer-report .notice div", ".viewer-report .viewer-logs span + span",
	} {
		p.Await(fmt.Sprintf(`text(%q)`, selector), markup)
	}
	p.Await(`text(".viewer-debug .viewer-logs li:last-child")`, "700home"+markup)
	p.Await(`$$("main script, main img").length`, "0")
}

func drawsATrace(p viewerPage) {
	kick := p.fastKick(p.T)
	p.openAt(kick.Tick)
	p.click(`[data-action=debug]`)
	for _, side := range game.Sides {
		p.Eval(fmt.Sprintf(`$$(".viewer-debug .segmented button")[%d].click()`, side))
		p.Await(fmt.Sprintf(`visible(".viewer-orders .%s")`, side), "5")
		p.Await(colourAt(kick.Pos.X, kick.Pos.Y), "255,0,255")
	}
	p.Await(`text(".viewer-orders .kick")`, "2kick (60.0, 20.0) power 80")
	p.Await(`text(".viewer-inspector b").replace(",", "")`, strconv.Itoa(1000+kick.Tick))
	p.click(".viewer-inspector header button:last-child")
	p.awaitPausedAt(kick.Tick/50*50 + 50)
	p.click(".viewer-forfeit button")
	p.Await(`text(".viewer-orders li")`, "0failed here: see the error")
	p.press(kb.ArrowRight)
	p.Await(`text(".viewer-orders li")`, "0no order: forfeited")
}

func explainsARefusedTrace(p viewerPage) {
	target, _ := url.Parse(p.url)
	proxy := httputil.NewSingleHostReverseProxy(target)
	var requests atomic.Int32
	busy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/trace/home" && requests.Add(1) == 1 {
			http.Error(w, `{"error": {"message": "Too soon.", "hint": "Wait."}}`, http.StatusTooManyRequests)
			return
		}
		proxy.ServeHTTP(w, r)
	}))
	defer busy.Close()
	p.url = busy.URL
	p.openAt(10)
	p.press("d")
	p.Await(`text(".viewer-debug [role=alert]")`, "Too soon. Wait.")
	p.click(".viewer-debug .button")
	p.Await(`visible(".viewer-chart")`, "1")
	p.press("d")
	p.Await(`visible(".viewer-chart")`, "0")
	p.press("d")
	p.Await(`visible(".viewer-chart")`, "1")
	if got := requests.Load(); got != 2 {
		p.T.Errorf("%d requests for the trace, want the refused one and its retry", got)
	}
}

func resumesAfterAClick(p viewerPage) {
	p.openAt(0)
	p.click(".viewer-events [data-type=goal]")
	p.Eval(`document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: " ", bubbles: true, cancelable: true }))`)
	p.Await(`state().playing`, "true")
}

func tellsNamesApart(p viewerPage) {
	for name, side := range map[string]archive.Bot{"bot.js": {Name: "bot.js"}, "Draft": {Name: "Rovers", Owner: "t1"}} {
		p.sides = [2]archive.Bot{side, side}
		p.url = p.serve(p.T, locale.English)
		p.openAt(899)
		p.Await(`[text(".viewer-banner span"), text(".viewer-forfeit strong")]`,
			name+" (home) wins by forfeit,"+name+" (away) forfeits")
	}
}

func keepsMarksApart(p viewerPage) {
	p.openAt(0)
	p.Await(`$("[data-type=forfeit].viewer-mark").getBoundingClientRect().top >= $("[data-type=goal].viewer-mark").getBoundingClientRect().bottom`, "true")
}

func playsPartOfAMatch(p viewerPage) {
	goals := p.events(game.GoalEvent)
	first, last := goals[0].Tick+5, goals[1].Tick+5
	p.Events = slices.DeleteFunc(slices.Clone(p.Events), func(e game.Event) bool {
		return e.Tick < first || e.Tick > last
	})
	p.Frames, p.firstTick, p.Score = p.Frames[first:last+1], first, goals[1].Score
	p.url = p.serve(p.T, locale.English)
	p.openAt(0)
	p.awaitPausedAt(first)
	p.Await(`text(".viewer-score")`, fmt.Sprintf("%d – %d", goals[0].Score.Home, goals[0].Score.Away))
	p.press("c+++k")
	p.awaitPausedAt(last)
}

func leavesKeysToForms(p viewerPage) {
	p.openAt(10)
	p.Eval(`$("main").appendChild(document.createElement("textarea")).focus()`)
	p.press("k l" + kb.ArrowLeft)
	p.Await(`$("textarea").value`, "k l")
	p.awaitPausedAt(10)
}

func loopsWhenCompact(p viewerPage) {
	p.openAt(0)
	p.Eval(`mount({ ...source, mode: "compact", tick: 897 })`)
	p.awaitPausedAt(897)
	p.press(kb.ArrowLeft) // the page's key, since the viewer has no focus
	p.awaitPausedAt(897)
	p.Await(`visible(".viewer-card")`, "0")
	p.Eval(`viewer.play()`)
	p.Await(`[ends, state().tick < 500, state().playing]`, "1,true,true")
}

func givesNothingAway(p viewerPage) {
	goal := p.events(game.GoalEvent)[0]
	p.openAt(0)
	p.Eval(`mount({ ...source, mode: "projector", trace: "/trace/home", tick: 0, speed: 8 })`)
	p.awaitPausedAt(0)
	p.Await(`visible(".viewer-mark, .viewer-card, .viewer-forfeit, .viewer-flag, [data-action=debug]")`, "0")
	p.Eval(fmt.Sprintf(`(viewer.seek(%d), viewer.play())`, goal.Tick-3))
	p.Await(fmt.Sprintf(`state().tick > %d && visible(".viewer-mark") > 0`, goal.Tick), "true")
	p.Eval(`viewer.seek(890)`)
	p.awaitPausedAt(899)
	p.Await(`[ends, visible(".viewer-forfeit"), visible(".viewer-forfeit pre"), text(".viewer-banner strong")]`,
		"1,1,0,Full time")

	p.Eval(`viewer.load(source)`)
	p.Await(`[state().playing, $(".viewer select").value, ends]`, "true,8,1")
}

func explainsAFailedLoad(p viewerPage) {
	p.openAt(0)
	p.Eval(`mount({ ...source, frames: "/absent" })`)
	p.Await(`[state().state, text(".viewer [role=alert]")]`, "failed,The server sent an unexpected reply (HTTP 404).")
	got := p.Eval(`Promise.all([viewer.load({ ...source, tick: 1 }), viewer.load({ ...source, tick: 2 })]).then((all) => all.map(Boolean))`)
	if got != "false,true" {
		p.T.Errorf("of two loads at once, these gave a match: %s", got)
	}
	p.awaitPausedAt(2)

	p.Frames = nil
	p.Do(chromedp.Navigate(p.serve(p.T, locale.English)))
	p.Await(`document.querySelector(".viewer [role=alert]")?.textContent`, "Its replay is no longer kept.")
}

// reduceMotion has the reader prefer reduced motion, until the function that it returns is called.
func (p viewerPage) reduceMotion() func() {
	prefer := func(value string) {
		media := emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-reduced-motion", Value: value}},
		}
		if _, err := chromedp.Call(p.Tab, emulation.SetEmulatedMedia, media); err != nil {
			p.T.Fatal(err)
		}
	}
	prefer("reduce")
	return func() { prefer("no-preference") }
}

func waitsUnderReducedMotion(p viewerPage) {
	defer p.reduceMotion()()
	p.open("")
	p.awaitPausedAt(0)
}

func fitsAPhoneInChinese(p viewerPage) {
	p.url = p.serve(p.T, locale.Chinese)
	p.Do(chromedp.EmulateViewport(320, 640))
	p.openAt(12)
	p.press("d")
	p.Await(`[text(".viewer-tick"), text(".viewer-report .notice .hint span:last-child"), visible(".viewer-chart")]`,
		"第 12 回合,共 1 次,1")
	p.Await(`document.documentElement.scrollWidth <= innerWidth`, "true")
}

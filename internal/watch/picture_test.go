package watch

import (
	"fmt"
	"slices"
	"strconv"
	"testing"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/performance"
	"github.com/chromedp/chromedp"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/testenv/browsertest"
)

// spy makes drawn() list what the main canvas drew in its last frame: each word, and the ball as {x, y, size}.
// The ball is the one thing that is drawn with five ellipses in a frame of its own.
const spy = `(() => {
	const pen = $(".viewer-field canvas").getContext("2d");
	let words = {}, ball;
	const watch = (method, note) => {
		pen[method] = (...args) => (note(...args), CanvasRenderingContext2D.prototype[method].apply(pen, args));
	};
	const here = () => (({ a, b, e, f }) => ({ x: e, y: f, size: Math.hypot(a, b) }))(pen.getTransform());
	watch("drawImage", () => (words = {}));
	watch("fillText", (text) => (words[text] = [...(words[text] ?? []), here()]));
	watch("ellipse", (x) => x === 0.84 && (ball = here()));
	window.drawn = (tick) => (viewer.seek(tick), { words, ball });
})()`

func (p viewerPage) mount(options string) {
	p.T.Helper()
	p.openAt(0)
	p.Eval(`mount({ ...source, tick: 0, ` + options + ` })`)
	p.Await(`[state().state, $(".viewer-field canvas")?.width > 300]`, "ready,true")
	p.Eval(spy)
}

// topOfALob finds the tick at which the ball is highest.
func (f fixture) topOfALob() int {
	top := 0
	for tick, frame := range f.Frames {
		if frame.Ball[2] > f.Frames[top].Ball[2] && frame.Ball[1] > 10*game.SpotsPerUnit {
			top = tick
		}
	}
	return top
}

func TestThePicture(t *testing.T) {
	tab := browsertest.Chromium(t)
	match := newFixture(game.Highest(), 3)
	address := match.serve(t, locale.English)
	for _, test := range []struct {
		name  string
		check func(viewerPage)
	}{
		{"lifts a high ball off its shadow, through both cameras", showsHeight},
		{"has perspective only from the stand", hasPerspective},
		{"follows the ball on a phone, unless motion is unwelcome", pansOnAPhone},
		{"keeps the camera in a link, and gives it up to Debug", switchesCameras},
		{"marks a tackle for a moment", marksATackle},
		{"shows stamina, and the statistics of the league", showsStamina},
		{"plays only the highlights", playsHighlights},
		{"has a page's own buttons", takesTools},
	} {
		t.Run(test.name, func(t *testing.T) {
			page := browsertest.Page{T: t, Tab: tab}
			page.Do(chromedp.EmulateViewport(1280, 800))
			test.check(viewerPage{page, match, address})
		})
	}
}

func showsHeight(p viewerPage) {
	top := p.topOfALob()
	if z := p.Frames[top].Ball[2]; z < 4*game.SpotsPerUnit {
		p.T.Fatalf("the highest ball is at %d", z)
	}
	aloft := p.serve(p.T, locale.English)
	p.Frames = slices.Clone(p.Frames)
	p.Frames[top].Ball[2] = 0
	grounded := p.serve(p.T, locale.English)
	for _, camera := range []string{"above", "stand"} {
		var balls []string
		for _, p.url = range []string{aloft, grounded} {
			p.mount(`camera: "` + camera + `"`)
			balls = append(balls, p.Eval(fmt.Sprintf(`JSON.stringify(drawn(%d).ball)`, top)))
		}
		p.Await(fmt.Sprintf(`((high, low) => [high.x === low.x, low.y - high.y > 4 * low.size, high.size > 1.3 * low.size])(%s, %s)`, balls[0], balls[1]), "true,true,true")
	}
}

func hasPerspective(p viewerPage) {
	// At kick-off, home's players 1 and 2 stand on the far side and the near.
	const compared = `(([far, near]) => [near.y > far.y, near.size > 1.05 * far.size])(
		[1, 2].map((number) => drawn(0).words[number].toSorted((a, b) => a.x - b.x)[0]))`
	p.mount(`camera: "above"`)
	p.Await(compared, "true,false")
	p.click(`[data-action=camera]`)
	p.Await(compared, "true,true")
}

func pansOnAPhone(p viewerPage) {
	p.Do(chromedp.EmulateViewport(390, 844))
	goal := p.events(game.GoalEvent)[0]
	// The keepers never move.
	keeperMoved := fmt.Sprintf(`Math.abs(Math.min(...drawn(0).words[0].map(({ x }) => x)) - Math.min(...drawn(%d).words[0].map(({ x }) => x))) > 20`, goal.Tick)
	p.mount(`camera: "stand"`)
	p.Await(keeperMoved, "true")
	p.Await(`Array.from({ length: 900 }, (_, tick) => drawn(tick).ball.x).every((x) => x > 0 && x < $(".viewer-field canvas").width)`, "true")
	defer p.reduceMotion()()
	p.Await(keeperMoved, "false")
}

func switchesCameras(p viewerPage) {
	p.openAt(5)
	p.click(`[data-action=camera]`)
	p.click(`[data-action=highlights]`)
	p.click(`[data-action=link]`)
	p.open(p.Eval(`location.search`))
	const pressed = `[state().camera, $("[data-action=camera]").ariaPressed, $("[data-action=highlights]").ariaPressed]`
	p.Await(pressed, "stand,true,true")
	p.press("d")
	p.Await(pressed, "above,false,true")
	p.press("dh")
	p.Await(pressed, "stand,true,false")
	p.open("?camera=blimp")
	p.Await(pressed, "above,false,false")
}

func marksATackle(p viewerPage) {
	tackles := p.events(game.TackleEvent)
	p.mount("")
	p.Await(fmt.Sprintf(`[%d, %d, %d].map((tick) => "Tackle" in drawn(tick).words)`,
		tackles[0].Tick-1, tackles[0].Tick, tackles[len(tackles)-1].Tick+12), "false,true,false")
}

func showsStamina(p viewerPage) {
	// Near the right end of the bar under home's keeper, who never runs, and under its last
	// forward, who always sprints.
	barOf := func(tick, player int) string {
		at := p.Frames[tick].Players[game.Home][player]
		return colourAt(float64(at[0])/game.SpotsPerUnit+0.9, float64(at[1])/game.SpotsPerUnit+1.45*1.15) + `[1] > 200`
	}
	tired := slices.IndexFunc(p.Frames, func(f game.Frame) bool {
		return f.Players[game.Home][4][2] < 50*game.SpotsPerUnit
	})
	p.openAt(tired)
	p.Await(`[`+barOf(tired, 0)+`,`+barOf(tired, 4)+`]`, "true,false")
	home := p.Stats[game.Home]
	p.Await(`["Saves", "Passes", "Distance sprinted"].map(statistic)`, fmt.Sprintf("%d,%d,%.0f",
		home.Saves, home.PassesTried(), home.Sprinted))

	p.fixture = newFixture(game.Lowest(), 3)
	p.url = p.serve(p.T, locale.English)
	p.openAt(0)
	p.Await(`[`+barOf(0, 0)+`, statistic("Saves"), statistic("Distance sprinted")]`, "false,,")
}

func playsHighlights(p viewerPage) {
	highlights := p.match().Highlights
	p.mount(`highlights: true, speed: 8`)
	p.Await(`visible(".viewer-band")`, strconv.Itoa(len(highlights)))
	p.Eval(`(window.seen = new Set(), new MutationObserver(() => seen.add(+state().tick)).observe($(".viewer"), { attributeFilter: ["data-tick"] }), viewer.play())`)
	p.Await(`[ends, state().tick]`, "1,899")
	p.Eval(`fetch("/match").then((reply) => reply.json()).then((match) => window.match = match)`)
	p.Await(`[...seen].filter((tick) => tick < 899 && !match.highlights.some(({ from, to }) => from <= tick && tick <= to))`, "")
	p.Await(`match.events.filter(({ type, tick }) => type === "goal" && seen.has(tick)).length`,
		strconv.Itoa(len(p.events(game.GoalEvent))))
}

func takesTools(p viewerPage) {
	p.mount(`tools: [{ name: "note", label: "Note", onClick: ({ tick, replay }) => window.noted = [tick, replay.match.home.name] }]`)
	p.Eval(`viewer.seek(42)`)
	p.click(`[data-action=note]`)
	p.Await(`window.noted`, "42,Rovers")
}

// BenchmarkAFrameOnAPhone plays a match at a phone's size with no graphics card, and divides the CPU time of the
// page's thread, which then does the drawing too, by the frames shown.
func BenchmarkAFrameOnAPhone(b *testing.B) {
	match := newFixture(game.Highest(), 3)
	p := viewerPage{browsertest.Page{T: b, Tab: browsertest.Chromium(b)}, match, match.serve(b, locale.English)}
	p.Do(chromedp.EmulateViewport(390, 844, chromedp.EmulateScale(3)))
	if _, err := chromedp.Call(p.Tab, performance.Enable, performance.EnableParams{TimeDomain: performance.EnableTimeDomainThreadTicks}); err != nil {
		b.Fatal(err)
	}
	cpuSeconds := func() float64 {
		all, err := chromedp.Call(p.Tab, performance.GetMetrics, cdp.Empty{})
		if err != nil {
			b.Fatal(err)
		}
		return all.Metrics[slices.IndexFunc(all.Metrics, func(m *performance.Metric) bool { return m.Name == "TaskDuration" })].Value
	}
	for _, camera := range []string{"above", "stand"} {
		b.Run(camera, func(b *testing.B) {
			p.open("?camera=" + camera)
			before := cpuSeconds()
			for b.Loop() {
				p.Eval(`(async () => { for (let frame = 0; frame < 300; frame++) await new Promise(requestAnimationFrame); })()`)
			}
			b.ReportMetric(1000*(cpuSeconds()-before)/float64(300*b.N), "cpu-ms/frame")
		})
	}
}

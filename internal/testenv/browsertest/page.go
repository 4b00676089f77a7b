package browsertest

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// stepTimeout only keeps a broken test from hanging, so it is far above what a step takes on a busy machine.
const stepTimeout = time.Minute

// Page drives a tab of [Chromium], and ends the test at the first step that fails.
type Page struct {
	T   testing.TB
	Tab context.Context
}

// Do runs chromedp actions.
func (p Page) Do(steps ...chromedp.Action[chromedp.Void]) {
	p.T.Helper()
	ctx, stop := context.WithTimeout(p.Tab, stepTimeout)
	defer stop()
	if err := chromedp.Do(ctx, steps...); err != nil {
		p.T.Fatal(err)
	}
}

// Eval returns the value of a JavaScript expression as a string, once any promise has settled.
func (p Page) Eval(expression string) string {
	p.T.Helper()
	await := func(params *runtime.EvaluateParams) { params.AwaitPromise = new(true) }
	value, err := chromedp.Run(p.Tab,
		chromedp.Evaluate[string](fmt.Sprintf("Promise.resolve(%s).then(String)", expression), await))
	if err != nil {
		p.T.Fatalf("%s: %v", expression, err)
	}
	return value
}

// Await waits until a JavaScript expression's value, as a string, is want.
func (p Page) Await(expression, want string) {
	p.T.Helper()
	deadline := time.Now().Add(stepTimeout)
	for got := p.Eval(expression); got != want; got = p.Eval(expression) {
		if time.Now().After(deadline) {
			p.T.Fatalf("%s is %q, want %q", expression, got, want)
		}
		time.Sleep(20 * time.Millisecond)
	}
}

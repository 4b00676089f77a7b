// Package browsertest drives Chromium. It stands apart so that other tests need not compile its client.
package browsertest

import (
	"context"
	"fmt"
	"net/url"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"github.com/football-code-arena/arena/internal/testenv"
)

// browserTimeout ends a test that waits for something that never appears.
const browserTimeout = 3 * time.Minute

// Chromium starts a headless browser for one test, and returns the chromedp context of its tab.
//
// The test fails if a page logs an error, throws, breaks its Content-Security-Policy, or makes a request to any host
// but 127.0.0.1. Chromium logs every 4xx and 5xx reply as an error, so a test that provokes one names it in expected:
// an error that contains one of those strings, such as "status of 429", is allowed.
func Chromium(t testing.TB, expected ...string) context.Context {
	t.Helper()
	// chromedp itself turns Chromium's sandbox off for root, and only for root.
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Program(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)
	ctx, stopTimer := context.WithTimeout(context.Background(), browserTimeout)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	ctx, closeTab := chromedp.NewContext(ctx)

	var mutex sync.Mutex
	var faults []string
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		stopTimer()
		mutex.Lock()
		defer mutex.Unlock()
		for _, fault := range faults {
			t.Errorf("in the browser: %s", fault)
		}
	})
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("start Chromium: %v", err)
	}
	err := chromedp.Listen(ctx, func(event any) {
		fault := browserFault(event)
		if fault == "" || slices.ContainsFunc(expected, func(text string) bool { return strings.Contains(fault, text) }) {
			return
		}
		mutex.Lock()
		defer mutex.Unlock()
		faults = append(faults, fault)
	})
	if err != nil {
		t.Fatalf("listen to Chromium: %v", err)
	}
	return ctx
}

// browserFault describes an event that no page of ours should cause, and is "" for any other.
func browserFault(event any) string {
	switch event := event.(type) {
	case *runtime.EventExceptionThrown:
		return (&chromedp.ExceptionError{ExceptionDetails: event.ExceptionDetails}).Error()
	case *runtime.EventConsoleAPICalled:
		if event.Type == "error" || event.Type == "assert" {
			text := "console.error:"
			for _, argument := range event.Args {
				text += fmt.Sprintf(" %s%s", argument.Value, argument.Description)
			}
			return text
		}
	case *log.EventEntryAdded: // failed requests and policy violations
		if event.Entry.Level == "error" {
			return event.Entry.Text + " " + event.Entry.URL
		}
	case *network.EventRequestWillBeSent:
		address, err := url.Parse(event.Request.URL)
		if err == nil && address.Host != "" && address.Hostname() != "127.0.0.1" {
			return "request to another host: " + event.Request.URL
		}
	}
	return ""
}

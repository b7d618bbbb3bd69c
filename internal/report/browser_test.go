package report_test

import (
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
)

// browser is a headless Chromium with one tab. Its proxy is a loopback server that rejects all requests.
type browser struct {
	t   *testing.T
	ctx context.Context

	mutex    sync.Mutex
	requests []string
}

func openBrowser(t *testing.T) *browser {
	executable, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("WILLAPPLY_REQUIRE_TOOLS") != "" {
		t.Fatal(err)
	}
	if err != nil {
		t.Skip(err)
	}
	proxy := httptest.NewServer(http.NotFoundHandler())
	t.Cleanup(proxy.Close)
	options := append(chromedp.DefaultExecAllocatorOptions[:], // the defaults disable background networking and sync
		chromedp.ExecPath(executable),
		chromedp.ProxyServer(proxy.URL),
		chromedp.DisableGPU,
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"),
	)
	ctx, cancelTimeout := context.WithTimeout(context.WithoutCancel(t.Context()), 5*time.Minute)
	t.Cleanup(cancelTimeout)
	ctx, stopBrowser := chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(stopBrowser)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)

	b := &browser{t: t, ctx: ctx}
	if err := chromedp.Listen(ctx, b.recordRequest); err != nil {
		t.Fatal(err)
	}
	return b
}

func (b *browser) recordRequest(event any) {
	if sent, ok := event.(*network.EventRequestWillBeSent); ok {
		b.mutex.Lock()
		defer b.mutex.Unlock()
		b.requests = append(b.requests, sent.Request.URL)
	}
}

// loadPage serves page, navigates to it, and returns its URL.
func (b *browser) loadPage(page string) string {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = io.WriteString(w, page)
	}))
	b.t.Cleanup(server.Close)
	b.drainRequests()
	b.runActions(chromedp.Navigate(server.URL))
	return server.URL + "/"
}

// drainRequests returns the URLs that the tab has requested since the previous call.
func (b *browser) drainRequests() (requests []string) {
	b.mutex.Lock()
	defer b.mutex.Unlock()
	requests = b.requests
	b.requests = nil
	return slices.DeleteFunc(requests, func(url string) bool { return url == "data:," }) // the icon
}

func (b *browser) runActions(actions ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	if err := chromedp.Do(b.ctx, actions...); err != nil {
		b.t.Fatal(err)
	}
}

func (b *browser) sendCommand[P, R any](command cdp.Command[P, R], params P) {
	b.t.Helper()
	if _, err := chromedp.Call(b.ctx, command, params); err != nil {
		b.t.Fatal(err)
	}
}

// evaluateScript returns the value of a JavaScript expression as a string.
func (b *browser) evaluateScript(expression string) string {
	b.t.Helper()
	result, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+expression+")"))
	if err != nil {
		b.t.Fatal(expression, err)
	}
	return result
}

func (b *browser) assertValue(expression, expected string) {
	b.t.Helper()
	if actual := b.evaluateScript(expression); actual != expected {
		b.t.Errorf("%s = %q, expected %q", expression, actual, expected)
	}
}

func (b *browser) emulateMedia(medium, scheme string) {
	b.sendCommand(emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Media:    medium,
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}},
	})
}

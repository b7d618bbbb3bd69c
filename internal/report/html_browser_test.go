package report_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/testutil"
)

// injection sets window.hit if a page interprets it as markup.
const injection = `"'></code></title></svg><script>window.hit=1</script><img src=x onerror=window.hit=1>{{.}}` + "`<b>`"

// These are JavaScript expressions.
const (
	expandAllScript       = `document.querySelectorAll("details").forEach(d => d.open = true)`
	collapseAllScript     = `document.querySelectorAll("details").forEach(d => d.open = false)`
	visibleCountScript    = `[...document.querySelectorAll(".finding")].filter(f => f.checkVisibility()).length`
	backgroundColorScript = `getComputedStyle(document.body).backgroundColor`
	// lowContrastScript lists the text of the elements whose contrast ratio is below WCAG's minimum of 4.5.
	lowContrastScript = `(() => {
		const canvas = new OffscreenCanvas(1, 1).getContext("2d");
		const linearize = c => c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4;
		const computeLuminance = color => {
			canvas.fillStyle = color;
			canvas.fillRect(0, 0, 1, 1);
			const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map(c => linearize(c / 255));
			return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
		};
		const findBackground = element => {
			const color = getComputedStyle(element).backgroundColor;
			return color == "rgba(0, 0, 0, 0)" ? findBackground(element.parentElement) : color;
		};
		return [...document.querySelectorAll("body *")].filter(e => {
			const ratio = computeLuminance(getComputedStyle(e).color) / computeLuminance(findBackground(e));
			return e.innerText && Math.max(ratio, 1 / ratio) < 4.5;
		}).map(e => e.innerText);
	})()`
)

// renderInjectionPage returns a page with markup, and a word longer than any line, in each user-controlled string.
func renderInjectionPage(t *testing.T) string {
	name := injection + "\u202e" + strings.Repeat("W", 300)
	code := fmt.Sprintf(`
resource "aws_vpc" "a" {
  for_each         = toset([%[1]s])
  cidr_block       = "10.0.0.0/16"
  instance_tenancy = each.key
}
resource "aws_subnet" "a" {
  for_each   = toset([%[1]s, "b"])
  vpc_id     = aws_vpc.a[%[1]s].id
  cidr_block = "10.0.0.0/24"
}`, strconv.Quote(name))
	result := checkDirectory(t, testutil.WriteTempFiles(t, map[string]string{`<img src=x onerror=window.hit=1>.tf`: code}))
	result.Findings = append(result.Findings, diag.Finding{
		Summary:       name,
		Label:         name,
		Detail:        name,
		Remedy:        name + "\n" + name,
		Condition:     name,
		Address:       name,
		Prerequisites: []string{name},
		Cycle:         []diag.Edge{{From: name, To: name, Reason: name}},
		Grant:         diag.Grant{Terraform: name, Command: name},
	}, diag.Finding{Summary: "first", Prerequisites: []string{name}})
	result.Unchecked = []diag.Unchecked{{Root: name, What: name, Why: name, Remedy: name}}
	result.Accounts = []string{name}
	result.IsRecursive = true
	result.Roots = []check.RootSummary{{Name: name, Dir: name, IsChecked: true, Engine: result.Engine}}
	for i := range result.Findings {
		result.Findings[i].Root = name
	}
	for i := range result.Ranges {
		result.Ranges[i].Root = name
	}
	return renderHTML(t, result)
}

func renderExamplePage(t *testing.T) string { return renderHTML(t, checkDirectory(t, reportExample)) }

func TestBrowserShowsMarkupAsTextWithoutPolicy(t *testing.T) {
	b := openBrowser(t)
	b.sendCommand(page.SetBypassCSP, page.SetBypassCSPParams{Enabled: true})
	b.loadPage(renderExamplePage(t) + injection)
	b.assertValue("window.hit", "1")
	if len(b.drainRequests()) < 2 {
		t.Error("the request for an unescaped image was not recorded")
	}

	url := b.loadPage(renderInjectionPage(t))
	b.assertValue(`[window.hit, document.scripts.length, document.images.length]`, ",1,0")
	b.assertValue(`document.body.textContent.includes("\u202e")`, "false")
	for _, selector := range []string{
		".finding h3", ".root", ".source", ".path", ".cycle", ".schedule", ".network h3", ".owner", ".unchecked",
		".location", ".roots",
	} {
		script := fmt.Sprintf(`[...document.querySelectorAll(%q)].some(e => e.textContent.includes("<img src=x"))`, selector)
		b.assertValue(script, "true")
	}
	if requests := b.drainRequests(); !slices.Equal(requests, []string{url}) {
		t.Errorf("requests = %q, expected only the page", requests)
	}
}

func TestBrowserPolicyBlocksOtherScripts(t *testing.T) {
	b := openBrowser(t)
	b.loadPage(renderExamplePage(t) + injection)
	b.assertValue(`[window.hit, document.scripts.length, document.getElementById("filter").hidden]`, ",2,false")
}

func TestBrowserKeyboardNavigation(t *testing.T) {
	b := openBrowser(t)
	b.emulateMedia("screen", "light")
	b.loadPage(renderExamplePage(t))
	pressKeys := func(keys string) { b.runActions(chromedp.KeyEvent(keys)) }
	focusElement := func(selector string) {
		t.Helper()
		for range 40 {
			pressKeys(kb.Tab)
			if b.evaluateScript(fmt.Sprintf("document.activeElement.matches(%q)", selector)) == "true" {
				const focused = `document.activeElement.closest("label") ?? document.activeElement`
				b.assertValue("getComputedStyle("+focused+").outlineWidth", "3px")
				return
			}
		}
		t.Fatalf("the Tab key does not focus %s", selector)
	}
	lightBackground := b.evaluateScript(backgroundColorScript)
	focusElement("#auto")
	pressKeys(kb.ArrowRight + kb.ArrowRight)
	b.assertValue(fmt.Sprintf("%s == %q", backgroundColorScript, lightBackground), "false")
	focusElement("#query")
	b.assertValue(visibleCountScript, "3")
	pressKeys("CYCLE")
	b.assertValue(visibleCountScript, "1")
	focusElement("[name=severity]")
	pressKeys(kb.ArrowLeft)
	b.assertValue(`document.getElementById("matches").textContent`, "0 of 3 shown.")
	focusElement("#collapse")
	pressKeys(kb.Enter)
	b.assertValue(`document.querySelectorAll(".finding[open]").length`, "0")
	focusElement(".overlap a")
	pressKeys(kb.Enter)
	b.assertValue(`document.querySelector(":target[open]:not([hidden]) .metadata code").textContent`, "subnets-overlap")
	focusElement(":target > summary")
	pressKeys(kb.Enter)
	b.assertValue(`document.querySelector(":target").open`, "false")
}

func TestBrowserThemesAndPrintWithoutScripts(t *testing.T) {
	b := openBrowser(t)
	b.sendCommand(emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	b.loadPage(strings.Replace(renderExamplePage(t), "finding error", "finding warning", 1))
	b.assertValue(visibleCountScript, "3")
	b.assertValue(`document.getElementById("filter").checkVisibility()`, "false")
	b.emulateMedia("screen", "light")
	b.assertValue(lowContrastScript, "")
	lightBackground := b.evaluateScript(backgroundColorScript)
	b.emulateMedia("screen", "dark")
	b.assertValue(lowContrastScript, "")
	b.assertValue(fmt.Sprintf("%s == %q", backgroundColorScript, lightBackground), "false")

	const isPathVisibleScript = `document.querySelector(".path").checkVisibility()`
	b.evaluateScript(collapseAllScript)
	b.assertValue(isPathVisibleScript, "false")
	b.emulateMedia("print", "dark")
	b.assertValue(isPathVisibleScript, "true")
	b.assertValue("getComputedStyle(document.body).colorScheme", "light")
}

func TestBrowserHasNoHorizontalOverflow(t *testing.T) {
	b := openBrowser(t)
	rangesPage := renderHTML(t, checkDirectory(t, "testdata/ranges"))
	for _, document := range []string{renderExamplePage(t), renderInjectionPage(t), rangesPage} {
		b.loadPage(document)
		b.evaluateScript(expandAllScript)
		for _, width := range []int64{320, 700, 1280} {
			b.runActions(chromedp.EmulateViewport(width, 800))
			b.assertValue("document.documentElement.scrollWidth <= document.documentElement.clientWidth", "true")
			b.assertValue(`[...document.querySelectorAll(".panel")].filter(e => e.scrollWidth > e.clientWidth).length`, "0")
		}
	}
}

func TestBrowserShowsThousandsOfFindingsAndRanges(t *testing.T) {
	b := openBrowser(t)
	result := checkSource(t, `
resource "azurerm_virtual_network" "a" { address_space = ["10.0.0.0/8"] }
resource "azurerm_subnet" "a" {
  count                = 2000
  virtual_network_name = azurerm_virtual_network.a.name
  address_prefixes     = [cidrsubnet("10.0.0.0/8", 20, count.index % 1999)]
}`)
	isOverlap := func(finding diag.Finding) bool { return finding.Rule == "subnets-overlap" }
	finding := result.Findings[slices.IndexFunc(result.Findings, isOverlap)]
	result.Findings = []diag.Finding{finding}
	for i := range 1999 {
		finding.Root = fmt.Sprint("envs/", i)
		finding.Summary = fmt.Sprint("error ", i)
		result.Findings = append(result.Findings, finding)
	}

	b.runActions(chromedp.EmulateViewport(1280, 800))
	b.loadPage(renderHTML(t, result))
	b.assertValue(visibleCountScript, "2000")
	b.assertValue(`document.querySelectorAll(".chart li").length`, "2001")
	b.assertValue(`[...document.querySelectorAll(".body > .chart code")].map(e => e.textContent)`,
		"10.0.0.0/8,10.0.0.0/28,10.0.0.0/28")
	b.evaluateScript(`document.querySelector(".part").open = true`)
	b.assertValue(`[...document.querySelectorAll(".body > .chart rect, .part[open] rect")]
		.every(e => e.getBoundingClientRect().width > 10)`, "true")
}

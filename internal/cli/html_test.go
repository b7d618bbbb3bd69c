package cli_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"willapply/internal/testutil"
)

func TestHTMLAgreesWithTextInEveryScenario(t *testing.T) {
	headingPattern := regexp.MustCompile("<h1>(.+)</h1>")
	forEachScenario(t, func(t *testing.T, s scenario) {
		args := slices.Concat([]string{"check", testutil.WriteTempFiles(t, s.files), "--engine=terraform@1.15.5"}, s.args)
		textOutput, textStatus := runWillapply(t, args...)
		page, htmlStatus := runWillapply(t, append(args, "--format=html")...)
		heading := headingPattern.FindStringSubmatch(page)
		if heading == nil || !strings.Contains(textOutput, heading[1]) || htmlStatus != textStatus {
			t.Errorf("heading = %q and status = %d, expected those of the text format (%d):\n%s",
				heading, htmlStatus, textStatus, textOutput)
		}
	})
}

func TestHTMLFormatCollectsRanges(t *testing.T) {
	for _, flag := range []string{"--format=html", "--output=html=report.html"} {
		t.Chdir(testutil.WriteTempFiles(t, map[string]string{
			"main.tf":     `resource "aws_vpc" "a" { cidr_block = "10.0.0.0/16" }`,
			"report.html": "",
		}))
		output, _ := runWillapply(t, "check", "--engine=terraform@1.15.5", flag)
		if !strings.Contains(output+readFile(t, "report.html"), "<code>10.0.0.0/16</code>") {
			t.Errorf("the page for %s has no chart of the VPC's range", flag)
		}
	}
}

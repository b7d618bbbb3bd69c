package report_test

import (
	"html"
	"regexp"
	"slices"
	"strings"
	"testing"

	"willapply/internal/apply"
	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/monorepo"
	"willapply/internal/report"
	"willapply/internal/rules"
	"willapply/internal/settings"
	"willapply/internal/source"
	"willapply/internal/testutil"
)

const (
	reportExample = "../../examples/report"
	engineVersion = "terraform@1.15.5"
)

func checkDirectory(t *testing.T, directory string) *check.Result {
	t.Helper()
	result, err := check.Run(t.Context(), check.Options{Dir: directory, Engine: engineVersion, CollectRanges: true})
	if err != nil {
		t.Fatal(err)
	}
	return &result.Result
}

func checkSource(t *testing.T, code string) *check.Result {
	t.Helper()
	return checkDirectory(t, testutil.WriteTempFiles(t, map[string]string{"main.tf": code}))
}

func renderHTML(t *testing.T, result *check.Result) string {
	t.Helper()
	var page strings.Builder
	if err := report.WriteHTML(&page, result, apply.PredictStages(result)); err != nil {
		t.Fatal(err)
	}
	return page.String()
}

var chartRowPattern = regexp.MustCompile(`<li data-purpose="(.*?)"(.*?)><p><code>(.*?)</code>`)

// listChartRows returns the range and purpose of each chart row in page. An overlapping range starts with "!".
func listChartRows(page string) (rows []string) {
	for _, match := range chartRowPattern.FindAllStringSubmatch(page, -1) {
		row := match[3] + " " + match[1]
		if match[2] != "" {
			row = "!" + row
		}
		rows = append(rows, row)
	}
	return rows
}

func assertChartRows(t *testing.T, page string, expected ...string) {
	t.Helper()
	if actual := listChartRows(page); !slices.Equal(actual, expected) {
		t.Errorf("chart rows = %q\nexpected %q", actual, expected)
	}
}

// assertSectionText compares the text content of the section with the specified id, with whitespace normalized.
func assertSectionText(t *testing.T, page, id, expected string) {
	t.Helper()
	_, section, _ := strings.Cut(page, `<section id="`+id+`">`)
	section, _, _ = strings.Cut(section, "</section>")
	content := html.UnescapeString(regexp.MustCompile("<.*?>").ReplaceAllString(section, " "))
	if actual := strings.Join(strings.Fields(content), " "); actual != expected {
		t.Errorf("section %s = %q\nexpected %q", id, actual, expected)
	}
}

func TestHTMLListsEachRoot(t *testing.T) {
	formatRoot := func(secondRange string) string {
		return `provider "aws" { region = "eu-west-1" }
resource "aws_vpc" "a" { cidr_block = "10.0.0.0/16" }
resource "aws_subnet" "a" {
  count      = 2
  vpc_id     = aws_vpc.a.id
  cidr_block = ["10.0.0.0/24", "` + secondRange + `"][count.index]
}`
	}
	files := map[string]string{"dev/main.tf": formatRoot("10.0.1.0/24"), "prod/main.tf": formatRoot("10.0.0.0/25")}
	batch, err := monorepo.NewBatch(t.Context(), monorepo.Options{
		Dir:           testutil.WriteTempFiles(t, files),
		Engine:        engineVersion,
		CollectRanges: true,
		Recursive:     true,
		Settings:      &settings.Finder{},
	})
	if err != nil {
		t.Fatal(err)
	}
	result, err := batch.Run(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	page := renderHTML(t, result)
	assertChartRows(t, page,
		"10.0.0.0/16 network", "!10.0.0.0/24 subnet", "!10.0.0.0/25 subnet",
		"10.0.0.0/16 network", "10.0.0.0/24 subnet", "10.0.1.0/24 subnet")
	assertSectionText(t, page, "roots",
		"Roots dev 3 resource instances, terraform 1.15.5 prod 1 error 3 resource instances, terraform 1.15.5")
	if !strings.Contains(page, `title="dev/main.tf:6"`) {
		t.Error("the locations of ranges are not relative to the top directory")
	}
}

func TestHTMLChartsRangesByNetwork(t *testing.T) {
	assertChartRows(t, renderHTML(t, checkDirectory(t, "testdata/ranges")),
		// A subnet with its network's range overlaps its sibling, not the network.
		"10.0.0.0/16 network", "!10.0.0.0/16 subnet", "!10.0.1.0/24 subnet", "10.1.0.0/16 network",
		"172.20.0.0/16 services", "2001:db8::/56 network", "2001:db8:0:1::/64 subnet",
		"10.0.0.0/8 network", "!10.0.0.0/16 services", "!10.0.0.0/28 subnet", "10.9.0.0/24 subnet",
		"10.244.0.0/16 pods", "fd00::/48 network",
		// Equal ranges in different networks do not overlap.
		"10.0.0.0/16 network", "10.0.1.0/24 subnet", "172.19.0.0/20 services", "172.22.0.0/16 pods")
	assertChartRows(t, renderHTML(t, checkDirectory(t, reportExample)),
		"10.0.0.0/20 subnet", "10.1.0.0/24 subnet", "!10.4.0.0/14 pods", "!10.6.0.0/20 subnet",
		"10.8.0.0/20 services", "172.16.0.0/28 control plane")
}

func TestHTMLChartsGKENodePoolRanges(t *testing.T) {
	result := checkSource(t, `
resource "google_compute_subnetwork" "a" {
  ip_cidr_range = "10.0.0.0/20"
  dynamic "secondary_ip_range" {
    for_each = { batch = "10.1.0.0/16", spare = "10.2.0.0/16" }
    content {
      range_name    = secondary_ip_range.key
      ip_cidr_range = secondary_ip_range.value
    }
  }
}
resource "google_container_cluster" "a" {
  subnetwork = google_compute_subnetwork.a.id
  node_pool {
    network_config { pod_range = "batch" }
  }
}
resource "google_container_node_pool" "a" {
  cluster = google_container_cluster.a.id
  network_config {
    create_pod_range    = true
    pod_ipv4_cidr_block = "10.3.0.0/16"
  }
}`)
	assertChartRows(t, renderHTML(t, result),
		"10.0.0.0/20 subnet", "10.1.0.0/16 pods", "10.2.0.0/16 secondary range", "10.3.0.0/16 pods")
}

func TestHTMLMarksOverlappingRanges(t *testing.T) {
	tests := []struct {
		rule          string
		expectedCount int
	}{
		{rule: "subnets-overlap", expectedCount: 2},
		{rule: "ack-range-in-vpc", expectedCount: 2},
		{rule: "eks-service-range-in-vpc", expectedCount: 2},
		{rule: "gke-control-plane-overlap", expectedCount: 2},
		{rule: "gke-ranges-overlap", expectedCount: 2},
		{rule: "aks-service-range-in-subnet", expectedCount: 2},
		{rule: "aks-pod-range-overlap", expectedCount: 2},
		{rule: "aks-reserved-range", expectedCount: 1},
		{rule: "subnet-outside-network", expectedCount: 0},
		{rule: "aks-dns-outside-service-range", expectedCount: 0},
	}
	for _, test := range tests {
		t.Run(test.rule, func(t *testing.T) {
			_, example, _ := rules.FindCloudRule(test.rule)
			result := checkSource(t, example)
			rows := listChartRows(renderHTML(t, result))
			markedCount := strings.Count(strings.Join(rows, ""), "!")
			if markedCount != test.expectedCount || len(result.Findings) == 0 || len(rows) == 0 {
				t.Errorf("%d findings with rows %q, expected %d marked", len(result.Findings), rows, test.expectedCount)
			}
		})
	}
}

func TestHTMLOmitsSensitiveAndStoredRanges(t *testing.T) {
	page := renderHTML(t, checkDirectory(t, testutil.WriteTempFiles(t, map[string]string{
		"main.tf": `variable "secret" {
  sensitive = true
  default   = ["10.77.0.0/16"]
}
resource "terraform_data" "old" {}
resource "aws_vpc" "a" { cidr_block = "10.0.0.0/8" }
resource "aws_subnet" "a" {
  count      = 4
  vpc_id     = aws_vpc.a.id
  cidr_block = [var.secret[0], cidrsubnet(var.secret[0], 8, 1), terraform_data.old.id, "10.76.0.0/15"][count.index]
}
resource "azurerm_virtual_network" "a" { address_space = var.secret }
`,
		"terraform.tfstate": `{"version": 4, "terraform_version": "1.15.5", "resources": [{
			"mode": "managed", "type": "terraform_data", "name": "old",
			"provider": "provider[\"terraform.io/builtin/terraform\"]",
			"instances": [{"attributes": {"id": "10.88.0.0/16"}}]}]}`,
	})))
	if leak := regexp.MustCompile(`.*10\.(77|88)\..*`).FindString(page); leak != "" {
		t.Errorf("the page contains %s", leak)
	}
	assertChartRows(t, page, "10.0.0.0/8 network", "!10.76.0.0/15 subnet")
	if !strings.Contains(page, "from the state: 4 ranges.") {
		t.Error("the page does not count the 4 omitted ranges")
	}
}

func TestHTMLShowsDataFlowPath(t *testing.T) {
	page := renderHTML(t, checkDirectory(t, "../../examples/reversed-table"))
	var actual []string
	for _, match := range regexp.MustCompile(`<p class="located"><span>(.*?)</span>`).FindAllStringSubmatch(page, -1) {
		actual = append(actual, html.UnescapeString(match[1]))
	}
	expected := []string{
		`"EXPOSE"`,
		`node_metadata = "GCE_METADATA"  selects the entry`,
		"local.mode",
		"module.pool.google_container_node_pool.this",
	}
	if !slices.Equal(actual, expected) || strings.Count(page, `class="path flow"`) != 1 {
		t.Errorf("steps = %q, expected one path with %q", actual, expected)
	}
}

func TestHTMLShowsPredictedStages(t *testing.T) {
	cycle := []diag.Edge{{From: "a", To: "b"}, {From: "b", To: "a"}}
	page := renderHTML(t, &check.Result{Files: source.NewFiles(t.TempDir()), Findings: []diag.Finding{
		{Root: "staged", Summary: "cycle", Rule: diag.DependencyCycle, FailsAt: diag.Plan, Cycle: cycle},
		{Root: "staged", Summary: "no cluster", Prerequisites: []string{`module.a["x"]`}},
		{Root: "staged", Summary: "no role", Grant: diag.Grant{Command: "grant"}},
		{Root: "staged", Summary: "typo"},
		diag.Finding{Root: "staged", Summary: "stranded", Rule: "stranded-object"}.WithCondition("the pod needs a node"),
		{Root: "unstaged", Summary: "block cycle", Rule: diag.DependencyCycle, FailsAt: diag.Validate, Cycle: cycle},
		{Root: "unstaged", Summary: "sweep error", Input: "a = 1", Prerequisites: []string{"b"}},
	}})
	assertSectionText(t, page, "stages", "Stages These stages are predicted from the findings, "+
		"without running the engine. willapply apply --dry-run prints the exact stages. "+
		"staged First fix 1 error that staging cannot avoid typo "+
		"Grant the missing account prerequisites no role "+
		"Destroy Kubernetes objects before the cluster changes (only if the condition of a warning is true) "+
		"stranded only if the pod needs a node "+
		"Apply the cluster before the objects that need it to be planned no cluster "+
		`Pass these flags to the engine: '-target=module.a["x"]' `+
		"Apply the changes that break the dependency cycle cycle "+
		"Apply the remaining changes")
}

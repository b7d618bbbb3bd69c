package gke_test

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"willapply/internal/check"
	"willapply/internal/testutil/fakecloud/fakegke"
	"willapply/internal/testutil/ruletest"
)

const (
	prerequisiteError   = "error[account-prerequisite]"
	prerequisiteWarning = "warning[account-prerequisite]"
)

// substrings matches a finding or an unchecked item that contains all of its elements.
// The first element is "unchecked" for an unchecked item.
type substrings []string

func (s substrings) matches(message string) bool {
	return !slices.ContainsFunc(s, func(substring string) bool { return !strings.Contains(message, substring) })
}

type liveTest struct {
	name, config, state string
	setup               setupFunc
	expected            []substrings
}

func runLiveTests(t *testing.T, tests []liveTest) {
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			cloud, _ := fakegke.Start(t)
			if test.setup != nil {
				test.setup(cloud, cloud.Projects[fakegke.MainProject])
			}
			files := map[string]string{"main.tf": test.config}
			if test.state != "" {
				files["terraform.tfstate"] = test.state
			}
			assertMessages(t, ruletest.Check(t, files, ruletest.WithLive), test.expected...)
		})
	}
}

func checkLive(t *testing.T, config string) *check.EvaluatedResult {
	t.Helper()
	return ruletest.Check(t, map[string]string{"main.tf": config}, ruletest.WithLive)
}

// assertMessages asserts that each element of expected matches a different finding or unchecked item of result,
// and that no message contains a secret. It permits additional unchecked items only if at least one is expected.
func assertMessages(t *testing.T, result *check.EvaluatedResult, expected ...substrings) {
	t.Helper()
	var messages []string
	for _, f := range result.Findings {
		messages = append(messages, fmt.Sprintf("%s[%s] %s: %s\n%s\n%s\n%s",
			f.Severity(), f.Rule, f.Address, f.Summary, f.Condition, f.Grant.Command, f.Grant.Terraform))
	}
	for _, item := range result.Unchecked {
		messages = append(messages, fmt.Sprintf("unchecked %s: %s. %s", item.What, item.Why, item.Remedy))
	}
	allMessages := strings.Join(messages, "\n")
	if strings.Contains(allMessages, "secret-") {
		t.Errorf("a message contains a secret:\n%s", allMessages)
	}

	expectsUnchecked := false
	for _, pattern := range expected {
		expectsUnchecked = expectsUnchecked || pattern[0] == "unchecked"
		index := slices.IndexFunc(messages, pattern.matches)
		if index < 0 {
			t.Fatalf("no message matches %q:\n%s", pattern, allMessages)
		}
		messages = slices.Delete(messages, index, index+1)
	}
	for _, message := range messages {
		if !expectsUnchecked || !strings.HasPrefix(message, "unchecked") {
			t.Errorf("unexpected message: %s", message)
		}
	}
}

func TestGrantsResolveTheirFindings(t *testing.T) {
	cloud, _ := fakegke.Start(t)
	project := cloud.Projects[fakegke.MainProject]
	project.SharedVPCHost = ""
	project.KeyPolicies["europe-west1/gke/secrets"] = nil
	project.ServiceAccounts[fakegke.DefaultAccountEmail].AllowsActAs = false
	hostProject := cloud.Projects[fakegke.HostProject]
	hostProject.Policy = nil
	hostProject.Subnets["europe-west1/shop"].Policy = nil
	hostProject.DisableService("container.googleapis.com")

	var grants string
	var addresses []string
	headerPattern := regexp.MustCompile(`^resource "(\w+)" "([-\w]+)"`)
	for _, f := range checkLive(t, formatProvider(impersonateAdmin)+completeCluster).Findings {
		match := headerPattern.FindStringSubmatch(f.Grant.Terraform)
		if match == nil {
			t.Fatalf("finding %q has no grant", f.Summary)
		}
		grants += f.Grant.Terraform
		addresses = append(addresses, match[1]+"."+match[2])
	}
	if len(addresses) != 7 || !strings.Contains(grants, "disable_on_destroy = false") {
		t.Fatalf("expected 7 grants, including an API with disable_on_destroy = false:\n%s", grants)
	}

	dependsOn := "\ndepends_on = [" + strings.Join(addresses, ", ") + "]\n"
	cluster := strings.Replace(completeCluster, "\n", dependsOn, 1)
	assertMessages(t, checkLive(t, formatProvider(impersonateAdmin)+grants+cluster))
}

func TestOfflineCheckSendsNoRequests(t *testing.T) {
	_, server := fakegke.Start(t)
	ruletest.Check(t, map[string]string{"main.tf": completeCluster})
	if actual := server.CountCalls(); len(actual) > 0 {
		t.Errorf("requests = %v, expected none", actual)
	}
}

func TestRequestsAreDeduplicated(t *testing.T) {
	cloud, server := fakegke.Start(t)
	cloud.MaxPageSize = 3 // The GKE API is on the second of three pages.
	pool := formatNewClusterPool(formatNodeConfig(`machine_type = "n2-standard-4"`, "disk_size_gb = 20"))
	assertMessages(t, checkLive(t, completeCluster+pool))

	expected := map[string]int{
		"services.list":                      2 * 3,
		"projects.getIamPolicy":              2,
		"machineTypes.get":                   3,
		"projects.testIamPermissions":        1,
		"serviceAccounts.get":                1,
		"serviceAccounts.testIamPermissions": 1,
		"keyRings.getIamPolicy":              1,
		"cryptoKeys.getIamPolicy":            1,
		"getServerConfig":                    1,
		"clusters.get":                       1,
		"projects.getXpnHost":                1,
		"regions.get":                        1,
		"networks.get":                       1,
		"subnetworks.get":                    1,
		"subnetworks.getIamPolicy":           1,
	}
	if actual := server.CountCalls(); !maps.Equal(actual, expected) {
		t.Errorf("requests = %v, expected %v", actual, expected)
	}
}

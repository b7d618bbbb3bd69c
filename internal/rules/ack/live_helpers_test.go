package ack_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"willapply/internal/check"
	"willapply/internal/diag"
	"willapply/internal/testutil/fakecloud/fakeack"
	"willapply/internal/testutil/ruletest"
)

const auditRole = "AliyunCSKubernetesAuditRole"

// fullConfig triggers every API call except those that assume a role.
var fullConfig = formatCluster("main", `name = "shop"`, `version = "1.35.7-aliyun.1"`) +
	formatPool("main", clusterReference, "desired_size = 2", `key_name = "ops"`) +
	formatVSwitch(`"vpc-a"`, "10.0.9.0/24")

const clusterReference = "cluster_id = alicloud_cs_managed_kubernetes.main.id"

// liveCase is a configuration and the findings that a live check must report for it.
type liveCase struct {
	name string
	// setup modifies the default account. It can be nil.
	setup  func(*fakeack.Account)
	config string
	// expected contains one pattern per finding; see assertFindings.
	expected []string
	// allowsUnchecked is true if config has unknown values or a remote state.
	allowsUnchecked bool
}

func runLiveCases(t *testing.T, tests []liveCase) {
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			server := fakeack.Start(t)
			server.API.PageSize = 1
			if test.setup != nil {
				test.setup(server.Account)
			}
			result := checkLive(t, server, test.config)
			assertFindings(t, result.Findings, test.expected...)
			if !test.allowsUnchecked {
				assertMatches(t, result.Unchecked)
			}
		})
	}
}

// checkLive checks config against server and asserts that the result contains no credentials.
// config is main.tf, optionally followed by more files in txtar format. HOST is replaced with the server's address.
func checkLive(t *testing.T, server *fakeack.Server, config string, options ...ruletest.Option) *check.EvaluatedResult {
	t.Helper()
	archive := txtar.Parse([]byte(strings.ReplaceAll(config, "HOST", server.Host())))
	files := map[string]string{"main.tf": string(archive.Comment)}
	for _, file := range archive.Files {
		files[file.Name] = string(file.Data)
	}
	result := ruletest.Check(t, files, append([]ruletest.Option{ruletest.WithLive}, options...)...)
	output := fmt.Sprint(result.Findings, result.Unchecked, result.Accounts)
	if strings.Contains(output, "secret-o") || strings.Contains(output, "key-of-") {
		t.Errorf("the result contains credentials: %s", output)
	}
	return result
}

// assertFindings matches each finding, formatted as "SEVERITY[RULE] SUMMARY | CONDITION | ADDRESS", with its pattern.
func assertFindings(t *testing.T, findings []diag.Finding, patterns ...string) {
	t.Helper()
	var lines []string
	for _, f := range findings {
		lines = append(lines, fmt.Sprintf("%s[%s] %s | %s | %s", f.Severity(), f.Rule, f.Summary, f.Condition, f.Address))
	}
	assertMatches(t, lines, patterns...)
}

// assertMatches asserts that actual has one element per pattern and that each element matches its pattern.
func assertMatches[T any](t *testing.T, actual []T, patterns ...string) {
	t.Helper()
	matchesPattern := func(element T, pattern string) bool {
		return regexp.MustCompile(pattern).MatchString(fmt.Sprint(element))
	}
	if !slices.EqualFunc(actual, patterns, matchesPattern) {
		t.Errorf("actual %d elements: %v\nexpected matches for %q", len(actual), actual, patterns)
	}
}

// formatBlock returns a block with header and one line per element of lines.
func formatBlock(header string, lines ...string) string {
	return header + " {\n" + strings.Join(lines, "\n") + "\n}\n"
}

// formatResource returns a resource block with lines, and with each argument in defaults that lines does not set.
func formatResource(resourceType, name string, lines []string, defaults ...string) string {
	body := slices.Clone(lines)
	for _, argument := range defaults {
		argumentName, _, _ := strings.Cut(argument, " ")
		if !slices.ContainsFunc(lines, func(line string) bool { return strings.HasPrefix(line, argumentName+" ") }) {
			body = append(body, argument)
		}
	}
	return formatBlock(fmt.Sprintf("resource %q %q", resourceType, name), body...)
}

// formatCluster returns a managed cluster. Names of equal length result in the same default pod_cidr.
func formatCluster(name string, lines ...string) string {
	return formatResource("alicloud_cs_managed_kubernetes", name, lines,
		`vswitch_ids = ["vsw-a"]`, `service_cidr = "172.21.0.0/20"`,
		fmt.Sprintf(`pod_cidr = "192.168.%d.0/20"`, 16*len(name)))
}

func formatPool(name string, lines ...string) string {
	return formatResource("alicloud_cs_kubernetes_node_pool", name, lines,
		`cluster_id = "c1"`, `vswitch_ids = ["vsw-a"]`, `instance_types = ["ecs.g7.xlarge"]`,
		fmt.Sprintf("node_pool_name = %q", name))
}

func formatVSwitch(vpcIDExpr, cidr string) string {
	return formatBlock(`resource "alicloud_vswitch" "main"`,
		"vpc_id = "+vpcIDExpr, fmt.Sprintf("cidr_block = %q", cidr), `zone_id = "cn-hangzhou-j"`)
}

// formatRole returns alicloud_ram_role.main, which trusts service.
func formatRole(nameExpr, service string) string {
	return formatBlock(`resource "alicloud_ram_role" "main"`,
		"role_name = "+nameExpr, fmt.Sprintf("assume_role_policy_document = %q", fakeack.NewRole(service).TrustPolicy))
}

// formatTaintedState returns a txtar entry for a state in which the resource called main is tainted.
func formatTaintedState(resourceType, attributesJSON string) string {
	return fmt.Sprintf(`-- terraform.tfstate --
{"version": 4, "terraform_version": "1.15.5", "serial": 1, "lineage": "l", "resources": [{
  "mode": "managed", "type": %q, "name": "main",
  "provider": "provider[\"registry.terraform.io/hashicorp/alicloud\"]",
  "instances": [{"status": "tainted", "attributes": %s}]
}]}
`, resourceType, attributesJSON)
}

func withoutRoles(names ...string) func(*fakeack.Account) {
	return func(account *fakeack.Account) {
		for _, name := range names {
			delete(account.Roles, name)
		}
	}
}

func withRole(name string, role *fakeack.Role) func(*fakeack.Account) {
	return func(account *fakeack.Account) { account.Roles[name] = role }
}

func withClusters(clusters ...fakeack.Cluster) func(*fakeack.Account) {
	return func(account *fakeack.Account) { account.Clusters = clusters }
}

package eks_test

import (
	_ "embed"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"willapply/internal/check"
	"willapply/internal/testutil/ruletest"
)

//go:embed testdata/live/base.tf
var baseConfig string

// roleConfig triggers one IAM call, and declares a role whose name is in use in the default account.
const roleConfig = `
resource "aws_iam_role" "nodes" {
  name               = "nodes"
  assume_role_policy = jsonencode({
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
  })
}
`

// editBaseConfig returns baseConfig with the first occurrence of each old string in oldNewPairs replaced.
// It panics if an old string does not occur.
func editBaseConfig(oldNewPairs ...string) string {
	config := baseConfig
	for pair := range slices.Chunk(oldNewPairs, 2) {
		if !strings.Contains(config, pair[0]) {
			panic("baseConfig does not contain " + pair[0])
		}
		config = strings.Replace(config, pair[0], pair[1], 1)
	}
	return config
}

// formatState returns a state file with one instance. attributes is the body of a JSON object.
func formatState(resourceType, name, attributes string) string {
	return fmt.Sprintf(`{"version": 4, "resources": [{"mode": "managed", "type": %q, "name": %q,
		"provider": "provider[\"registry.terraform.io/hashicorp/aws\"]", "instances": [{"attributes": {%s}}]}]}`,
		resourceType, name, attributes)
}

// checkLive checks config against the fake account, and fails the test if the result contains a credential.
func checkLive(t *testing.T, config string, options ...ruletest.Option) *check.EvaluatedResult {
	t.Helper()
	options = slices.Insert(options, 0, ruletest.WithLive)
	result := ruletest.Check(t, map[string]string{"main.tf": config}, options...)
	output := fmt.Sprint(result.Findings, result.Unchecked, result.Accounts)
	if regexp.MustCompile(`AKIA|ASIA|secret-of|token-of`).MatchString(output) {
		t.Errorf("the result contains a credential: %s", output)
	}
	return result
}

// formatResults returns one line for each finding and each unchecked item of result.
func formatResults(result *check.EvaluatedResult) []string {
	var lines []string
	for _, finding := range result.Findings {
		lines = append(lines, fmt.Sprintf("%s[%s] %s | %s | %s | at %s",
			finding.Severity(), finding.Rule, finding.Summary, finding.Condition, finding.Address, finding.FailsAt))
	}
	for _, item := range result.Unchecked {
		lines = append(lines, fmt.Sprintf("unchecked %s | %s | %s", item.What, item.Why, item.Remedy))
	}
	return lines
}

// assertResults stops the test unless patterns and the lines of formatResults match one to one.
func assertResults(t *testing.T, result *check.EvaluatedResult, patterns ...string) {
	t.Helper()
	actual := formatResults(result)
	unmatched := slices.Clone(actual)
	for _, pattern := range patterns {
		if index := slices.IndexFunc(unmatched, regexp.MustCompile(pattern).MatchString); index >= 0 {
			unmatched = slices.Delete(unmatched, index, index+1)
		}
	}
	if len(unmatched) > 0 || len(actual) != len(patterns) {
		t.Fatalf("expected %q, actual:\n%s", patterns, strings.Join(actual, "\n"))
	}
}

func assertAccounts(t *testing.T, result *check.EvaluatedResult, expected ...string) {
	t.Helper()
	if !slices.Equal(result.Accounts, expected) {
		t.Errorf("Accounts = %q, expected %q", result.Accounts, expected)
	}
}

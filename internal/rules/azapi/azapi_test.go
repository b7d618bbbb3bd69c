package azapi_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"willapply/internal/diag"
	"willapply/internal/testutil/ruletest"
)

func TestMain(m *testing.M) { ruletest.Main(m) }

func TestFindingsMatchAnnotations(t *testing.T) { ruletest.RunArchives(t, "testdata/*.txtar") }

const clusterType = "Microsoft.ContainerService/managedClusters@2024-02-01"

// buildRoot returns a root module with one azapi_resource.
func buildRoot(providerVersion, resourceType, arguments string) map[string]string {
	return map[string]string{"main.tf": fmt.Sprintf(`
terraform {
  required_providers {
    azapi = { source = "Azure/azapi", version = %q }
  }
}
resource "terraform_data" "unknown" {}
resource "azapi_resource" "main" {
  type      = %q
  name      = "main"
  parent_id = terraform_data.unknown.id
  location  = "eastus"
  %s
}`, providerVersion, resourceType, arguments)}
}

func checkSingleFinding(t *testing.T, files map[string]string) diag.Finding {
	t.Helper()
	findings := ruletest.Check(t, files).Findings
	if len(findings) != 1 {
		t.Fatalf("got %d findings, expected 1: %v", len(findings), findings)
	}
	return findings[0]
}

func TestRemedyOfUnknownProperty(t *testing.T) {
	tests := []struct{ body, expected string }{
		{body: `{ properties = { dnsPrefx = "a" } }`, expected: `dnsPrefix`},
		{body: `{ dnsPrefix = "a" }`, expected: "Move dnsPrefix into the properties object."},
		{body: `{ properties = { bootstrapProfile = {} } }`, expected: "use an API version that has it"},
	}
	for _, test := range tests {
		t.Run(test.body, func(t *testing.T) {
			actual := checkSingleFinding(t, buildRoot("2.14.0", clusterType, "body = "+test.body)).Remedy
			if !strings.Contains(actual, test.expected) {
				t.Errorf("Remedy = %q, expected it to contain %q", actual, test.expected)
			}
		})
	}
}

func TestFailingPhaseOfPartlyUnknownBody(t *testing.T) {
	const body = `body = { bogus = 1, properties = { dnsPrefix = terraform_data.unknown.id } }`
	for providerVersion, expected := range map[string]diag.Phase{"2.3.0": diag.Apply, "2.4.0": diag.Plan} {
		if actual := checkSingleFinding(t, buildRoot(providerVersion, clusterType, body)).FailsAt; actual != expected {
			t.Errorf("FailsAt = %s with azapi %s, expected %s", actual, providerVersion, expected)
		}
	}
}

func TestMessagesOmitSecrets(t *testing.T) {
	for _, arguments := range []string{
		`body = { properties = { dnsPrefix = sensitive(987654321) } }`,
		`body = { properties = { servicePrincipalProfile = { clientId = "a", secret = 987654321 } } }`,
		`body = { properties = sensitive({ "987654321" = 1 }) }`,
		`body = "{\"properties\": {\"servicePrincipalProfile\": {\"clientId\": \"a\", \"secret\": 987654321}}}"`,
	} {
		finding := checkSingleFinding(t, buildRoot("1.15.0", clusterType, arguments))
		if message := finding.Summary + finding.Detail + finding.Remedy; strings.Contains(message, "987654321") {
			t.Errorf("the message for %s contains the secret: %s", arguments, message)
		}
	}
}

func TestUncheckedBodies(t *testing.T) {
	tests := []struct{ name, providerVersion, resourceType, arguments, expected string }{
		{name: "checked", providerVersion: "2.14.0", resourceType: clusterType},
		{
			name: "disabled", providerVersion: "2.14.0", resourceType: "Microsoft.Web/sites@2023-01-01",
			arguments: "schema_validation_enabled = false",
		},
		{
			name: "other type", providerVersion: "2.14.0", resourceType: "Microsoft.Web/sites@2023-01-01",
			expected: "this resource type are not embedded",
		},
		{
			name: "other API version", providerVersion: "2.14.0",
			resourceType: "Microsoft.ContainerService/managedClusters@2099-01-01", expected: "has this API version",
		},
		{name: "old release", providerVersion: "1.12.1", resourceType: clusterType, expected: "selected azapi version"},
		{
			name: "unknown flag", providerVersion: "2.14.0", resourceType: clusterType,
			arguments: `schema_validation_enabled = terraform_data.unknown.id == ""`, expected: "is not known",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			items := ruletest.Check(t, buildRoot(test.providerVersion, test.resourceType, test.arguments)).Unchecked
			index := slices.IndexFunc(items, func(item diag.Unchecked) bool {
				return strings.HasPrefix(item.What, "the azapi body") && strings.Contains(item.Why, test.expected)
			})
			if (index >= 0) != (test.expected != "") {
				t.Errorf("Unchecked = %v, expected the cause %q", items, test.expected)
			}
		})
	}
}

package probe_test

import (
	"slices"
	"testing"

	"willapply/internal/providers"
	"willapply/internal/providers/probe"
	"willapply/internal/schema"
	"willapply/internal/testutil"
)

// startProvider returns a session of a real provider, and the schema of typeName in that version.
func startProvider(t *testing.T, name, version, typeName string) (*probe.Session, *schema.Resource) {
	session, err := probe.Start(t.Context(), testutil.FindProvider(t, name, version), name)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(session.Close)
	return session, providers.FindEmbedded(name, version).Schema(schema.Name{Kind: schema.Managed, Type: typeName})
}

func TestRecordBehaviorOfRealProviders(t *testing.T) {
	tests := []struct {
		provider, version, typeName string
		// rejection is the operation and the message of an expected row.
		rejection string
		// key is an argument with the other expected properties.
		key                    schema.Key
		defaultValue, apiField string
		transitionKey          schema.Key
		transition             schema.Transition
	}{
		{
			provider: "azurerm", version: "4.74.0", typeName: "azurerm_container_registry",
			rejection: `apply: public_network_access_enabled is false while sku is "Basic" or "Standard"`,
			key:       "admin_enabled", defaultValue: "false", apiField: "properties.adminUserEnabled",
		},
		{
			provider: "aws", version: "6.46.0", typeName: "aws_eks_cluster",
			key: "vpc_config.endpoint_public_access", defaultValue: "true",
			apiField:      "resourcesVpcConfig.endpointPublicAccess",
			transitionKey: "encryption_config",
			transition:    schema.Transition{From: schema.AnyValue, To: schema.Unset, Effect: schema.Replaces},
		},
		{
			provider: "google", version: "7.33.0", typeName: "google_compute_firewall",
			rejection: `create: direction is not "EGRESS" while source_ranges is not set, ` +
				"source_service_accounts is not set and source_tags is not set",
			key: "priority", defaultValue: "1000", apiField: "priority",
		},
	}
	for _, test := range tests {
		t.Run(test.typeName, func(t *testing.T) {
			session, resource := startProvider(t, test.provider, test.version, test.typeName)
			behavior, err := session.RecordBehavior(test.typeName, resource)
			if err != nil || behavior == nil {
				t.Fatalf("RecordBehavior() = %v, %v", behavior, err)
			}
			var rejections []string
			for _, row := range behavior.Rejections {
				rejections = append(rejections, string(row.Operation)+": "+row.Message)
			}
			if test.rejection != "" && !slices.Contains(rejections, test.rejection) {
				t.Errorf("the rejections are %q, expected %q", rejections, test.rejection)
			}
			if behavior.Defaults[test.key] != test.defaultValue || behavior.APIFields[test.key] != test.apiField {
				t.Errorf("%s has the default %q and the API field %q, expected %q and %q", test.key,
					behavior.Defaults[test.key], behavior.APIFields[test.key], test.defaultValue, test.apiField)
			}
			transitions := behavior.Transitions[test.transitionKey]
			if test.transitionKey != "" && !slices.Contains(transitions, test.transition) {
				t.Errorf("the transitions of %s are %v, expected %v", test.transitionKey, transitions, test.transition)
			}
		})
	}
}

func TestVerifyRowsWithRealProvider(t *testing.T) {
	const typeName = "google_compute_firewall"
	hasDescription := schema.Predicate{Operator: schema.IsSet, Subject: schema.Operand{Key: "description"}}
	hasLogging := schema.Predicate{Operator: schema.IsSet, Subject: schema.Operand{Key: "log_config"}}
	isLoggingDisabled := schema.Predicate{
		Operator:   schema.Satisfies,
		Subject:    schema.Operand{Key: "enable_logging"},
		Constraint: &schema.Constraint{Kind: schema.OneOf, Values: []string{"false"}},
	}
	rows := []schema.Row{
		{When: &isLoggingDisabled, Require: hasLogging.Negate(), ErrorText: "log_config cannot be defined"},
		{When: &isLoggingDisabled, Require: hasLogging.Negate(), ErrorText: "another message"},
		{Require: hasDescription, ErrorText: "description is required"},
	}
	session, resource := startProvider(t, "google", "7.33.0", typeName)
	verifications, err := session.VerifyRows(typeName, resource, rows)
	if err != nil {
		t.Fatal(err)
	}
	for i, expected := range []probe.Verdict{probe.Confirmed, probe.Unreached, probe.Contradicted} {
		if verifications[i].Verdict != expected {
			t.Errorf("row %d has the verification %+v, expected %s", i, verifications[i], expected)
		}
	}
}

package check_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/providers"
	"willapply/internal/rules"
	"willapply/internal/rules/constraints"
	"willapply/internal/schema"
	"willapply/internal/testutil"
)

const (
	resourceGroupID = "/subscriptions/12345678-1234-4234-8234-123456789012/resourceGroups/main"
	clusterID       = resourceGroupID + "/providers/Microsoft.ContainerService/managedClusters/main"
	roleARN         = "arn:aws:iam::123456789012:role/main"

	// mutantCount is the number of mutated resources for each provider.
	mutantCount = 600
)

// argumentMap maps the keys of a resource's arguments to HCL expressions.
type argumentMap map[schema.Key]string

// providerFixture contains minimal valid resources of one provider version, by resource type.
type providerFixture struct {
	name, version string
	resources     map[string]argumentMap
}

var providerFixtures = []providerFixture{
	{name: "google", version: "7.33.0", resources: map[string]argumentMap{
		"google_container_cluster":   {"name": `"main"`},
		"google_container_node_pool": {"cluster": `"main"`},
		"google_compute_subnetwork":  {"name": `"main"`, "network": `"main"`},
		"google_service_account":     {"account_id": `"nodes-main"`},
	}},
	{name: "google", version: "4.84.0", resources: map[string]argumentMap{
		"google_container_cluster":   {"name": `"main"`},
		"google_container_node_pool": {"cluster": `"main"`},
	}},
	{name: "aws", version: "6.46.0", resources: map[string]argumentMap{
		"aws_eks_cluster": {"name": `"main"`, "role_arn": `"` + roleARN + `"`, "vpc_config.subnet_ids": `["a", "b"]`},
		"aws_eks_node_group": {
			"cluster_name": `"main"`, "node_role_arn": `"` + roleARN + `"`, "subnet_ids": `["a"]`,
			"scaling_config.min_size": "1", "scaling_config.max_size": "1", "scaling_config.desired_size": "1",
		},
		"aws_subnet":   {"vpc_id": `"vpc-1"`},
		"aws_iam_role": {"assume_role_policy": `"{}"`},
	}},
	{name: "azurerm", version: "4.74.0", resources: map[string]argumentMap{
		"azurerm_kubernetes_cluster": {
			"name": `"main"`, "location": `"westeurope"`, "resource_group_name": `"main"`, "dns_prefix": `"main"`,
			"default_node_pool.name": `"system"`, "identity.type": `"SystemAssigned"`,
		},
		"azurerm_kubernetes_cluster_node_pool": {"name": `"main"`, "kubernetes_cluster_id": `"` + clusterID + `"`},
		"azurerm_subnet": {
			"name": `"main"`, "resource_group_name": `"main"`, "virtual_network_name": `"main"`,
			"address_prefixes": `["10.0.0.0/24"]`,
		},
		"azurerm_user_assigned_identity": {
			"name": `"main"`, "resource_group_name": `"main"`, "location": `"westeurope"`,
		},
	}},
	{name: "kubernetes", version: "2.38.0", resources: map[string]argumentMap{
		"kubernetes_service_account_v1": {"metadata.name": `"main"`},
		"kubernetes_namespace_v1":       {"metadata.name": `"main"`},
	}},
}

// TestSnapshotsAgreeWithProviders mutates valid resources. A snapshot must reject only mutants
// that the real provider rejects, and at least 95% of those.
func TestSnapshotsAgreeWithProviders(t *testing.T) {
	for _, fixture := range providerFixtures {
		t.Run(fixture.name+" "+fixture.version, func(t *testing.T) {
			binaryPath := testutil.FindProvider(t, fixture.name, fixture.version)
			files := fixture.generateMutants()
			workspace := testutil.Terraform.NewWorkspace(t, files)
			workspace.AddProvider(fixture.name, fixture.version, binaryPath)
			workspace.Run("init")
			providerErrors := map[string]string{}
			for _, diagnostic := range workspace.Validate() {
				providerErrors[diagnostic.Range.Filename] = diagnostic.Summary + ": " + diagnostic.Detail
			}

			detected := map[string]bool{}
			for _, finding := range runCheck(t, newOptions(workspace.Dir, testutil.Terraform)).Findings {
				_, _, isCloudRule := rules.FindCloudRule(string(finding.Rule))
				if isCloudRule || finding.Rule == constraints.ProviderCheck {
					continue // these rules predict errors from later calls, which validate cannot report
				}
				fileName := strings.Split(finding.Address, ".")[1] + ".tf"
				detected[fileName] = true
				if providerErrors[fileName] == "" {
					t.Errorf("false positive: %s. %s\n%s", finding.Summary, finding.Detail, files[fileName])
				}
			}
			for fileName, message := range providerErrors {
				if !detected[fileName] {
					t.Logf("false negative: %.220q", message)
				}
			}
			t.Logf("of %d mutants, the provider rejects %d and the snapshot %d",
				mutantCount, len(providerErrors), len(detected))
			if len(providerErrors) < mutantCount/10 || len(detected)*100 < len(providerErrors)*95 {
				t.Errorf("expected the provider to reject at least %d and the snapshot 95%% of those", mutantCount/10)
			}
		})
	}
}

// generateMutants returns a root module with one file mN.tf for each mutated resource mN.
func (f providerFixture) generateMutants() fileMap {
	snapshots := providers.ListEmbedded()[f.name]
	index := slices.IndexFunc(snapshots, func(s *providers.Snapshot) bool { return s.Version.String() == f.version })
	random := newRandom(1)
	typeNames := slices.Sorted(maps.Keys(f.resources))
	const versionsFormat = "terraform {\n  required_providers {\n    %s = { version = %q }\n  }\n}\n"
	files := fileMap{"versions.tf": fmt.Sprintf(versionsFormat, f.name, f.version)}
	for i := range mutantCount {
		// Clusters and node pools have the most arguments, so they have a second chance to be selected.
		typeName := pickRandom(random, typeNames)
		second := pickRandom(random, typeNames)
		if strings.Contains(second, "cluster") || strings.Contains(second, "node") {
			typeName = second
		}
		m := mutant{
			random:    random,
			fields:    snapshots[index].Schema(schema.Name{Kind: schema.Managed, Type: typeName}).Fields,
			arguments: maps.Clone(f.resources[typeName]),
		}
		for range 1 + random.IntN(2) {
			m.setRandomArgument()
		}
		body := m.formatBody("", m.fields)
		files[fmt.Sprintf("m%d.tf", i)] = fmt.Sprintf("resource %q \"m%d\" {\n%s}\n", typeName, i, body)
	}
	return files
}

// mutant is a resource whose arguments are modified at random.
type mutant struct {
	random    *rand.Rand
	fields    schema.Fields
	arguments argumentMap
}

var (
	mutantStrings = []string{
		"", "a", "main-pool", "Main", "main_pool", "9lives", "pool-", "two words", "ENABLED", "true", "42", "1.29",
		"0.5", "日本", "a.b.c", "10.4.0.0/14", "172.16.0.32/28", "172.16.0.33/28", "192.168.0.0/24", "8.8.8.0/24",
		"10.1.2.3", "10.0.0.256/24", "2001:db8::/56", "/20", "2030-05-06T07:08:09Z", "2030-05-06", "04:30", "25:00",
		"45m", "600s", "10%", "+02:00", "https://example.org/x", `{"k":[1]}`, "nodes@example.org", roleARN,
		resourceGroupID + "/providers/Microsoft.Network/virtualNetworks/a/subnets/b",
		"0f8fad5b-d9cb-469f-a165-70867728950e",
		strings.Repeat("n", 13), strings.Repeat("n", 41), strings.Repeat("n", 65), strings.Repeat("n", 260),
	}
	mutantNumbers = []string{"-5", "0", "1", "3", "2.5", "10", "31", "100", "110", "256", "1001", "65536", "5000000"}
	mutantMapKeys = []string{"team", "team", "Team Name", "example.org/team"}
)

// setRandomArgument sets one random argument, and the required arguments of its enclosing blocks.
func (m mutant) setRandomArgument() {
	var key schema.Key
	for fields := m.fields; ; {
		settable := slices.DeleteFunc(slices.Clone(fields), func(f *schema.Field) bool { return !f.IsSettable() })
		if len(settable) == 0 {
			return
		}
		field := pickRandom(m.random, settable)
		key = key.Child(field.Name)
		if field.Nesting == schema.Leaf {
			m.arguments[key] = m.generateValue(field, field.Type(), true)
			return
		}
		m.setRequiredArguments(key, field.Fields)
		fields = field.Fields
	}
}

func (m mutant) setRequiredArguments(blockKey schema.Key, fields schema.Fields) {
	for _, field := range fields {
		key := blockKey.Child(field.Name)
		if field.Is(schema.Block) && field.MinItems > 0 {
			m.setRequiredArguments(key, field.Fields)
		} else if field.Is(schema.Required) && m.arguments[key] == "" {
			m.arguments[key] = m.generateValue(field, field.Type(), false)
		}
	}
}

// generateValue returns an expression of valueType. Unless mayBeInvalid is true,
// it prefers a value that satisfies the constraints of field.
func (m mutant) generateValue(field *schema.Field, valueType cty.Type, mayBeInvalid bool) string {
	switch {
	case valueType == cty.Bool:
		return pickRandom(m.random, []string{"true", "false"})
	case valueType.IsMapType():
		key := pickRandom(m.random, mutantMapKeys)
		return fmt.Sprintf("{ %q = %s }", key, m.generateValue(field, valueType.ElementType(), mayBeInvalid))
	case valueType.IsCollectionType():
		return "[" + m.generateValue(field, valueType.ElementType(), mayBeInvalid) + "]"
	case !valueType.IsPrimitiveType():
		return "null"
	}
	candidates := slices.Clone(mutantStrings)
	if valueType == cty.Number {
		candidates = slices.Clone(mutantNumbers)
	}
	for _, constraint := range field.Constraints {
		if constraint.Kind != schema.OneOf || mayBeInvalid && m.random.IntN(4) == 0 {
			continue
		}
		choice := pickRandom(m.random, constraint.Values)
		candidates = []string{choice}
		if mayBeInvalid && valueType == cty.String {
			candidates = append(candidates,
				choice, strings.ToLower(choice), strings.ToUpper(choice), choice+"_X", choice[:len(choice)/2])
		}
	}
	m.random.Shuffle(len(candidates), func(i, j int) { candidates[i], candidates[j] = candidates[j], candidates[i] })
	isEligible := func(candidate string) bool {
		isViolated := func(constraint schema.Constraint) bool { return !constraint.Accepts(candidate) }
		return mayBeInvalid || !slices.ContainsFunc(field.Constraints, isViolated)
	}
	return strconv.Quote(candidates[max(slices.IndexFunc(candidates, isEligible), 0)])
}

// formatBody returns the HCL for the arguments and nested blocks of the block blockKey.
func (m mutant) formatBody(blockKey schema.Key, fields schema.Fields) string {
	var body strings.Builder
	for _, field := range fields {
		key := blockKey.Child(field.Name)
		if expr, isSet := m.arguments[key]; isSet {
			fmt.Fprintf(&body, "%s = %s\n", field.Name, expr)
		} else if nestedBody := m.formatBody(key, field.Fields); nestedBody != "" {
			fmt.Fprintf(&body, "%s {\n%s}\n", field.Name, nestedBody)
		}
	}
	return body.String()
}

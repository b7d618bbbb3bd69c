package rules_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"willapply/internal/providers"
	"willapply/internal/schema"
)

// allArguments is the value in keyArgumentCounts for a method whose arguments are all keys.
const allArguments = -1

// keyArgumentCounts maps each query method that takes keys to the number of its leading arguments that are keys.
var keyArgumentCounts = map[string]int{
	"Get":              allArguments,
	"Has":              allArguments,
	"IsUnset":          allArguments,
	"ListBlocks":       allArguments,
	"LookupBlocks":     allArguments,
	"CollectArgument":  allArguments,
	"FollowReference":  1,
	"ListBlockEntries": 1,
}

// keysWithoutSchema lists a map key, and arguments of google-beta and azurerm 5.
var keysWithoutSchema = []string{"storage", "sandbox_config.sandbox_type", "route_table_id_wo"}

// kubernetesKinds lists the kinds whose type names the rules compute, so that the names are not literals.
var kubernetesKinds = []string{
	"deployment", "job_v1", "stateful_set", "service", "secret", "ingress_v1", "role_binding", "pod_disruption_budget",
	"persistent_volume", "persistent_volume_claim", "horizontal_pod_autoscaler", "storage_class", "cron_job_v1",
}

var (
	keyPattern         = regexp.MustCompile(`^[a-z][a-z0-9_.]*$`)
	compoundKeyPattern = regexp.MustCompile(`^[a-z_.]*[_.][a-z_.]*$`)
)

// TestRuleKeysExistInSchemas finds misspelled keys, which a rule would treat as absent arguments.
func TestRuleKeysExistInSchemas(t *testing.T) {
	tests := []struct {
		directory string
		providers []string
	}{
		{directory: "ack", providers: []string{"alicloud", "kubernetes"}},
		{directory: "aks", providers: []string{"azurerm", "kubernetes"}},
		{directory: "eks", providers: []string{"aws", "cloudinit", "kubernetes"}},
		{directory: "gke", providers: []string{"google", "kubernetes"}},
		{directory: "kubernetes", providers: []string{"aws", "helm", "random", "kubernetes"}},
	}
	for _, test := range tests {
		t.Run(test.directory, func(t *testing.T) {
			keys, typeNames := extractLiterals(t, test.directory)
			if len(keys) < 20 {
				t.Fatalf("found %d keys, expected at least 20; is keyArgumentCounts out of date?", len(keys))
			}
			for _, kind := range kubernetesKinds {
				typeNames = append(typeNames, "kubernetes_"+kind)
			}
			schemaKeys := collectSchemaKeys(test.providers, typeNames)
			for _, key := range keys {
				if !schemaKeys[key] && !slices.Contains(keysWithoutSchema, key) {
					t.Errorf("key %q is in no schema snapshot", key)
				}
			}
		})
	}
}

// extractLiterals returns the literal keys in the rules of directory, and all literals that may be type names.
func extractLiterals(t *testing.T, directory string) (keys, typeNames []string) {
	for _, file := range parseSourceFiles(t, filepath.Join(directory, "*.go")) {
		for node := range ast.Preorder(file) {
			if literal := unquoteLiteral(node); strings.Contains(literal, "_") {
				typeNames = append(typeNames, literal)
			}
			for _, argument := range listKeyArguments(node) {
				if key := unquoteLiteral(argument); keyPattern.MatchString(key) {
					keys = append(keys, key)
				}
			}
		}
	}
	slices.Sort(typeNames)
	return keys, slices.Compact(typeNames)
}

// parseSourceFiles parses the Go files that match pattern, except tests.
func parseSourceFiles(t *testing.T, pattern string) []*ast.File {
	paths, err := filepath.Glob(pattern)
	if err != nil {
		t.Fatal(err)
	}
	var files []*ast.File
	for _, path := range paths {
		if strings.HasSuffix(path, "_test.go") {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	return files
}

// listKeyArguments returns the arguments that are keys if node is a call to a query method.
func listKeyArguments(node ast.Node) []ast.Expr {
	call, ok := node.(*ast.CallExpr)
	if !ok {
		return nil
	}
	method, ok := call.Fun.(*ast.SelectorExpr)
	if !ok {
		return nil
	}
	count := keyArgumentCounts[method.Sel.Name]
	// Object.Is takes a key and Value.Is does not. Without type information, the first argument must look like a key.
	_, hasVariableReceiver := method.X.(*ast.Ident)
	isComparison := method.Sel.Name == "Is" || method.Sel.Name == "IsNot"
	switch {
	case count == allArguments:
		return call.Args
	case isComparison && hasVariableReceiver && len(call.Args) > 1 &&
		compoundKeyPattern.MatchString(unquoteLiteral(call.Args[0])):
		return call.Args[:1]
	}
	return call.Args[:min(count, len(call.Args))]
}

// unquoteLiteral returns the value of a string literal, or "" for any other node.
func unquoteLiteral(node ast.Node) string {
	literal, ok := node.(*ast.BasicLit)
	if !ok || literal.Kind != token.STRING {
		return ""
	}
	value, _ := strconv.Unquote(literal.Value)
	return value
}

// collectSchemaKeys returns every relative key in the schemas of typeNames and of the provider configurations,
// across all snapshots of providerNames.
func collectSchemaKeys(providerNames, typeNames []string) map[string]bool {
	keys := map[string]bool{}
	for _, providerName := range providerNames {
		for _, snapshot := range providers.ListEmbedded()[providerName] {
			for _, typeName := range append(slices.Clip(typeNames), "") {
				for _, kind := range []schema.Kind{schema.Managed, schema.Data, schema.Provider} {
					name := schema.Name{Kind: kind, Type: strings.TrimPrefix(typeName, "data.")}
					if resource := snapshot.Schema(name); resource != nil {
						addFieldKeys(keys, resource.Fields, []string{""})
					}
				}
			}
		}
	}
	return keys
}

// addFieldKeys adds each field and its descendants to keys, once for each element of prefixes.
func addFieldKeys(keys map[string]bool, fields schema.Fields, prefixes []string) {
	for _, field := range fields {
		childPrefixes := []string{""}
		for _, prefix := range prefixes {
			keys[prefix+field.Name] = true
			childPrefixes = append(childPrefixes, prefix+field.Name+".")
		}
		fieldType := field.Type()
		if field.Fields == nil && fieldType.IsCollectionType() && fieldType.ElementType().IsObjectType() {
			for name := range fieldType.ElementType().AttributeTypes() {
				addFieldKeys(keys, schema.Fields{{Name: name}}, childPrefixes)
			}
		}
		addFieldKeys(keys, field.Fields, childPrefixes)
	}
}

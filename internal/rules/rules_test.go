package rules_test

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"testing"

	"willapply/internal/diag"
	"willapply/internal/rules"
)

func TestRuleNamesAreUniqueAndDocumented(t *testing.T) {
	var names []diag.Rule
	for _, group := range rules.Groups {
		for _, rule := range group.Rules {
			names = append(names, rule.Name)
			if rule.Description == "" {
				t.Errorf("%s has no Description", rule.Name)
			}
		}
	}
	for _, set := range rules.RuleSets {
		for _, rule := range set.Rules {
			names = append(names, rule.Name)
			if rule.Requirement == "" || rule.Remedy == "" || !strings.HasPrefix(rule.SourceURL, "https://") {
				t.Errorf("%s must have a Requirement, a Remedy and an HTTPS SourceURL", rule.Name)
			}
		}
	}
	for i, name := range names {
		if name == "" || slices.Index(names, name) != i {
			t.Errorf("rule name %q is empty or duplicate", name)
		}
	}
}

// The order of Analyzers is topological only if the dependencies are acyclic.
func TestAnalyzersAreUniqueAndFollowTheirRequirements(t *testing.T) {
	var names []string
	for i, analyzer := range rules.Analyzers {
		if analyzer.Name == "" || slices.Contains(names, analyzer.Name) {
			t.Errorf("analyzer name %q is empty or duplicate", analyzer.Name)
		}
		names = append(names, analyzer.Name)
		for _, required := range analyzer.Requires {
			if !slices.Contains(rules.Analyzers[:i], required) {
				t.Errorf("%s does not run after %s", analyzer.Name, required.Name)
			}
		}
		for _, name := range analyzer.Rules {
			if rules.Lookup(name) == nil {
				t.Errorf("%s declares the unregistered rule %s", analyzer.Name, name)
			}
		}
	}
}

func TestRuleConstantsAreRegistered(t *testing.T) {
	constantCount := 0
	for _, file := range slices.Concat(parseSourceFiles(t, "../*/*.go"), parseSourceFiles(t, "*/*.go")) {
		for node := range ast.Preorder(file) {
			spec, ok := node.(*ast.ValueSpec)
			if !ok || spec.Type == nil {
				continue
			}
			typeName := types.ExprString(spec.Type)
			if typeName != "diag.Rule" && file.Name.Name+"."+typeName != "diag.Rule" {
				continue
			}
			for _, value := range spec.Values {
				constantCount++
				if name := diag.Rule(unquoteLiteral(value)); rules.Lookup(name) == nil {
					t.Errorf("rule %q of package %s is not registered", name, file.Name)
				}
			}
		}
	}
	generalRuleCount := 0
	for _, group := range rules.Groups {
		generalRuleCount += len(group.Rules)
	}
	if constantCount < generalRuleCount {
		t.Errorf("found %d constants, expected one for each of %d general rules", constantCount, generalRuleCount)
	}
}

func TestGetRequiredInputs(t *testing.T) {
	tests := []struct {
		rule                           diag.Rule
		expectedState, expectedAccount bool
	}{
		{rule: diag.SyntaxError},
		{rule: "unregistered"},
		{rule: "replacement", expectedState: true},
		{rule: "stranded-object", expectedState: true},
		{rule: diag.AccountPrerequisite, expectedAccount: true},
	}
	for _, test := range tests {
		t.Run(string(test.rule), func(t *testing.T) {
			needsState, needsAccount := rules.GetRequiredInputs(test.rule)
			if needsState != test.expectedState || needsAccount != test.expectedAccount {
				t.Errorf("GetRequiredInputs() = %t, %t, expected %t, %t",
					needsState, needsAccount, test.expectedState, test.expectedAccount)
			}
		})
	}
}

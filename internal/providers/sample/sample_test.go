package sample

import (
	"testing"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/schema"
)

func newTestGenerator() *Generator {
	tiers := schema.Constraint{Kind: schema.OneOf, Values: []string{"Basic", "Premium"}}
	idPattern := schema.Constraint{Kind: schema.Matches, Pattern: `(?i)^/?resourceGroups/[^/]*/keys/\d{2}$`}
	minSize := schema.Constraint{Kind: schema.Range, Min: new(5000.0)}
	resource := &schema.Resource{
		Fields: schema.Fields{
			{Name: "key_id", Flags: schema.Optional, Constraints: []schema.Constraint{idPattern}},
			{Name: "name", Flags: schema.Required},
			{Name: "password", Flags: schema.Optional},
			{Name: "pool", Flags: schema.Block, Nesting: schema.List, Fields: schema.Fields{
				{Name: "size", Flags: schema.Required, TypeJSON: `"number"`, Constraints: []schema.Constraint{minSize}},
				{Name: "spot", Flags: schema.Optional, TypeJSON: `"bool"`},
			}},
			{Name: "tier", Flags: schema.Optional, Constraints: []schema.Constraint{tiers}},
			{Name: "zones", Flags: schema.Optional, TypeJSON: `["set","string"]`},
		},
		Groups: []schema.Group{
			{Kind: schema.AtLeastOne, Keys: []schema.Key{"password", "key_id"}},
			{Kind: schema.AtMostOne, Keys: []schema.Key{"password", "key_id"}},
			{Kind: schema.RequiredWith, Keys: []schema.Key{"zones", "tier"}},
		},
	}
	return &Generator{Resource: resource, Hints: []Hint{{Pattern: "^zones$", Values: []string{"z1", "z2"}}}}
}

func TestSetKeepsTheConfigurationValid(t *testing.T) {
	tests := []struct {
		name     string
		key      schema.Key
		expected string
	}{
		{name: "required field", key: "name", expected: "name=wxyzst; password=wxyzst; "},
		{name: "conflict", key: "key_id", expected: "key_id=/resourceGroups/a/keys/99; name=wxyzst; "},
		{name: "dependency", key: "zones", expected: "name=wxyzst; password=wxyzst; tier=Basic; zones=z1; "},
		{
			name: "enclosing block", key: "pool.spot",
			expected: "name=wxyzst; password=wxyzst; pool=1; pool.size=5000; pool.spot=true; ",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			g := newTestGenerator()
			if actual := g.Set(g.BuildMinimal(), test.key, g.ListValues(test.key)[0]).String(); actual != test.expected {
				t.Errorf("Set() = %s, expected %s", actual, test.expected)
			}
		})
	}
}

func TestDeriveViolations(t *testing.T) {
	tier := schema.Operand{Key: "tier"}
	isPremium := schema.Predicate{
		Operator:   schema.Satisfies,
		Subject:    tier,
		Constraint: &schema.Constraint{Kind: schema.OneOf, Values: []string{"Premium"}},
	}
	hasFewZones := schema.Predicate{
		Operator:   schema.Satisfies,
		Subject:    schema.Operand{Key: "zones", IsLength: true},
		Constraint: &schema.Constraint{Kind: schema.Range, Max: new(2.0)},
	}
	isSpot := schema.Predicate{Operator: schema.IsSet, Subject: schema.Operand{Key: "spot"}}
	isTierChanged := schema.Predicate{Operator: schema.IsChanged, Subject: tier}
	base := Config{"key_id": cty.StringVal("k")}
	tests := []struct {
		name                    string
		row                     schema.Row
		expected, expectedPrior string
	}{
		{name: "excluded value", row: schema.Row{Require: isPremium.Negate()}, expected: "key_id=k; tier=Premium; "},
		{name: "length", row: schema.Row{Require: hasFewZones}, expected: "key_id=k; tier=Basic; zones=wxyzst,z1,z2; "},
		{
			name: "block", row: schema.Row{Block: "pool", Require: isSpot.Negate()},
			expected: "key_id=k; pool=1; pool.size=5000; pool.spot=true; ",
		},
		{
			name: "change", row: schema.Row{When: &isPremium, Require: isTierChanged.Negate()},
			expected: "key_id=k; tier=Premium; ", expectedPrior: "key_id=k; tier=Basic; ",
		},
		{name: "contradiction", row: schema.Row{When: &isPremium, Require: isPremium}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			var actual Change
			for actual = range newTestGenerator().DeriveViolations(base, &test.row) {
				break
			}
			if actual.Config.String() != test.expected {
				t.Errorf("the configuration is %s, expected %s", actual.Config, test.expected)
			}
			if test.expectedPrior != "" && actual.Prior.String() != test.expectedPrior {
				t.Errorf("the prior configuration is %s, expected %s", actual.Prior, test.expectedPrior)
			}
		})
	}
}

package change_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/addr"
	"willapply/internal/change"
	"willapply/internal/config"
	"willapply/internal/engine"
	"willapply/internal/eval"
	"willapply/internal/plan"
	"willapply/internal/schema"
	"willapply/internal/source"
	"willapply/internal/state"
	"willapply/internal/testutil"
)

// testSchemas defines the resource type x_y, and no schema for any other type.
type testSchemas struct{}

func (testSchemas) Schema(_ addr.Provider, name schema.Name) (*schema.Resource, bool) {
	if name.Type != "x_y" {
		return nil, false
	}
	const optionalBlock = schema.Optional | schema.Block
	ruleFields := schema.Fields{{Name: "port", Flags: schema.Optional}}
	diskFields := schema.Fields{{Name: "kind", Flags: schema.Optional | schema.ForcesNew}}
	return &schema.Resource{Fields: schema.Fields{
		{Name: "disk", Flags: optionalBlock, Nesting: schema.List, Fields: diskFields},
		{Name: "id", Flags: schema.Computed},
		{Name: "ingress", Flags: optionalBlock, Nesting: schema.Set, Fields: ruleFields},
		{Name: "ip_version", Flags: schema.Optional | schema.ForcesNew},
		{Name: "label", Flags: schema.Optional},
		{Name: "location", Flags: schema.Optional | schema.Rewritten},
		{Name: "mode", Flags: schema.Optional | schema.ForcesNew},
		{Name: "name", Flags: schema.Optional | schema.ForcesNew},
		{Name: "password", Flags: schema.Optional | schema.WriteOnly},
		{Name: "rule", Flags: optionalBlock, Nesting: schema.List, Fields: ruleFields},
		{Name: "size", Flags: schema.Optional},
		{Name: "tags", Flags: schema.Optional, TypeJSON: `["map","string"]`},
		{Name: "vault", Flags: optionalBlock, Nesting: schema.List, Fields: diskFields},
		{Name: "version", Flags: schema.Optional | schema.Computed},
		{Name: "zones", Flags: schema.Optional, TypeJSON: `["list","string"]`},
	}}, true
}

// Behavior describes the fields mode, size, vault and version.
func (testSchemas) Behavior(addr.Provider, string) *schema.Behavior {
	return &schema.Behavior{
		Defaults: map[schema.Key]string{"mode": "fast", "size": "10"},
		Transitions: map[schema.Key][]schema.Transition{
			"mode": {
				{From: schema.Unset, To: "fast", Effect: schema.Suppressed},
				{From: "slow", To: "safe", Effect: schema.Updates},
			},
			"size": {{From: schema.AnyValue, To: schema.LowerNumber, Effect: schema.Replaces}},
			"vault": {
				{From: schema.AnyValue, To: schema.Unset, Effect: schema.Replaces},
				{From: schema.Unset, To: schema.AnyValue, Effect: schema.Updates},
			},
			"version": {{From: schema.AnyValue, To: schema.Unset, Effect: schema.Replaces}},
		},
	}
}

func parseTarget(address string) addr.Target {
	target, ok := addr.ParseTargetString(address)
	if !ok {
		panic("invalid test address " + address)
	}
	return target
}

// newObject returns an object of the provider x. members is the content of its JSON object of attributes.
func newObject(address, members string) *state.Object {
	return &state.Object{
		Target:     parseTarget(address),
		Provider:   state.ProviderConfig{Source: addr.ImpliedProvider("x")},
		Attributes: state.NewAttributes([]byte("{" + members + "}")),
	}
}

// childSource is the content of the module ./child.
const childSource = `resource "x_y" "a" {}`

// computeChanges returns the changes from objects to the root module rootSource. savedPlan may be nil.
func computeChanges(
	t *testing.T, rootSource string, objects []*state.Object, savedPlan *plan.Plan,
) (*change.Set, []*change.Change) {
	t.Helper()
	directory := testutil.WriteTempFiles(t, map[string]string{"main.tf": rootSource, "child/main.tf": childSource})
	loader := &config.Loader{Files: source.NewFiles(directory), Engine: engine.FindNewest(engine.Terraform)}
	tree, err := loader.Load()
	if err != nil {
		t.Fatal(err)
	}
	if len(tree.Module.Findings) > 0 {
		t.Fatalf("invalid test configuration: %v", tree.Module.Findings)
	}
	set := change.New(tree, objects, savedPlan)
	set.Behaviors = testSchemas{}
	options := eval.Options{Files: loader.Files, Engine: loader.Engine, Schemas: testSchemas{}, PriorState: set}
	return set, set.ListChanges(eval.New(tree, options))
}

var actionNames = []string{"no-op", "create", "read", "update", "replace", "delete", "forget"}

// formatChange returns the action of c, followed by its field and its flags.
func formatChange(c *change.Change) string {
	words := []string{actionNames[c.Action]}
	if c.Field != "" {
		words = append(words, string(c.Field))
	}
	if c.MayReplace {
		words = append(words, "(may replace)")
	}
	if c.CreateBeforeDestroy {
		words = append(words, "(create first)")
	}
	return strings.Join(words, " ")
}

func assertChanges(t *testing.T, changes []*change.Change, expected []string) {
	t.Helper()
	var actual []string
	for _, c := range changes {
		actual = append(actual, fmt.Sprintf("%s: %s", c.Target, formatChange(c)))
	}
	if !slices.Equal(actual, expected) {
		t.Errorf("changes = %q, expected %q", actual, expected)
	}
}

func TestInferActionFromArguments(t *testing.T) {
	tests := []struct{ name, body, recorded, expected string }{
		{name: "equal", body: `name = "a"`, recorded: `"name": "a"`, expected: "no-op"},
		{name: "updatable", body: `label = "b"`, recorded: `"label": "a"`, expected: "update label"},
		{name: "forces replacement", body: `name = "b"`, recorded: `"name": "a"`, expected: "replace name"},
		{
			name:     "replacement after an update",
			body:     "label = \"b\"\nname = \"b\"",
			recorded: `"label": "a", "name": "a"`,
			expected: "replace name",
		},
		{name: "null", body: `name = null`, recorded: `"name": "a"`, expected: "no-op"},
		{name: "absent from the state", body: `name = "a"`, expected: "no-op"},
		{name: "false and null", body: `label = false`, recorded: `"label": null`, expected: "no-op"},
		{name: "write-only", body: `password = "b"`, recorded: `"password": null`, expected: "no-op"},
		{name: "normalized", body: `location = "West Europe"`, recorded: `"location": "westeurope"`, expected: "no-op"},
		{name: "not normalized", body: `location = "east"`, recorded: `"location": "west"`, expected: "update location"},
		{name: "changed map value", body: `tags = { a = 2 }`, recorded: `"tags": {"a": "1"}`, expected: "update tags"},
		{name: "reordered list", body: `zones = ["b", "a"]`, recorded: `"zones": ["a", "b"]`, expected: "no-op"},
		{name: "changed element", body: `zones = ["c", "a"]`, recorded: `"zones": ["a", "b"]`, expected: "update zones"},
		{name: "shorter list", body: `zones = ["a"]`, recorded: `"zones": ["a", "b"]`, expected: "update zones"},
		{name: "nested argument", body: `rule { port = 2 }`, recorded: `"rule": [{"port": 1}]`, expected: "update rule.port"},
		{name: "added block", body: `rule { port = 2 }`, recorded: `"rule": []`, expected: "update rule"},
		{
			name:     "ignored argument",
			body:     "name = \"b\"\nlifecycle { ignore_changes = [name] }",
			recorded: `"name": "a"`,
			expected: "no-op",
		},
		{
			name:     "all arguments ignored",
			body:     "name = \"b\"\nlifecycle { ignore_changes = all }",
			recorded: `"name": "a"`,
			expected: "no-op",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			root := "resource \"x_y\" \"a\" {\n" + test.body + "\n}"
			_, changes := computeChanges(t, root, []*state.Object{newObject("x_y.a", test.recorded)}, nil)
			assertChanges(t, changes, []string{"x_y.a: " + test.expected})
		})
	}
}

func TestInferActions(t *testing.T) {
	tainted := newObject("x_y.a", "")
	tainted.Tainted = true
	deposed := newObject("x_y.a", "")
	deposed.Deposed = "00ff"
	retained := newObject("x_y.a", "")
	retained.SkipsDestroy = true
	const triggerSource = `resource "x_y" "a" { label = "new" }
		resource "x_y" "b" {
			lifecycle { replace_triggered_by = [%s] }
		}`
	triggerObjects := []*state.Object{newObject("x_y.a", `"label": "old"`), newObject("x_y.b", "")}

	tests := []struct {
		name, root string
		objects    []*state.Object
		expected   []string
	}{
		{
			name:     "added and removed blocks",
			root:     `resource "x_y" "a" {}`,
			objects:  []*state.Object{newObject("x_y.b", ""), newObject("data.x_y.c", "")},
			expected: []string{"x_y.a: create", "x_y.b: delete"},
		},
		{name: "tainted", root: childSource, objects: []*state.Object{tainted}, expected: []string{"x_y.a: replace"}},
		{
			name:     "deposed",
			root:     childSource,
			objects:  []*state.Object{newObject("x_y.a", ""), deposed},
			expected: []string{"x_y.a: no-op", "x_y.a: delete"},
		},
		{
			name:     "type without a schema",
			root:     `resource "x_z" "a" { name = "new" }`,
			objects:  []*state.Object{newObject("x_z.a", `"name": "old"`)},
			expected: []string{"x_z.a: update name (may replace)"},
		},
		{
			name: "reference to a new object",
			root: `resource "x_y" "a" {}
				resource "x_y" "b" { name = x_y.a.id }
				data "x_y" "c" { name = x_y.a.id }`,
			objects:  []*state.Object{newObject("x_y.b", `"name": "old"`)},
			expected: []string{"x_y.a: create", "x_y.b: replace name", "data.x_y.c: read"},
		},
		{
			name: "reference to an unchanged object",
			root: `resource "x_y" "a" {}
				resource "x_y" "b" { name = x_y.a.id }`,
			objects:  []*state.Object{newObject("x_y.a", `"id": "1"`), newObject("x_y.b", `"name": "1"`)},
			expected: []string{"x_y.a: no-op", "x_y.b: no-op"},
		},
		{
			name:     "trigger on an updated resource",
			root:     fmt.Sprintf(triggerSource, "x_y.a"),
			objects:  triggerObjects,
			expected: []string{"x_y.a: update label", "x_y.b: replace"},
		},
		{
			name:     "trigger on the updated attribute",
			root:     fmt.Sprintf(triggerSource, "x_y.a.label"),
			objects:  triggerObjects,
			expected: []string{"x_y.a: update label", "x_y.b: replace"},
		},
		{
			name:     "trigger on another attribute",
			root:     fmt.Sprintf(triggerSource, "x_y.a.id"),
			objects:  triggerObjects,
			expected: []string{"x_y.a: update label", "x_y.b: no-op"},
		},
		{
			name:     "import",
			root:     childSource + "\nimport {\nto = x_y.a\nid = \"1\"\n}",
			expected: []string{"x_y.a: no-op"},
		},
		{
			name:     "reduced count",
			root:     `resource "x_y" "a" { count = 1 }`,
			objects:  []*state.Object{newObject("x_y.a[0]", ""), newObject("x_y.a[1]", "")},
			expected: []string{"x_y.a[0]: no-op", "x_y.a[1]: delete"},
		},
		{
			name: "unknown count",
			root: `variable "size" {}
				resource "x_y" "a" { count = var.size }`,
			objects:  []*state.Object{newObject("x_y.a[1]", "")},
			expected: []string{"x_y.a[*]: no-op", "x_y.a[1]: no-op"},
		},
		{
			name: "reference to an instance that may not exist",
			root: `variable "size" {}
				resource "x_y" "a" { count = var.size }
				resource "x_y" "b" { name = try(x_y.a[0].id, "none") }
				resource "x_y" "c" { name = join("", x_y.a[*].id) }`,
			objects:  []*state.Object{newObject("x_y.b", `"name": "none"`), newObject("x_y.c", `"name": ""`)},
			expected: []string{"x_y.a[*]: create", "x_y.b: no-op", "x_y.c: no-op"},
		},
		{
			name:     "module that is not downloaded",
			root:     `module "m" { source = "a/b/c" }`,
			objects:  []*state.Object{newObject("module.m.x_y.a", ""), newObject("module.n.x_y.a", "")},
			expected: []string{"module.m.x_y.a: no-op", "module.n.x_y.a: delete"},
		},
		{
			name:     "resource without destroy",
			root:     "resource \"x_y\" \"a\" {\ncount = 1\nname = \"b\"\nlifecycle { destroy = false }\n}",
			objects:  []*state.Object{newObject("x_y.a[0]", `"name": "a"`), newObject("x_y.a[1]", "")},
			expected: []string{"x_y.a[0]: create name", "x_y.a[1]: forget"},
		},
		{name: "state without destroy", objects: []*state.Object{retained}, expected: []string{"x_y.a: forget"}},
		{
			name:     "removed block that overrides the state",
			root:     "removed {\nfrom = x_y.a\nlifecycle { destroy = true }\n}",
			objects:  []*state.Object{retained},
			expected: []string{"x_y.a: delete"},
		},
		{
			name:     "removed block without destroy",
			root:     "removed {\nfrom = module.m\nlifecycle { destroy = false }\n}",
			objects:  []*state.Object{newObject("module.m[0].x_y.a", ""), newObject("module.m2.x_y.a", "")},
			expected: []string{"module.m[0].x_y.a: forget", "module.m2.x_y.a: delete"},
		},
		{
			name:     "removed block with destroy",
			root:     "removed {\nfrom = x_y.a\nlifecycle { destroy = true }\n}",
			objects:  []*state.Object{newObject("x_y.a", "")},
			expected: []string{"x_y.a: delete"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, changes := computeChanges(t, test.root, test.objects, nil)
			assertChanges(t, changes, test.expected)
		})
	}
}

func TestMoves(t *testing.T) {
	type move struct{ from, to string }
	tests := []struct {
		name, root          string
		moves               []move
		addresses, expected []string
	}{
		{name: "resource", moves: []move{{"x_y.a", "x_y.b"}}, addresses: []string{"x_y.a"}, expected: []string{"x_y.b"}},
		{
			name:      "all instances keep their keys",
			moves:     []move{{"x_y.a", "module.m.x_y.b"}},
			addresses: []string{`x_y.a["k"]`, "module.n.x_y.a"},
			expected:  []string{`module.m.x_y.b["k"]`, "module.n.x_y.a"},
		},
		{
			name:      "one instance",
			moves:     []move{{"x_y.a[0]", `x_y.a["k"]`}},
			addresses: []string{"x_y.a[0]", "x_y.a[1]"},
			expected:  []string{`x_y.a["k"]`, "x_y.a[1]"},
		},
		{
			name:      "module call",
			moves:     []move{{"module.m", "module.n.module.o"}},
			addresses: []string{"module.m[1].module.p.x_y.a", "x_y.a"},
			expected:  []string{"module.n.module.o[1].module.p.x_y.a", "x_y.a"},
		},
		{
			name:      "one module instance",
			moves:     []move{{"module.m[0]", "module.n"}},
			addresses: []string{"module.m[0].x_y.a", "module.m[1].x_y.a"},
			expected:  []string{"module.n.x_y.a", "module.m[1].x_y.a"},
		},
		{
			name:      "chain",
			moves:     []move{{"x_y.b", "x_y.c"}, {"x_y.a", "x_y.b"}},
			addresses: []string{"x_y.a"},
			expected:  []string{"x_y.c"},
		},
		{
			name:      "cycle of moves",
			moves:     []move{{"x_y.a", "x_y.b"}, {"x_y.b", "x_y.a"}},
			addresses: []string{"x_y.a"},
			expected:  []string{"x_y.a"},
		},
		{
			name:      "occupied destination",
			moves:     []move{{"x_y.a", "x_y.b"}},
			addresses: []string{"x_y.a", "x_y.b"},
			expected:  []string{"x_y.a", "x_y.b"},
		},
		{
			name:      "added count",
			root:      `resource "x_y" "a" { count = 1 }`,
			addresses: []string{"x_y.a"},
			expected:  []string{"x_y.a[0]"},
		},
		{
			name:      "removed count in a child module",
			root:      `module "m" { source = "./child" }`,
			addresses: []string{"module.m.x_y.a[0]", "module.m.x_y.a[1]"},
			expected:  []string{"module.m.x_y.a", "module.m.x_y.a[1]"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			root := test.root
			for _, moved := range test.moves {
				root += fmt.Sprintf("\nmoved {\nfrom = %s\nto = %s\n}", moved.from, moved.to)
			}
			var objects []*state.Object
			for _, address := range test.addresses {
				objects = append(objects, newObject(address, ""))
			}

			_, changes := computeChanges(t, root, objects, nil)
			var actual []string
			for _, c := range changes {
				actual = append(actual, c.Object.String())
			}
			if !slices.Equal(actual, test.expected) {
				t.Errorf("addresses = %q, expected %q", actual, test.expected)
			}
			if objects[0].String() != test.addresses[0] {
				t.Errorf("New modified the address of its argument to %s", objects[0])
			}
		})
	}
}

func TestPlanOverridesInference(t *testing.T) {
	tests := []struct {
		actions        string
		replacing      []schema.Key
		expected       string
		expectedAction eval.PlannedAction
	}{
		{actions: "no-op", expected: "no-op", expectedAction: eval.Unchanged},
		{actions: "update", expected: "update", expectedAction: eval.Updated},
		{actions: "delete,create", replacing: []schema.Key{"name"}, expected: "replace name", expectedAction: eval.Created},
		{actions: "create,delete", expected: "replace (create first)", expectedAction: eval.Created},
		{actions: "forget,create", expected: "create", expectedAction: eval.Created},
	}
	for _, test := range tests {
		t.Run(test.actions, func(t *testing.T) {
			savedPlan := &plan.Plan{
				Changes: []plan.Change{{Target: parseTarget("x_y.a"), Actions: test.actions, ReplacePaths: test.replacing}},
				Prior:   []*state.Object{newObject("x_y.a", `"id": "refreshed"`)},
			}
			objects := []*state.Object{newObject("x_y.a", `"id": "stale", "name": "old"`), newObject("x_y.untargeted", "")}

			set, changes := computeChanges(t, `resource "x_y" "a" { name = "new" }`, objects, savedPlan)
			assertChanges(t, changes, []string{"x_y.a: " + test.expected, "x_y.untargeted: no-op"})
			instance := changes[0].Instance
			if actual := set.PlannedAction(instance); actual != test.expectedAction || !changes[0].IsCertain() {
				t.Errorf("PlannedAction() = %v, IsCertain() = %v; expected %v, true",
					actual, changes[0].IsCertain(), test.expectedAction)
			}
			id, isKnown := set.LookupAttribute(instance, "id", cty.String)
			if isKnown != (test.expectedAction != eval.Created) {
				t.Fatalf("LookupAttribute(id) = %#v, %v for the action %s", id, isKnown, test.actions)
			}
			if unmarked, _ := id.Unmark(); isKnown && unmarked.AsString() != "refreshed" {
				t.Errorf("id = %#v, expected the refreshed value", id)
			}
		})
	}
}

func TestFindIdentityDifference(t *testing.T) {
	tests := []struct{ name, root, recorded, expected string }{
		{name: "same identity", root: `resource "x_y" "a" { label = "new" }`, recorded: `"label": "old"`},
		{
			name:     "different identifying argument",
			root:     `resource "x_y" "a" { name = "new" }`,
			recorded: `"name": "old"`,
			expected: "name differs from the state",
		},
		{
			name:     "unknown identifying argument",
			root:     "resource \"x_y\" \"a\" { name = var.name }\nvariable \"name\" {}",
			recorded: `"name": "old"`,
			expected: "name is unknown",
		},
		{
			name:     "different provider alias",
			root:     "resource \"x_y\" \"a\" { provider = x.other }\nprovider \"x\" { alias = \"other\" }",
			expected: "the provider configuration differs from the configuration recorded in the state",
		},
		{
			name:     "different provider default",
			root:     "resource \"x_y\" \"a\" {}\nprovider \"x\" { region = \"east\" }",
			recorded: `"region": "west"`,
			expected: "the provider's region differs from the region in the state",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, changes := computeChanges(t, test.root, nil, nil)
			actual := change.FindIdentityDifference(changes[0].Instance, newObject("x_y.old", test.recorded))
			if actual != test.expected {
				t.Errorf("FindIdentityDifference() = %q, expected %q", actual, test.expected)
			}
		})
	}
}

func TestAreEquivalentStrings(t *testing.T) {
	tests := []struct {
		name, configured, recorded string
		expected                   bool
	}{
		{name: "different", configured: "a", recorded: "b"},
		{name: "empty configured value", recorded: "b", expected: true},
		{name: "case", configured: "Main", recorded: "main", expected: true},
		{name: "name and URL", configured: "main", recorded: "projects/p/networks/main", expected: true},
		{name: "URL and name", configured: "projects/p/networks/main", recorded: "main", expected: true},
		{name: "suffix within a segment", configured: "main", recorded: "networks/domain"},
		{name: "version prefix", configured: "1.30", recorded: "1.30.2-gke.1", expected: true},
		{name: "prefix within a version number", configured: "1.3", recorded: "1.30"},
		{name: "JSON formatting", configured: `{"a": 1, "b": 2}`, recorded: `{"b":2,"a":1}`, expected: true},
		{name: "different JSON", configured: `{"a": 1}`, recorded: `{"a": 2}`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual := change.AreEquivalentStrings(test.configured, test.recorded); actual != test.expected {
				t.Errorf("AreEquivalentStrings(%q, %q) = %v", test.configured, test.recorded, actual)
			}
		})
	}
}

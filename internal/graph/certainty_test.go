package graph_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"willapply/internal/addr"
	"willapply/internal/change"
	"willapply/internal/engine"
	"willapply/internal/eval"
	"willapply/internal/graph"
	"willapply/internal/plan"
	"willapply/internal/state"
)

// plannedObject is an object in the prior state with its planned actions.
type plannedObject struct {
	address, actions    string
	deposedKey          string
	dependencies        []string
	createBeforeDestroy bool
}

// detectCycles runs DetectCycles on the changes of objects in the root module rootSource.
func detectCycles(
	t *testing.T, rootSource string, objects []plannedObject, dialect graph.Dialect,
) (graph.CycleCertainty, graph.Cycle) {
	t.Helper()
	tree, files := loadTree(t, rootSource, "")
	savedPlan := &plan.Plan{}
	var priorState []*state.Object
	for _, object := range objects {
		target, _ := addr.ParseTargetString(object.address)
		providerName, _, _ := strings.Cut(target.Resource.Type, "_")
		priorState = append(priorState, &state.Object{
			Target:              target,
			Deposed:             object.deposedKey,
			Provider:            state.ProviderConfig{Source: addr.ImpliedProvider(providerName)},
			Dependencies:        object.dependencies,
			CreateBeforeDestroy: object.createBeforeDestroy,
			Attributes:          state.NewAttributes(nil),
		})
		planned := plan.Change{Target: target, Deposed: object.deposedKey, Actions: object.actions}
		savedPlan.Changes = append(savedPlan.Changes, planned)
	}
	changes := change.New(tree, priorState, savedPlan)
	options := eval.Options{Files: files, Engine: engine.FindNewest(engine.Terraform), PriorState: changes}
	evaluator := eval.New(tree, options)
	return graph.NewBlockGraph(tree).DetectCycles(changes.ListChanges(evaluator), dialect)
}

// clusterSource configures the provider app from a resource of the provider infra.
const clusterSource = `
	resource "infra_cluster" "main" {}
	provider "app" { host = infra_cluster.main.host }`

func newCluster(actions string) plannedObject {
	return plannedObject{address: "infra_cluster.main", actions: actions}
}

// newDependent returns an object that depends on infra_cluster.main and on dependencies.
func newDependent(address, actions string, dependencies ...string) plannedObject {
	return plannedObject{address: address, actions: actions, dependencies: append(dependencies, "infra_cluster.main")}
}

// newDeletes returns count deleted objects that depend on dependency. addressFormat formats the index of each.
func newDeletes(addressFormat string, count int, dependency string) []plannedObject {
	objects := make([]plannedObject, count)
	for i := range objects {
		objects[i] = newDependent(fmt.Sprintf(addressFormat, i), "delete", dependency)
	}
	return objects
}

func TestDetectCyclesCertainty(t *testing.T) {
	terraform013 := graph.NewDialect(newEngine(engine.Terraform, "0.13.7"))
	terraform15 := graph.NewDialect(newEngine(engine.Terraform, "1.5.7"))
	terraform115 := graph.NewDialect(newEngine(engine.Terraform, "1.15.5"))
	openTofu := graph.NewDialect(newEngine(engine.OpenTofu, "1.11.5"))
	retainCrossProviderEdges := func(dialect graph.Dialect) graph.Dialect {
		dialect.DropsCrossProviderEdges = false
		return dialect
	}
	updateAndDelete := []plannedObject{newCluster("update"), newDependent("app_object.a", "delete")}
	replaceAndDelete := []plannedObject{newCluster("delete,create"), newDependent("app_object.a", "delete")}
	updateAndForget := []plannedObject{newCluster("update"), newDependent("app_object.a", "forget")}
	poolDelete := []plannedObject{newCluster("update"), newDependent("infra_pool.main", "delete")}
	poolAndObjectDelete := slices.Concat(poolDelete, newDeletes("app_object.o%d", 1, "infra_pool.main"))

	tests := []struct {
		name     string
		objects  []plannedObject
		dialect  graph.Dialect
		expected graph.CycleCertainty
	}{
		{name: "no destroy", objects: []plannedObject{newCluster("update")}, dialect: terraform115, expected: graph.Never},
		{name: "destroy with the same provider", objects: poolDelete, dialect: terraform115, expected: graph.Never},
		{
			name:     "unchanged provider dependency",
			objects:  []plannedObject{newCluster("no-op"), newDependent("app_object.a", "delete")},
			dialect:  terraform013,
			expected: graph.Never,
		},
		{name: "dropped cross-provider edge", objects: replaceAndDelete, dialect: terraform115, expected: graph.Never},
		{
			name:     "retained cross-provider edge",
			objects:  updateAndDelete,
			dialect:  retainCrossProviderEdges(terraform115),
			expected: graph.Always,
		},
		{name: "update in Terraform 0.13", objects: updateAndDelete, dialect: terraform013, expected: graph.Never},
		{name: "replacement in Terraform 0.13", objects: replaceAndDelete, dialect: terraform013, expected: graph.Always},
		{name: "order-dependent in 1.5", objects: poolAndObjectDelete, dialect: terraform15, expected: graph.Sometimes},
		{name: "order-dependent in 1.15", objects: poolAndObjectDelete, dialect: terraform115, expected: graph.Sometimes},
		{name: "order-dependent in OpenTofu", objects: poolAndObjectDelete, dialect: openTofu, expected: graph.Sometimes},
		{
			name:     "sampled orders with a cycle",
			objects:  slices.Concat(poolDelete, newDeletes("app_object.o%d", 8, "infra_pool.main")),
			dialect:  terraform115,
			expected: graph.Sometimes,
		},
		{
			name:     "enumerated orders without a cycle",
			objects:  slices.Concat(replaceAndDelete, newDeletes("app_object.o%d", 3, "app_object.a")),
			dialect:  terraform115,
			expected: graph.Never,
		},
		{
			name:     "sampled orders without a cycle",
			objects:  slices.Concat(replaceAndDelete, newDeletes("app_object.o%d", 7, "app_object.a")),
			dialect:  terraform115,
			expected: graph.Unproven,
		},
		{
			name:     "deduplicated instances without a cycle",
			objects:  slices.Concat(replaceAndDelete, newDeletes("app_object.b[%d]", 3, "app_object.a")),
			dialect:  terraform115,
			expected: graph.Unproven,
		},
		{
			name:     "deduplicated module instances without a cycle",
			objects:  slices.Concat(replaceAndDelete, newDeletes("module.m[%d].app_object.b", 3, "app_object.a")),
			dialect:  terraform115,
			expected: graph.Unproven,
		},
		{
			name:     "forget with a destroy node",
			objects:  updateAndForget,
			dialect:  retainCrossProviderEdges(terraform115),
			expected: graph.Always,
		},
		{
			name:     "forget without a destroy node",
			objects:  updateAndForget,
			dialect:  retainCrossProviderEdges(openTofu),
			expected: graph.Never,
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual, cycle := detectCycles(t, clusterSource, test.objects, test.dialect)
			if actual != test.expected {
				t.Errorf("certainty = %d, expected %d; cycle: %q", actual, test.expected, formatEdges(cycle))
			}
			if hasEdges := len(cycle.Edges) > 0; hasEdges != (test.expected != graph.Never) {
				t.Errorf("cycle = %q with certainty %d", formatEdges(cycle), test.expected)
			}
		})
	}
}

func TestDetectCyclesEdges(t *testing.T) {
	tests := []struct {
		name, root             string
		objects                []plannedObject
		expected               []string
		hasCreateBeforeDestroy bool
	}{
		{
			name: "through a provider configuration",
			root: clusterSource,
			objects: []plannedObject{
				newCluster("update"),
				newDependent("infra_pool.main", "delete"),
				newDependent("app_object.a", "delete", "infra_pool.main"),
			},
			expected: []string{
				"provider.app -> infra_cluster.main (update): host references infra_cluster.main",
				"infra_cluster.main (update) -> infra_pool.main (destroy): " +
					"infra_pool.main depends on infra_cluster.main and must be destroyed first (recorded in state)",
				"infra_pool.main (destroy) -> app_object.a (destroy): " +
					"app_object.a depends on infra_pool.main and must be destroyed first (recorded in state)",
				"app_object.a (destroy) -> provider.app: provider.app must be configured before app_object.a can be destroyed",
			},
		},
		{
			name: "create_before_destroy replacement whose dependency is destroyed first",
			root: `resource "x_y" "a" { name = x_y.b.id }
				resource "x_y" "b" {}`,
			objects: []plannedObject{
				{address: "x_y.a", actions: "create,delete"},
				{address: "x_y.b", actions: "delete,create"},
			},
			expected: []string{
				"x_y.a (destroy) -> x_y.a (create): create_before_destroy keeps the old object until its replacement exists",
				"x_y.a (create) -> x_y.b (destroy): x_y.a depends on x_y.b, which must be destroyed first (recorded in state)",
				"x_y.b (destroy) -> x_y.a (destroy): x_y.a depends on x_y.b and must be destroyed first (recorded in state)",
			},
			hasCreateBeforeDestroy: true,
		},
		{
			name: "create_before_destroy recorded for a removed block",
			root: `resource "x_y" "b" {}`,
			objects: []plannedObject{
				{address: "x_y.a", actions: "delete", dependencies: []string{"x_y.b"}, createBeforeDestroy: true},
				{address: "x_y.b", actions: "delete,create"},
			},
			expected: []string{
				"x_y.b (destroy) -> x_y.a (destroy): x_y.a depends on x_y.b and must be destroyed first (recorded in state)",
				"x_y.a (destroy) -> x_y.b (create): " +
					"create_before_destroy keeps x_y.a until the change to x_y.b is applied (recorded in state)",
				"x_y.b (create) -> x_y.b (destroy): the old object is destroyed before its replacement is created",
			},
			hasCreateBeforeDestroy: true,
		},
		{
			name: "deposed object with the dependencies of the current object",
			root: `resource "x_y" "b" {}
				resource "x_y" "a" { name = x_y.b.id }`,
			objects: []plannedObject{
				{address: "x_y.a", actions: "no-op"},
				{address: "x_y.a", actions: "delete", deposedKey: "00ff"},
				{address: "x_y.b", actions: "delete,create"},
			},
			expected: []string{
				"x_y.b (destroy) -> x_y.a (destroy deposed 00ff): " +
					"x_y.a depends on x_y.b and must be destroyed first (recorded in state)",
				"x_y.a (destroy deposed 00ff) -> x_y.b (create): " +
					"create_before_destroy keeps x_y.a until the change to x_y.b is applied (recorded in state)",
				"x_y.b (create) -> x_y.b (destroy): the old object is destroyed before its replacement is created",
			},
			hasCreateBeforeDestroy: true,
		},
		{
			name: "create_before_destroy on both replacements",
			root: `resource "x_y" "a" { name = x_y.b.id }
				resource "x_y" "b" {}`,
			objects: []plannedObject{
				{address: "x_y.a", actions: "create,delete"},
				{address: "x_y.b", actions: "create,delete"},
			},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, cycle := detectCycles(t, test.root, test.objects, graph.NewDialect(newEngine(engine.Terraform, "1.15.5")))
			assertLines(t, formatEdges(cycle), test.expected)
			if cycle.HasCreateBeforeDestroy != test.hasCreateBeforeDestroy {
				t.Errorf("HasCreateBeforeDestroy = %v, expected %v", cycle.HasCreateBeforeDestroy, test.hasCreateBeforeDestroy)
			}
		})
	}
}

func TestInOtherModuleInstances(t *testing.T) {
	tests := []struct {
		name, first, second string
		expected            bool
	}{
		{name: "same instance", first: "module.m[0].x_y.a", second: "module.m[0].x_y.b"},
		{name: "different keys", first: "module.m[0].x_y.a", second: "module.m[1].x_y.b", expected: true},
		{name: "different calls", first: "module.m[0].x_y.a", second: "module.n[1].x_y.a"},
		{name: "root module and child", first: "x_y.a", second: "module.m[1].x_y.a"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			first, _ := addr.ParseTargetString(test.first)
			second, _ := addr.ParseTargetString(test.second)
			actual := graph.AreInDifferentModuleInstances(&change.Change{Target: first}, &change.Change{Target: second})
			if actual != test.expected {
				t.Errorf("InOtherModuleInstances(%s, %s) = %v, expected %v", first, second, actual, test.expected)
			}
		})
	}
}

package graph_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/addr"
	"willapply/internal/graph"
	"willapply/internal/state"
)

func TestFindCycles(t *testing.T) {
	tests := []struct {
		name, root, child string
		expected          []string
	}{
		{
			name: "acyclic references",
			root: `resource "x_y" "a" { name = x_y.b.id }
				resource "x_y" "b" {}`,
		},
		{name: "reference to the enclosing block", root: `resource "x_y" "a" { name = x_y.a.id }`},
		{
			name: "references in an argument and a nested block",
			root: `resource "x_y" "a" { name = x_y.b.id }
				resource "x_y" "b" {
					metadata { label = false ? x_y.a.id : "" }
				}`,
			expected: []string{"x_y.a -> x_y.b: name references x_y.b", "x_y.b -> x_y.a: metadata.label references x_y.a"},
		},
		{
			name: "dynamic block and count",
			root: `resource "x_y" "a" {
					dynamic "rule" {
						for_each = [1]
						content { peer = x_y.b[0].id }
					}
				}
				resource "x_y" "b" { count = length(x_y.a.id) }`,
			expected: []string{
				"x_y.a -> x_y.b: rule.peer references x_y.b",
				"x_y.b -> x_y.a: count or for_each references x_y.a",
			},
		},
		{
			name:     "local value that references itself",
			root:     `locals { a = local.a }`,
			expected: []string{"local.a -> local.a: local.a references local.a"},
		},
		{
			name: "long chain of local values",
			root: `resource "x_y" "a" { name = local.l1 }
				locals {
					l1 = local.l2
					l2 = local.l3
					l3 = local.l4
					l4 = local.l5
					l5 = x_y.a.id
				}`,
			expected: []string{
				"x_y.a -> x_y.a: name references x_y.a, through local.l1, local.l2, 2 more steps and local.l5",
			},
		},
		{
			name: "provider configured from its own resource",
			root: `provider "x" { host = x_y.a.host }
				resource "x_y" "a" {}`,
			expected: []string{
				"x_y.a -> provider.x: x_y.a is managed by provider.x",
				"provider.x -> x_y.a: host references x_y.a",
			},
		},
		{
			name: "module output that does not depend on the input",
			root: `resource "x_y" "a" { name = module.m.constant }
				module "m" {
					source = "./child"
					input  = x_y.a.id
				}`,
			child: `variable "input" {}
				output "constant" { value = 1 }
				output "echo" { value = var.input }`,
		},
		{
			name: "depends_on of a module call",
			root: `resource "x_y" "a" { name = module.m.id }
				module "m" {
					source     = "./child"
					depends_on = [x_y.a]
				}`,
			child: `output "id" { value = 1 }`,
			expected: []string{
				"x_y.a -> x_y.a: name references x_y.a, through module.m.output.id and module.m, " +
					"because of a depends_on argument",
			},
		},
		{
			name: "depends_on that names a module",
			root: `resource "x_y" "a" { depends_on = [module.m] }
				module "m" {
					source = "./child"
					input  = x_y.a.id
				}`,
			child: `variable "input" {}`,
			expected: []string{
				"x_y.a -> x_y.a: depends_on references x_y.a, through the completion of module.m and module.m.var.input",
			},
		},
		{
			name: "shortest of two overlapping cycles",
			root: `resource "x_y" "a" { names = [x_y.b.id, x_y.c.id] }
				resource "x_y" "b" { name = x_y.c.id }
				resource "x_y" "c" { name = x_y.a.id }`,
			expected: []string{"x_y.a -> x_y.c: names references x_y.c", "x_y.c -> x_y.a: name references x_y.a"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			tree, _ := loadTree(t, test.root, test.child)
			var actual []string
			for _, cycle := range graph.NewBlockGraph(tree).FindCycles() {
				actual = append(actual, formatEdges(cycle)...)
			}
			assertLines(t, actual, test.expected)
		})
	}
}

func TestFindCyclesLocatesEdges(t *testing.T) {
	tree, _ := loadTree(t, `resource "x_y" "a" {
			name = local.name
		}
		locals { name = x_y.b.id }
		resource "x_y" "b" {
			depends_on = [x_y.a]
		}`, "")
	cycle := graph.NewBlockGraph(tree).FindCycles()[0]

	actual := []int{cycle.Edges[0].Range.Start.Line, cycle.Edges[1].Range.Start.Line}
	if expected := []int{6, 2}; !slices.Equal(actual, expected) {
		t.Errorf("edge lines = %v, expected %v", actual, expected)
	}
	if cycle.DependsOnIndex != 0 {
		t.Errorf("DependsOnIndex = %d, expected 0", cycle.DependsOnIndex)
	}
}

const dependencySource = `
	resource "infra_network" "main" {}
	resource "infra_cluster" "main" {
		network = infra_network.main.id
		lifecycle { create_before_destroy = true }
	}
	provider "app" { host = infra_cluster.main.host }
	provider "app" { alias = "other" }
	resource "app_object" "inherited" {}
	resource "app_object" "aliased" { provider = app.other }
	module "m" {
		source     = "./child"
		depends_on = [infra_network.main]
	}`

func TestListDependencies(t *testing.T) {
	tree, _ := loadTree(t, dependencySource, `resource "infra_disk" "main" {}`)
	tests := []struct {
		name, address string
		expected      []string
	}{
		{name: "no dependencies", address: "infra_network.main"},
		{name: "undeclared block", address: "infra_network.missing"},
		{name: "direct reference", address: "infra_cluster.main", expected: []string{"infra_network.main"}},
		{
			name:     "through a provider",
			address:  "app_object.inherited",
			expected: []string{"infra_cluster.main", "infra_network.main"},
		},
		{name: "aliased provider", address: "app_object.aliased"},
		{name: "through a module call", address: "module.m.infra_disk.main", expected: []string{"infra_network.main"}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			assertLines(t, graph.NewBlockGraph(tree).ListDependencies(test.address), test.expected)
		})
	}
}

func TestCreateBeforeDestroyPropagatesOnlyToDependencies(t *testing.T) {
	tree, _ := loadTree(t, dependencySource, "")
	actual := slices.Sorted(maps.Keys(graph.NewBlockGraph(tree).FindCreateBeforeDestroyBlocks()))
	assertLines(t, actual, []string{"infra_cluster.main", "infra_network.main"})
}

func TestFindProviderConfig(t *testing.T) {
	tree, _ := loadTree(t, dependencySource, "")
	tests := []struct {
		name, address, recordedAlias string
		recordedCalls                []addr.Call
		expected                     string
		isFound                      bool
	}{
		{name: "block overrides the state", address: "app_object.aliased", expected: "app.other", isFound: true},
		{name: "recorded default", address: "app_object.removed", expected: "app", isFound: true},
		{name: "recorded alias", address: "app_object.removed", recordedAlias: "other", expected: "app.other", isFound: true},
		{name: "removed alias", address: "app_object.removed", recordedAlias: "removed", expected: "app"},
		{name: "removed module", address: "app_object.removed", recordedCalls: []addr.Call{{Name: "old"}}, expected: "app"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			target, _ := addr.ParseTargetString(test.address)
			recorded := state.ProviderConfig{
				Calls:  test.recordedCalls,
				Source: addr.ImpliedProvider("app"),
				Alias:  test.recordedAlias,
			}
			actual, isFound := graph.FindProviderConfig(tree, &state.Object{Target: target, Provider: recorded})
			if actual.String() != test.expected || isFound != test.isFound {
				t.Errorf("FindProviderConfig() = %s, %v; expected %s, %v", actual, isFound, test.expected, test.isFound)
			}
		})
	}
}

func TestFindCyclicReferences(t *testing.T) {
	tree, _ := loadTree(t, `resource "x_y" "a" { name = x_y.b.id }
		resource "x_y" "b" { name = x_y.a.id }
		resource "x_y" "c" { name = x_y.a.id }`, "")
	tests := []struct {
		name       string
		addedLines []int
		expected   []string
	}{
		{name: "reference that completes a cycle", addedLines: []int{2}, expected: []string{"x_y.b -> x_y.a"}},
		{name: "reference outside the cycle", addedLines: []int{3}},
		{name: "cycle that needs two added references", addedLines: []int{1, 2}},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			isAdded := func(reference hcl.Range) bool { return slices.Contains(test.addedLines, reference.Start.Line) }
			var actual []string
			for _, reference := range graph.NewBlockGraph(tree).FindCyclicReferences(isAdded) {
				actual = append(actual, fmt.Sprintf("%s -> %s", reference.From, reference.To))
			}
			assertLines(t, actual, test.expected)
		})
	}
}

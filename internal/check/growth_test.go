package check_test

import (
	"fmt"
	"strings"
	"testing"

	"willapply/internal/testutil"
)

const (
	mapVariable = `variable "a" {
  type = map(object({ name = string, size = number, tags = optional(map(string), {}) }))
}
`
	topicsByKey = `resource "google_pubsub_topic" "a" {
  for_each = var.a
  name     = var.a[each.key].name
  labels   = merge(each.value.tags, { size = lookup(var.a, each.key).size })
}`
	topicModule = `variable "name" { default = "app" }
resource "google_pubsub_topic" "a" { name = var.name }
`
)

// buildMapRoot returns a root module with content, whose variable a is a map with entryCount objects.
func buildMapRoot(content string, entryCount int) fileMap {
	entries := formatLines(`app%[1]d = { name = "app%[1]d", size = %[2]d, tags = { team = "t%[2]d" } }`, entryCount)
	return addFile(buildTfvars("{\n"+entries+"}"), "main.tf", mapVariable+content)
}

// growthCases are root modules that each grow in one dimension.
var growthCases = []struct {
	name        string
	typicalSize int
	buildFiles  func(size int) fileMap
}{
	{name: "instances", typicalSize: 1000, buildFiles: func(size int) fileMap {
		return buildMain(fmt.Sprintf(`resource "google_pubsub_topic" "a" {
  count = %d
  name  = "app${count.index}"
}
resource "google_pubsub_subscription" "a" {
  count = length(google_pubsub_topic.a)
  name  = google_pubsub_topic.a[count.index].name
  topic = element(google_pubsub_topic.a[*].id, count.index)
}`, size))
	}},
	{name: "blocks", typicalSize: 1000, buildFiles: func(size int) fileMap {
		const block = `resource "google_pubsub_topic" "a%[1]d" {
  name   = "app%[1]d"
  labels = { next = google_pubsub_topic.a%[2]d.name }
}`
		return buildMain(`resource "google_pubsub_topic" "a0" { name = "app" }`, formatLines(block, size))
	}},
	{name: "module calls", typicalSize: 500, buildFiles: func(size int) fileMap {
		calls := formatLines("module \"m%[1]d\" {\nsource = \"./m\"\nname = \"app%[1]d\"\n}", size)
		return fileMap{"main.tf": calls, "m/main.tf": topicModule}
	}},
	{name: "module instances", typicalSize: 500, buildFiles: func(size int) fileMap {
		call := fmt.Sprintf("module \"m\" {\nsource = \"./m\"\ncount = %d\nname = \"app${count.index}\"\n}", size)
		return fileMap{"main.tf": call, "m/main.tf": topicModule}
	}},
	{name: "module depth", typicalSize: 19, buildFiles: func(size int) fileMap {
		const call = "module \"m\" {\nsource = @\nname = \"${var.name}x\"\n}\noutput \"a\" { value = module.m.a }"
		return buildModuleChain(topicModule+call, topicModule+`output "a" { value = var.name }`, size)
	}},
	{name: "locals", typicalSize: 1000, buildFiles: func(size int) fileMap {
		return buildLocalChain("1", "@ + 1", size)
	}},
	{name: "variables", typicalSize: 1000, buildFiles: func(size int) fileMap {
		return fileMap{
			"main.tf":          formatLines("variable \"a%[1]d\" {\ntype = string\n}", size),
			"terraform.tfvars": formatLines(`a%[1]d = "text%[2]d"`, size),
		}
	}},
	{name: "map", typicalSize: 1000, buildFiles: func(size int) fileMap {
		return buildMapRoot(topicsByKey, size)
	}},
	{name: "map in for expressions", typicalSize: 1000, buildFiles: func(size int) fileMap {
		return buildMapRoot(`locals {
  names = distinct(flatten([for key, app in var.a : [app.name, try(var.a[key].tags.team, "")]]))
  sizes = merge([for key in keys(var.a) : { (key) = length(var.a) > 0 ? var.a[key].size : 0 }]...)
}
output "a" { value = [toset(local.names), tomap(local.sizes)] }`, size)
	}},
	{name: "state", typicalSize: 1000, buildFiles: func(size int) fileMap {
		instances := formatLines(`{"index_key": "app%[1]d", "attributes":
  {"id": "app%[1]d", "name": "app%[1]d", "labels": {"team": "t%[2]d", "size": "%[2]d"}}},`, size)
		state := `{"version": 4, "resources": [{"mode": "managed", "type": "google_pubsub_topic", "name": "a",
  "provider": "provider[\"registry.terraform.io/hashicorp/google\"]",
  "instances": [` + strings.TrimSuffix(instances, ",\n") + "]}]}"
		return addFile(buildMapRoot(topicsByKey, size), "terraform.tfstate", state)
	}},
	{name: "invalid values", typicalSize: 300, buildFiles: func(size int) fileMap {
		return buildMapRoot(`resource "google_compute_network" "a" {
  for_each     = var.a
  name         = each.key
  routing_mode = each.value.name
}`, size)
	}},
	{name: "missing keys", typicalSize: 300, buildFiles: func(size int) fileMap {
		return buildMapRoot(strings.Replace(topicsByKey, "var.a[each.key]", `var.a["${each.key}x"]`, 1), size)
	}},
	{name: "secrets", typicalSize: 300, buildFiles: func(size int) fileMap {
		return buildMain(formatLines(`variable "a%[1]d" {
  sensitive = true
  default   = "text%[2]d"
}
locals { a%[1]d = tonumber(var.a%[1]d) }`, size))
	}},
}

// BenchmarkGrowth checks each growth case at its typical size and at ten times that size.
func BenchmarkGrowth(b *testing.B) {
	for _, growthCase := range growthCases {
		for _, size := range []int{growthCase.typicalSize, 10 * growthCase.typicalSize} {
			b.Run(fmt.Sprint(growthCase.name, "/", size), func(b *testing.B) {
				options := writeRoot(b, growthCase.buildFiles(size))
				b.ReportAllocs()
				for b.Loop() {
					runCheck(b, options)
				}
			})
		}
	}
}

func TestAllocationsGrowLinearly(t *testing.T) {
	for _, test := range growthCases {
		t.Run(test.name, func(t *testing.T) {
			size := 3 * max(test.typicalSize/10, 10)
			small := countAllocations(t, writeRoot(t, test.buildFiles(size)))
			large := countAllocations(t, writeRoot(t, test.buildFiles(4*size)))
			if large > 5*small {
				t.Errorf("4 times the size needs %.1f times the allocations, expected at most 5", large/small)
			}
		})
	}
}

// TestCloudRuleAllocationsGrowLinearly uses tenants whose IAM roles, access entries and
// service accounts reference each other.
func TestCloudRuleAllocationsGrowLinearly(t *testing.T) {
	countTenantAllocations := func(tenantCount int) float64 {
		options := newOptions("testdata/tenants", testutil.Terraform)
		options.Environ = []string{fmt.Sprint("TF_VAR_tenants=", tenantCount)}
		return testing.AllocsPerRun(1, func() {
			result := runCheck(t, options)
			if expected := 6*tenantCount + 1; result.InstanceCount != expected || len(result.Findings) > 0 {
				t.Fatalf("%d instances with findings %v, expected %d without", result.InstanceCount, result.Findings, expected)
			}
		})
	}
	small := countTenantAllocations(100)
	large := countTenantAllocations(800)
	if large > 10*small {
		t.Errorf("8 times the tenants need %.1f times the allocations, expected at most 10", large/small)
	}
}

// TestSecretTracingAllocationsGrowLinearly traces each element of a secret through several for expressions.
func TestSecretTracingAllocationsGrowLinearly(t *testing.T) {
	const format = `
locals {
  documents = [for n in range(%d) : { name = "app${n}", settings = yamldecode("replicas: ${n}") }]
  by_name   = { for document in local.documents : document.name => document.settings }
}
output "secret" {
  value     = [for name, settings in local.by_name : "${name}: ${settings.replicas}"]
  sensitive = true
}
output "broken" { value = local.absent }`
	small := countAllocations(t, writeRoot(t, buildMain(fmt.Sprintf(format, 15))))
	large := countAllocations(t, writeRoot(t, buildMain(fmt.Sprintf(format, 60))))
	if large > 6*small {
		t.Errorf("4 times the elements need %.1f times the allocations, expected at most 6", large/small)
	}
}

package fix

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"willapply/internal/source"
	"willapply/internal/testutil"
)

// generateMixedFixes returns files with count fixes each of four kinds: an accepted and a rejected
// value, and an accepted and a rejected depends_on. The values share one map.
func generateMixedFixes(count int) map[string]string {
	var entries, blocks, projects strings.Builder
	for index := range count {
		fmt.Fprintf(&entries, "accepted%[1]d = { tier = \"premium\", note = var.unset }\n", index)
		fmt.Fprintf(&entries, "rejected%[1]d = { tier = \"premium\", note = var.unset }\n", index)
		fmt.Fprintf(&blocks, `output "a%[1]d" { value = "${var.unset}${local.all.rejected%[1]d.tier}" }`+"\n", index)
		for _, name := range []string{"accepted", "rejected"} {
			fmt.Fprintf(&blocks, `module "%[1]s%[2]d" { source = "./cluster"; name = "%[1]s%[2]d" }`+"\n", name, index)
		}
		fmt.Fprintf(&projects, "module.rejected%d.project, ", index)
	}
	root := expandBlocks(`variable "unset" {}
		locals { all = { ` + entries.String() + ` } }
		resource "google_compute_address" "all" { for_each = local.all
		name = each.key; network_tier = each.value.tier; description = each.value.note }
		resource "google_project_service" "gke" { service = "container.googleapis.com"
		project = coalesce(` + projects.String() + `) }
		` + blocks.String())
	cluster := expandBlocks(`variable "name" {}
		resource "google_container_cluster" "a" { name = var.name; initial_node_count = 1 }
		output "project" { value = "example" }`)
	return map[string]string{"main.tf": root, "cluster/main.tf": cluster}
}

func TestCheckCountIsIndependentOfFixCount(t *testing.T) {
	checkCounts := map[int]int{}
	for _, count := range []int{3, 100} {
		directory := createRepository(t, generateMixedFixes(count))
		result, repository := planFixes(t, directory, defaultEngine)
		checkCounts[count] = repository.checkCount
		if len(result.Changes) != 1 {
			t.Fatalf("%d changes, expected 1; rejections: %s", len(result.Changes), listReasons(result))
		}
		content := string(result.Changes[0].New)
		valueCount := strings.Count(content, `"PREMIUM"`)
		dependencyCount := strings.Count(content, "depends_on = [google_project_service.gke]")
		if valueCount != count || dependencyCount != count || len(result.Rejections) != 2*count {
			t.Errorf("%d values and %d dependencies fixed and %d rejected, expected %d of each kind: %s",
				valueCount, dependencyCount, len(result.Rejections), count, listReasons(result))
		}
	}
	if checkCounts[100] != checkCounts[3] {
		t.Errorf("checks by number of fixes = %v, expected equal counts", checkCounts)
	}
}

func BenchmarkMixedFixes(b *testing.B) {
	for _, count := range []int{25, 250} {
		b.Run(fmt.Sprint(4*count), func(b *testing.B) {
			directory := createRepository(b, generateMixedFixes(count))
			for b.Loop() {
				planFixes(b, directory, defaultEngine)
			}
		})
	}
}

func TestWriteDetectsConcurrentEdit(t *testing.T) {
	tests := []struct{ name, file, content string }{
		{name: "fixed file", file: "main.tf", content: invalidTier + "# Saved by the editor.\n"},
		{name: "file that gains a reader", file: "other.tf", content: `output "a" { value = local.tier }`},
		{name: "new file", file: "new.tf", content: `output "a" { value = local.tier }`},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			directory := createRepository(t, map[string]string{"main.tf": invalidTier, "other.tf": ""})
			result, _ := planFixes(t, directory, defaultEngine)
			testutil.WriteFiles(t, directory, map[string]string{test.file: test.content})
			expected := readFile(t, directory, "main.tf")
			if err := result.Write(t.Context(), nil); !errors.Is(err, source.ErrModified) {
				t.Errorf("Write() = %v, expected ErrModified", err)
			}
			if actual := readFile(t, directory, "main.tf"); actual != expected {
				t.Errorf("main.tf = %q, expected %q", actual, expected)
			}
		})
	}
}

func TestReadOnlyFileDoesNotBlockOthers(t *testing.T) {
	directory := createRepository(t, map[string]string{
		"main.tf":  invalidTier,
		"other.tf": expandBlocks(`resource "google_compute_address" "a" { name = "a"; network_tier = "standard" }`),
	})
	if err := os.Chmod(filepath.Join(directory, "main.tf"), 0o444); err != nil {
		t.Fatal(err)
	}
	result, _ := planFixes(t, directory, defaultEngine)
	if err := result.Write(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	if actual := listReasons(result); actual != "cannot write main.tf: it is read-only" {
		t.Errorf("rejections = %q, expected one for main.tf", actual)
	}
	isOtherFixed := strings.Contains(readFile(t, directory, "other.tf"), "STANDARD")
	if readFile(t, directory, "main.tf") != invalidTier || !isOtherFixed {
		t.Error("expected a fix in other.tf only")
	}
}

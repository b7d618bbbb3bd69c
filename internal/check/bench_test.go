package check_test

import (
	"cmp"
	"os"
	"testing"

	"willapply/internal/config"
	"willapply/internal/testutil"
)

// BenchmarkCheck checks the root module in WILLAPPLY_ROOT, or an example, for profiling.
func BenchmarkCheck(b *testing.B) {
	benchmarks := []struct {
		name        string
		moduleCache *config.ModuleCache
	}{
		{name: "without module cache"},
		{name: "with module cache", moduleCache: &config.ModuleCache{}},
	}
	for _, benchmark := range benchmarks {
		b.Run(benchmark.name, func(b *testing.B) {
			directory := cmp.Or(os.Getenv("WILLAPPLY_ROOT"), "../../examples/reversed-table")
			options := newOptions(directory, testutil.Terraform)
			options.ModuleCache = benchmark.moduleCache
			for b.Loop() {
				runCheck(b, options)
			}
		})
	}
}

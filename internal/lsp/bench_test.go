//go:build unix

package lsp

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"willapply/internal/testutil"
)

const gkeModuleCallFormat = `module "gke" {
  source            = "../../gke"
  project_id        = "example-project"
  name              = "cluster-%d"
  region            = "europe-west1"
  network           = "main"
  subnetwork        = "nodes"
  ip_range_pods     = "pods"
  ip_range_services = "services"
  node_pools        = [{ name = "general" }, { name = "spot", spot = true }]
}
`

// BenchmarkEdit measures the latency from didChange to the resulting diagnostic. WILLAPPLY_ROOT must name a checkout
// of terraform-google-modules/terraform-google-kubernetes-engine.
func BenchmarkEdit(b *testing.B) {
	moduleDir := os.Getenv("WILLAPPLY_ROOT")
	modulePaths, _ := filepath.Glob(filepath.Join(moduleDir, "*.tf"))
	if moduleDir == "" || len(modulePaths) == 0 {
		b.Skip("WILLAPPLY_ROOT is not a directory with .tf files")
	}
	for _, rootCount := range []int{1, 200} {
		files := map[string]string{}
		for _, path := range modulePaths {
			content, err := os.ReadFile(path)
			if err != nil {
				b.Fatal(err)
			}
			files["gke/"+filepath.Base(path)] = string(content)
		}
		for i := range rootCount {
			files[fmt.Sprintf("roots/%d/main.tf", i)] = fmt.Sprintf(gkeModuleCallFormat, i)
		}
		dir := testutil.WriteTempFiles(b, files)
		for _, fileName := range []string{"main.tf", "cluster.tf"} {
			b.Run(fmt.Sprintf("roots=%d/%s", rootCount, fileName), func(b *testing.B) {
				measureEditLatency(b, dir, "gke/"+fileName, rootCount)
			})
		}
	}
}

func measureEditLatency(b *testing.B, dir, fileName string, rootCount int) {
	const listedRootCount = 3 // A diagnostic names this many root modules and counts the others.
	client := startClient(b, dir, Options{})
	client.openFile(fileName)
	client.replaceRange(fileName, textRange{}, "locals { edited = local.absent0 }\n")
	suffixRange := newLineRange(0, 30, 31)
	editCount := 0
	// editReference changes the undeclared reference and waits for its diagnostic to contain expectedSubstring.
	editReference := func(expectedSubstring string) {
		editCount++
		suffix := strconv.Itoa(editCount)
		client.replaceRange(fileName, suffixRange, suffix)
		suffixRange.End.Character = suffixRange.Start.Character + len(suffix)
		client.waitUntil(fileName, func(diagnostics []diagnostic) bool {
			return slices.ContainsFunc(diagnostics, func(d diagnostic) bool {
				return strings.Contains(d.Message, "absent"+suffix) && strings.Contains(d.Message, expectedSubstring)
			})
		})
	}
	editReference("")
	var latencies []time.Duration
	initialCPUTime := readCPUTime()
	for b.Loop() {
		start := time.Now()
		editReference("")
		latencies = append(latencies, time.Since(start))
	}
	slices.Sort(latencies)
	b.ReportMetric((readCPUTime()-initialCPUTime).Seconds()*1000/float64(len(latencies)), "cpu-ms/op")
	b.ReportMetric(latencies[len(latencies)/2].Seconds()*1000, "median-ms")
	b.ReportMetric(latencies[len(latencies)*95/100].Seconds()*1000, "p95-ms")
	if rootCount > listedRootCount {
		start := time.Now()
		editReference(fmt.Sprintf("and %d more.", rootCount-listedRootCount))
		b.ReportMetric(time.Since(start).Seconds(), "all-roots-s")
	}
	var memoryStats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&memoryStats)
	b.ReportMetric(float64(memoryStats.HeapAlloc)/(1<<20), "live-MiB")
}

// readCPUTime returns the CPU time of the process, which runs both the server and the client.
func readCPUTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // Getrusage cannot fail for RUSAGE_SELF.
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

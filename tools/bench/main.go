//go:build linux

// Command bench times willapply and comparable tools on one root module.
//
// The root module must be initialized, because validate needs its providers. The commands run in alternation,
// so that load on the machine affects all of them equally. trivy is included if it is on PATH,
// and terraform test if the root module has a test file.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"syscall"
	"text/tabwriter"
	"time"

	"willapply/internal/providers/plugin"
)

// benchmarkCommand is a command line and its measurements.
type benchmarkCommand struct {
	name string
	args []string
	// maxStatus is the highest exit status of a completed run.
	maxStatus int
	// usesEmptyCache gives each run a new cache directory.
	usesEmptyCache bool

	durations []time.Duration
	// peakKiB is the maximum resident set size of the largest process.
	peakKiB int64
}

func main() {
	if err := runBenchmark(); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func runBenchmark() error {
	runCount := flag.Int("runs", 11, "the number of measured runs of each command, after one warm-up run")
	tflint := flag.String("tflint", "tflint", "the tflint executable")
	terraform := flag.String("terraform", "terraform", "the terraform executable")
	flag.Parse()
	if flag.NArg() != 1 {
		return errors.New("usage, from the repository: go run ./tools/bench [flags] ROOT")
	}
	rootDirectory := flag.Arg(0)
	tempDirectory, err := os.MkdirTemp("", "bench-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(tempDirectory) }()
	willapply := filepath.Join(tempDirectory, "willapply")
	build := exec.Command("go", "build", "-o", willapply, "./cmd/willapply")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return fmt.Errorf("go build: %w", err)
	}

	commands := listCommands(rootDirectory, willapply, *tflint, *terraform)
	for runIndex := range *runCount + 1 {
		for _, command := range commands {
			cacheDirectory := filepath.Join(tempDirectory, "cache")
			if command.usesEmptyCache {
				cacheDirectory += fmt.Sprint(runIndex)
			}
			if err := command.measureRun(rootDirectory, cacheDirectory, runIndex == 0); err != nil {
				return err
			}
		}
	}
	return printResults(commands)
}

func listCommands(rootDirectory, willapply, tflint, terraform string) []*benchmarkCommand {
	check := []string{willapply, "check", "--engine", terraform}
	commands := []*benchmarkCommand{
		{name: "willapply, embedded snapshots", args: append(slices.Clone(check), "--providers=embedded"), maxStatus: 1},
		{name: "willapply, installed providers", args: check, maxStatus: 1},
		{
			name:           "  with an empty cache",
			args:           []string{willapply, "check", "--engine=terraform@1.15.5"},
			maxStatus:      1,
			usesEmptyCache: true,
		},
		{name: "tflint", args: []string{tflint}, maxStatus: 2},
		{name: "  with downloaded modules", args: []string{tflint, "--call-module-type=all"}, maxStatus: 2},
		{name: "terraform validate", args: []string{terraform, "validate"}},
	}
	if testFiles, _ := filepath.Glob(filepath.Join(rootDirectory, "*.tftest.hcl")); len(testFiles) > 0 {
		args := []string{terraform, "test"}
		commands = append(commands, &benchmarkCommand{name: "terraform test", args: args, maxStatus: 1})
	}
	if _, err := exec.LookPath("trivy"); err == nil {
		args := []string{"trivy", "config", "--skip-check-update", "--skip-version-check", "--disable-telemetry", "."}
		commands = append(commands, &benchmarkCommand{name: "trivy config", args: args})
	}
	return commands
}

// measureRun runs the command once in rootDirectory, and records its measurements unless isWarmUp is true.
func (c *benchmarkCommand) measureRun(rootDirectory, cacheDirectory string, isWarmUp bool) error {
	cmd := exec.Command(c.args[0], c.args[1:]...)
	cmd.Dir = rootDirectory
	cmd.Env = plugin.NewIsolatedEnv(filepath.Dir(cacheDirectory))
	cmd.Env = append(cmd.Env, "PATH="+os.Getenv("PATH"), "WILLAPPLY_CACHE_DIR="+cacheDirectory)
	start := time.Now()
	output, err := cmd.CombinedOutput()
	elapsed := time.Since(start)
	if status := cmd.ProcessState.ExitCode(); status < 0 || status > c.maxStatus {
		return fmt.Errorf("%s: %w\n%s", c.name, err, output)
	}
	if !isWarmUp {
		c.durations = append(c.durations, elapsed)
		c.peakKiB = max(c.peakKiB, cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss)
	}
	return nil
}

func (c *benchmarkCommand) computeMedianSeconds() float64 {
	return slices.Sorted(slices.Values(c.durations))[len(c.durations)/2].Seconds()
}

func printResults(commands []*benchmarkCommand) error {
	// Flush returns any write error.
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	_, _ = fmt.Fprintln(table, "\tmedian ms\tpeak MiB\trelative to the first")
	for _, command := range commands {
		median := command.computeMedianSeconds()
		ratio := median / commands[0].computeMedianSeconds()
		_, _ = fmt.Fprintf(table, "%s\t%.1f\t%d\t%.1fx\n", command.name, median*1000, command.peakKiB>>10, ratio)
	}
	return table.Flush()
}

// Command generate-schemas infers the constraints of a provider binary and writes its schema snapshot.
// With -examples, it tests an existing snapshot against example configurations instead.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"runtime"

	"willapply/internal/providers"
	"willapply/internal/providers/infer"
	"willapply/internal/providers/snapshot"
	"willapply/internal/schema"
)

// binaryNamePattern captures the provider name and version in the file name of a provider binary.
var binaryNamePattern = regexp.MustCompile(`^terraform-provider-([\w-]+?)_v(\d+\.\d+\.\d+)`)

var errUsage = errors.New("usage: generate-schemas [flags] DIR/terraform-provider-NAME_vVERSION\n" +
	"   or: generate-schemas -examples DIR FILE.snapshot")

var (
	outputDirectory = flag.String("out", "internal/providers/snapshots", "the `directory` of the snapshot")
	includePattern  = flag.String("only", "",
		"infer only the schemas whose name matches this regular `expression`, and keep the snapshot's other schemas")
	plannedSnapshotPath = flag.String("plans", "",
		"copy the planning behavior of the types that have the same fields in this snapshot `file`")
	processCount     = flag.Int("parallel", runtime.NumCPU(), "the `number` of provider processes")
	listsUnexplained = flag.Bool("unexplained", false,
		"list the values that the provider rejects and the inferred constraints accept")
	examplesDirectory = flag.String("examples", "",
		"correct the snapshot where it rejects a configuration in this `directory` that the provider accepts")
)

func main() {
	flag.Parse()
	if err := runCommand(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "generate-schemas:", err)
		os.Exit(1)
	}
}

// runCommand runs the mode that the flags select. The only element of args is a provider binary or a snapshot.
func runCommand(args []string) error {
	if len(args) != 1 {
		return errUsage
	}
	if *examplesDirectory != "" && filepath.Ext(args[0]) == snapshot.Extension {
		return listRejections(os.Stdout, args[0], os.DirFS(*examplesDirectory))
	}
	match := binaryNamePattern.FindStringSubmatch(filepath.Base(args[0]))
	if match == nil {
		return errUsage
	}
	providerName := match[1]
	snapshotPath := filepath.Join(*outputDirectory, providerName+"_"+match[2]+snapshot.Extension)
	binaryPath, err := filepath.Abs(args[0])
	if err != nil {
		return err
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if *examplesDirectory != "" {
		return correctSnapshot(ctx, os.Stdout, binaryPath, snapshotPath, os.DirFS(*examplesDirectory))
	}
	options, err := buildOptions(providerName, snapshotPath)
	if err != nil {
		return err
	}
	schemas, err := infer.GenerateSchemas(ctx, binaryPath, options)
	if err != nil {
		return err
	}
	return snapshot.WriteFile(snapshotPath, schemas)
}

// buildOptions converts the flags to the options for generating the snapshot at snapshotPath.
func buildOptions(providerName, snapshotPath string) (options infer.Options, err error) {
	includeExpression, err := regexp.Compile(*includePattern)
	if err != nil {
		return options, fmt.Errorf("-only: %w", err)
	}
	options.IsIncluded = func(name schema.Name) bool { return includeExpression.MatchString(name.String()) }
	options.ProcessCount = *processCount
	options.Settings = providers.FindOfflineSettings(providerName)
	if *listsUnexplained {
		options.OnUnexplained = func(name schema.Name, key schema.Key, value, message string) {
			fmt.Printf("%s\t%s\t%.40q\t%.300q\n", name, key, value, message)
		}
	}
	if *includePattern != "" {
		options.Existing, err = snapshot.ReadFile[schema.Resource](snapshotPath)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return options, err
		}
	}
	if *plannedSnapshotPath == "" {
		return options, nil
	}
	options.Planned, err = snapshot.ReadFile[schema.Resource](*plannedSnapshotPath)
	return options, err
}

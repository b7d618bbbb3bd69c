// Command probe-provider runs a provider binary's plan and apply against a recording server.
// It writes the recording of that version, or compares the reviewed constraint rows with the binary.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"

	"willapply/internal/providers"
	"willapply/internal/providers/probe"
)

// binaryNamePattern captures the provider name and version in the file name of a provider binary.
var binaryNamePattern = regexp.MustCompile(`^terraform-provider-([\w-]+?)_v(\d+\.\d+\.\d+)`)

var (
	outputDirectory = flag.String("out", "internal/providers/recordings", "write the recording to this `directory`")
	includePattern  = flag.String("only", "", "include only the resource types that match this regular `expression`")
	verifiesRows    = flag.Bool("verify", false, "compare the reviewed rows with the provider, and write no recording")

	examplesDirectory = flag.String("examples", "",
		"remove from the recording the rejections that the examples in this `directory` refute")
)

// job is a running provider with the embedded snapshot of its version.
type job struct {
	session  *probe.Session
	snapshot *providers.Snapshot
	included *regexp.Regexp
}

func main() {
	flag.Parse()
	if err := probeProvider(flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "probe-provider:", err)
		os.Exit(1)
	}
}

// probeProvider probes the provider binary whose path is the only element of args.
func probeProvider(args []string) error {
	if len(args) != 1 || !binaryNamePattern.MatchString(filepath.Base(args[0])) {
		return errors.New("usage: probe-provider [flags] DIR/terraform-provider-NAME_vVERSION")
	}
	match := binaryNamePattern.FindStringSubmatch(filepath.Base(args[0]))
	snapshot := providers.FindEmbedded(match[1], match[2])
	if snapshot == nil {
		return fmt.Errorf("%s %s has no snapshot; run generate-schemas first", match[1], match[2])
	}
	binaryPath, pathErr := filepath.Abs(args[0])
	included, patternErr := regexp.Compile(*includePattern)
	if err := errors.Join(pathErr, patternErr); err != nil {
		return err
	}

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	session, err := probe.Start(ctx, binaryPath, snapshot.Name)
	if err != nil {
		return err
	}
	defer session.Close()
	j := job{session: session, snapshot: snapshot, included: included}
	switch {
	case *verifiesRows:
		return j.verifyRows()
	case *examplesDirectory != "":
		return j.correctRecording(*examplesDirectory)
	}
	return j.recordTypes()
}

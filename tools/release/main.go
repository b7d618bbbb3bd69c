// Command release builds the archives of a release, and their checksums. Run it from the repository's root.
package main

import (
	"context"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// target is an operating system and an architecture, such as linux/amd64.
type target string

const allTargets = "darwin/amd64,darwin/arm64,linux/amd64,linux/arm64,windows/amd64,windows/arm64"

func (t target) isWindows() bool { return strings.HasPrefix(string(t), "windows/") }

var versionPattern = regexp.MustCompile(`^v\d+\.\d+\.\d+(-[0-9A-Za-z.-]+)?$`)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := buildRelease(ctx, os.Args[1:], os.Stdout)
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "release:", err)
		os.Exit(1)
	}
}

func buildRelease(ctx context.Context, args []string, progress io.Writer) error {
	flags := flag.NewFlagSet("release", flag.ExitOnError)
	outputDirectory := flags.String("out", "dist", "the output directory")
	targetList := flags.String("targets", allTargets, "the systems and architectures to build for")
	_ = flags.Parse(args) // Parse exits on an error.
	version := flags.Arg(0)
	targets := strings.Split(*targetList, ",")
	if flags.NArg() != 1 || !versionPattern.MatchString(version) {
		return errors.New("usage: release [flags] VERSION, as in v1.2.3 or v1.2.3-rc.1")
	}
	for _, t := range targets {
		if !slices.Contains(strings.Split(allTargets, ","), t) {
			return fmt.Errorf("-targets: %q is not among %s", t, allTargets)
		}
	}
	if err := os.MkdirAll(*outputDirectory, 0o755); err != nil {
		return err
	}
	var checksums []byte
	for _, t := range targets {
		name, archive, err := target(t).buildArchive(ctx, version)
		if err != nil {
			return fmt.Errorf("%s: %w", t, err)
		}
		if err := os.WriteFile(filepath.Join(*outputDirectory, name), archive, 0o644); err != nil {
			return err
		}
		checksums = fmt.Appendf(checksums, "%x  %s\n", sha256.Sum256(archive), name)
		_, _ = fmt.Fprintln(progress, filepath.Join(*outputDirectory, name))
	}
	return os.WriteFile(filepath.Join(*outputDirectory, "willapply_"+version+"_checksums.txt"), checksums, 0o644)
}

// buildArchive returns the archive for t, which extracts into a directory with the archive's base name.
func (t target) buildArchive(ctx context.Context, version string) (name string, archive []byte, err error) {
	members, err := t.buildMembers(ctx, version)
	if err != nil {
		return "", nil, err
	}
	directory := "willapply_" + version + "_" + strings.ReplaceAll(string(t), "/", "_")
	if t.isWindows() {
		archive, err = encodeZip(directory, members)
		return directory + ".zip", archive, err
	}
	archive, err = encodeTarGzip(directory, members)
	return directory + ".tar.gz", archive, err
}

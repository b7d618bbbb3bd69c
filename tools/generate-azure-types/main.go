// Command generate-azure-types writes the archive of package azuretypes from a clone of the azapi provider.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
)

var outputPath = flag.String("out", "internal/providers/azuretypes/types.zip", "write the archive to this `file`")

func main() {
	flag.Parse()
	if err := generateArchive(context.Background(), flag.Args()); err != nil {
		fmt.Fprintln(os.Stderr, "generate-azure-types:", err)
		os.Exit(1)
	}
}

// generateArchive writes the types of each release in the git repository whose path is the only element of args.
func generateArchive(ctx context.Context, args []string) error {
	if len(args) != 1 {
		return errors.New("usage: generate-azure-types [-out FILE] AZAPI_REPOSITORY")
	}
	source := repository(args[0])
	tags, err := source.listReleaseTags(ctx)
	if err != nil {
		return err
	}
	builder := newArchiveBuilder(source)
	for _, tag := range tags {
		if err := builder.addRelease(ctx, tag); err != nil {
			return fmt.Errorf("%s: %w", tag, err)
		}
	}
	content, err := builder.encodeArchive()
	if err != nil {
		return err
	}
	return os.WriteFile(*outputPath, content, 0o644)
}

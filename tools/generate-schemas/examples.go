package main

import (
	"context"
	"fmt"
	"io"
	"io/fs"
	"slices"

	"willapply/internal/providers/infer"
	"willapply/internal/providers/infer/examples"
	"willapply/internal/providers/snapshot"
	"willapply/internal/schema"
)

// correctSnapshot rewrites the snapshot at snapshotPath so that it rejects no example in files that the provider
// accepts. It prints each correction and a summary.
func correctSnapshot(ctx context.Context, output io.Writer, binaryPath, snapshotPath string, files fs.FS) error {
	schemas, known, err := loadExamples(snapshotPath, files)
	if err != nil {
		return err
	}
	corrections, err := infer.CorrectSchemas(ctx, binaryPath, schemas, known)
	if err != nil {
		return err
	}
	for _, correction := range corrections {
		printRejection(output, correction.Example, correction.Rejection)
	}
	_, _ = fmt.Fprintf(output, "%s: examples: %d, corrections: %d\n", snapshotPath, len(known), len(corrections))
	if len(corrections) == 0 {
		return nil
	}
	return snapshot.WriteFile(snapshotPath, schemas)
}

// listRejections prints what the snapshot at snapshotPath rejects in the examples in files, valid or not.
func listRejections(output io.Writer, snapshotPath string, files fs.FS) error {
	schemas, known, err := loadExamples(snapshotPath, files)
	for _, example := range known {
		_, rejections := example.Check(schemas[example.Name])
		for _, rejection := range rejections {
			printRejection(output, example, rejection)
		}
	}
	return err
}

// loadExamples returns the schemas in the snapshot at snapshotPath, and the examples in files for those schemas.
func loadExamples(
	snapshotPath string, files fs.FS,
) (map[schema.Name]*schema.Resource, []examples.Example, error) {
	schemas, err := snapshot.ReadFile[schema.Resource](snapshotPath)
	if err != nil {
		return nil, nil, err
	}
	loaded, err := examples.Load(files)
	if err != nil {
		return nil, nil, fmt.Errorf("-examples: %w", err)
	}
	return schemas, slices.DeleteFunc(loaded, func(e examples.Example) bool { return schemas[e.Name] == nil }), nil
}

func printRejection(output io.Writer, example examples.Example, rejection examples.Rejection) {
	_, _ = fmt.Fprintf(output, "%s\t%s\t%s\t%.300q\t%s\n",
		example.Name, rejection.Key, rejection.Reason, rejection.Value, example.Path)
}

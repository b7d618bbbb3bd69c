package main

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"willapply/internal/providers/snapshot"
	"willapply/internal/schema"
)

// findRecordingPath returns the path of the recording of the provider's version.
func (j job) findRecordingPath() string {
	return filepath.Join(*outputDirectory, j.snapshot.Name+"_"+j.snapshot.Version.String()+snapshot.Extension)
}

// recordTypes probes the included types of the profile, and keeps the other types of an existing recording.
// It writes the file after each type, so that an interrupted run loses little.
func (j job) recordTypes() error {
	for _, typeName := range j.session.ListTypes() {
		name := schema.Name{Kind: schema.Managed, Type: typeName}
		resource := j.snapshot.Schema(name)
		if resource == nil || !j.included.MatchString(typeName) {
			continue
		}
		behavior, err := j.session.RecordBehavior(typeName, resource)
		if err != nil {
			return fmt.Errorf("probing %s: %w", typeName, err)
		}
		if behavior == nil {
			fmt.Printf("%s: no generated configuration can be planned\n", typeName)
			continue
		}
		printBehavior(typeName, behavior)
		if err := storeBehavior(j.findRecordingPath(), name, behavior); err != nil {
			return err
		}
	}
	return nil
}

// storeBehavior adds or replaces one entry of the recording at filePath.
func storeBehavior(filePath string, name schema.Name, behavior *schema.Behavior) error {
	behaviors, err := readRecording(filePath)
	if err != nil {
		return err
	}
	behaviors[name] = behavior
	return snapshot.WriteFile(filePath, behaviors)
}

// readRecording returns the entries of the recording at filePath, or none if the file does not exist.
func readRecording(filePath string) (map[schema.Name]*schema.Behavior, error) {
	behaviors, err := snapshot.ReadFile[schema.Behavior](filePath)
	if errors.Is(err, fs.ErrNotExist) {
		return map[schema.Name]*schema.Behavior{}, nil
	}
	return behaviors, err
}

// printBehavior prints the counts of behavior, and its rejections for review.
func printBehavior(typeName string, behavior *schema.Behavior) {
	fmt.Printf("%s: %d defaults, %d fields with transitions, %d API fields\n",
		typeName, len(behavior.Defaults), len(behavior.Transitions), len(behavior.APIFields))
	for _, row := range behavior.Rejections {
		fmt.Printf("  %s: %s\n    %s\n", row.Operation, row.Message, row.ErrorText)
	}
}

package main

import (
	"fmt"
	"os"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/providers/infer/examples"
	"willapply/internal/providers/snapshot"
	"willapply/internal/schema"
)

// correctRecording removes from the recording each rejection that an example in directory refutes.
func (j job) correctRecording(directory string) error {
	allExamples, err := examples.Load(os.DirFS(directory))
	if err != nil {
		return fmt.Errorf("-examples: %w", err)
	}
	behaviors, err := readRecording(j.findRecordingPath())
	if err != nil {
		return err
	}
	objectsByName := map[schema.Name][]cty.Value{}
	for _, example := range allExamples {
		if behavior := behaviors[example.Name]; behavior != nil && len(behavior.Rejections) > 0 {
			object, _ := example.Check(j.snapshot.Schema(example.Name))
			objectsByName[example.Name] = append(objectsByName[example.Name], object)
		}
	}
	if len(objectsByName) == 0 {
		return fmt.Errorf("-examples: %s has no example of a type with recorded rejections", directory)
	}
	for name, objects := range objectsByName {
		behaviors[name].Rejections = slices.DeleteFunc(behaviors[name].Rejections, func(row schema.Row) bool {
			isRefuted := j.session.IsRefuted(name.Type, j.snapshot.Schema(name), &row, objects)
			if isRefuted {
				fmt.Printf("refuted %s: %s\n", name.Type, row.Message)
			}
			return isRefuted
		})
	}
	return snapshot.WriteFile(j.findRecordingPath(), behaviors)
}

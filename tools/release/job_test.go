package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"willapply/internal/testutil"
)

// TestJobCoversEachRootOnce runs the Job's command, as the API server stores it, for each completion index.
func TestJobCoversEachRootOnce(t *testing.T) {
	var job struct {
		Spec struct {
			CompletionMode string
			Completions    int
			Template       struct {
				Spec struct{ Containers []struct{ Command []string } }
			}
		}
	}
	manifest := readFile(t, repositoryRoot, "examples/ci/indexed-job.yaml")
	stored := testutil.StartCluster(t).Create(t, "/apis/batch/v1/namespaces/default/jobs", manifest)
	if err := json.Unmarshal(stored, &job); err != nil || job.Spec.CompletionMode != "Indexed" {
		t.Fatalf("%v: %s", err, stored)
	}
	roots := map[string]string{}
	for index := range 10 {
		roots[fmt.Sprintf("repository/root%d/main.tf", index)] = invalidConfig
	}
	s := newShell(t, roots)
	command := job.Spec.Template.Spec.Containers[0].Command
	installExecutable(t, s.dir)
	var allOutput string
	for index := range job.Spec.Completions {
		output, status := s.withEnv(fmt.Sprint("JOB_COMPLETION_INDEX=", index)).tryRun(command[0], command[1:]...)
		allOutput += output
		if status != 1 {
			t.Errorf("index %d: exit status %d:\n%s", index, status, output)
		}
	}
	for name := range roots {
		if count := strings.Count(allOutput, "--> "+strings.TrimPrefix(name, "repository/")); count != 1 {
			t.Errorf("%s is reported %d times", name, count)
		}
	}
}

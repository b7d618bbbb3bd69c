package settings

import (
	"os"
	"path/filepath"
	"testing"

	"willapply/internal/check"
	"willapply/internal/paths"
	"willapply/internal/source"
)

func FuzzBaselinePathStaysInSettingsDirectory(f *testing.F) {
	f.Add(`fail_on = "warning"
baseline = "a/b.json"
exclude = ["**/{a,b}/[c-d]*"]
ignore = { invalid-value = "why" }
root "a/*" {
  engine = "tofu@1.11.5"
  inputs "b" { var_files = ["c"] }
}`)
	directory := paths.ResolveSymlinks(f.TempDir())
	f.Fuzz(func(t *testing.T, content string) {
		finder := &Finder{EditorOverlay: source.EditorOverlay{filepath.Join(directory, FileName): []byte(content)}}
		settings, err := finder.Find(directory)
		if err != nil {
			return
		}
		settings.IsExcluded(filepath.Join(directory, "a", "c")) // must not panic
		if settings.Baseline != "" && !paths.IsWithin(directory, settings.Baseline) {
			t.Errorf("baseline = %s, expected a path in %s", settings.Baseline, directory)
		}
	})
}

func FuzzBaselineIsReadableAfterUpdate(f *testing.F) {
	f.Add(`{"version": 1, "findings": [{"root": ".", "inputs": "a", "rule": "invalid-value", "severity": "error",
		"address": "a_b.c", "source": "\"A\"", "summary": "b"}]}`)
	path := filepath.Join(f.TempDir(), "baseline.json")
	f.Fuzz(func(t *testing.T, content string) {
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		baseline, err := ReadBaseline(path, false)
		if err != nil {
			return
		}
		result := &check.Result{Files: baseline.files}
		baseline.Apply(result)
		if err := baseline.Update(result); err != nil {
			t.Fatal(err)
		}
		reread, err := ReadBaseline(path, false)
		if err != nil || len(reread.Findings) != len(baseline.Findings) {
			t.Errorf("ReadBaseline() = %v, %v; expected %d findings", reread, err, len(baseline.Findings))
		}
	})
}

package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"willapply/internal/testutil"
)

func TestHooksRejectInvalidCommit(t *testing.T) {
	const configFile = ".pre-commit-config.yaml"
	preCommit := testutil.FindExecutable(t, "pre-commit", "4.7.0")
	url := publishRepository(t)
	binDirectory := t.TempDir()
	installExecutable(t, binDirectory)
	pathsByHook := map[string]string{
		"willapply":        os.Getenv("PATH"),
		"willapply-system": binDirectory + string(os.PathListSeparator) + os.Getenv("PATH"),
	}
	for id, path := range pathsByHook {
		t.Run(id, func(t *testing.T) {
			s := newShell(t, nil).withGo().withEnv("PATH=" + path)
			s.commitFiles(map[string]string{
				configFile:            fmt.Sprintf("repos:\n- repo: %s\n  rev: v1.2.3\n  hooks:\n  - id: %s\n", url, id),
				"old/main.tf":         invalidConfig,
				"prod/main.tf":        "module \"m\" { source = \"../module\" }\n",
				"module/main.tf":      "output \"a\" { value = var.b }\n",
				"module/variables.tf": "variable \"b\" { default = 1 }\n",
			})
			s.mustRun(preCommit, "install")
			s.commitFiles(map[string]string{"new/main.tf": validConfig}) // This commit does not affect the root old.

			s.mustRun("git", "rm", "module/variables.tf")
			output, status := s.tryRun("git", "commit", "--message=A deletion")
			if status == 0 || !strings.Contains(output, "--> module/main.tf:1:") || strings.Contains(output, "old/") {
				t.Errorf("exit status %d:\n%s", status, output)
			}

			s.commitFiles(map[string]string{"module/main.tf": validConfig})
			s.mustRun(preCommit, "run", "--from-ref=HEAD~1", "--to-ref=HEAD")
			s.mustRun("git", "commit", "--allow-empty", "--message=No change")
			testutil.WriteFiles(t, s.dir, map[string]string{"new/main.tf": invalidConfig})
			s.mustRun("git", "commit", "--all", "--no-verify", "--message=Skip the hook")
			output, _ = s.tryRun(preCommit, "run", "--from-ref=HEAD~1", "--to-ref=HEAD")
			assertContainsAll(t, output, "--> new/main.tf:1:")
			output, _ = s.tryRun(preCommit, "run", "--all-files")
			assertContainsAll(t, output, "--> old/main.tf:1:")
		})
	}
}

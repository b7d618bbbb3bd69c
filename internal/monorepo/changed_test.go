package monorepo_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"willapply/internal/monorepo"
	"willapply/internal/testutil"
)

var repositoryFiles = map[string]string{
	".willapply.hcl":             `root "plain" { var_files = ["../shared/common.tfvars"] }`,
	"README.md":                  "",
	"app/main.go":                "",
	"shared/common.tfvars":       "",
	"shared/sizes.yaml":          "",
	"shared/providers.txt":       "",
	"plain/main.tf":              "",
	"plain/README.md":            "",
	"plain/nested/main.tf":       "",
	"deep/main.tf":               `module "m" { source = "../modules/outer" }`,
	"near/main.tf":               `module "m" { source = "../modules/inner" }`,
	"reader/main.tf":             `locals { sizes = file("${path.module}/../shared/${terraform.workspace}.yaml") }`,
	"modules/outer/main.tf":      `module "m" { source = "../inner" }`,
	"modules/outer/files/a.tmpl": "",
	"modules/inner/main.tf":      "",
}

func runGit(t *testing.T, directory string, args ...string) {
	t.Helper()
	configArgs := []string{"-c", "user.name=test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false"}
	command := exec.CommandContext(t.Context(), "git", append(configArgs, args...)...)
	command.Dir = directory
	if output, err := command.CombinedOutput(); err != nil {
		t.Fatalf("git %s: %v\n%s", args, err, output)
	}
}

func commitFiles(t *testing.T, repository string, files map[string]string) {
	testutil.WriteFiles(t, repository, files)
	runGit(t, repository, "add", "--all")
	runGit(t, repository, "commit", "--message=change")
}

// createRepository commits repositoryFiles and a symbolic link to a new repository, and returns its directory.
func createRepository(t *testing.T) string {
	repository := testutil.WriteTempFiles(t, repositoryFiles)
	if err := os.Symlink("../shared/providers.txt", filepath.Join(repository, "near", "providers.tf")); err != nil {
		t.Skip(err)
	}
	runGit(t, repository, "init", "--initial-branch=main")
	commitFiles(t, repository, nil)
	return repository
}

// listChangedRoots returns the names of the roots below directory that changed since ref, or the error message.
func listChangedRoots(t *testing.T, directory, ref string) string {
	return listJobNames(t, monorepo.Options{Dir: directory, Recursive: true, ChangedSince: ref})
}

func TestChangedFileSelectsDependentRoots(t *testing.T) {
	tests := []struct{ changedFile, expectedRoots string }{
		{changedFile: "README.md"},
		{changedFile: "plain/README.md"},
		{changedFile: "app/main.go"},
		{changedFile: "plain/new é.tf", expectedRoots: "plain"},
		{changedFile: "plain/nested/main.tf", expectedRoots: "plain/nested"},
		{changedFile: "shared/common.tfvars", expectedRoots: "plain"},
		{changedFile: "shared/sizes.yaml", expectedRoots: "reader"},
		{changedFile: "shared/providers.txt", expectedRoots: "near"},
		{changedFile: "modules/inner/main.tf", expectedRoots: "deep near"},
		{changedFile: "modules/outer/files/a.tmpl", expectedRoots: "deep"},
		{changedFile: ".willapply.hcl", expectedRoots: "deep near plain plain/nested reader"},
	}
	for _, test := range tests {
		t.Run(test.changedFile, func(t *testing.T) {
			repository := createRepository(t)
			testutil.WriteFiles(t, repository, map[string]string{test.changedFile: repositoryFiles[test.changedFile] + "\n"})
			if actual := listChangedRoots(t, repository, "HEAD"); actual != test.expectedRoots {
				t.Errorf("roots = %q, expected %q", actual, test.expectedRoots)
			}
		})
	}
}

func TestChangesAreRelativeToMergeBase(t *testing.T) {
	repository := createRepository(t)
	runGit(t, repository, "branch", "topic")
	commitFiles(t, repository, map[string]string{"plain/main.tf": "\n"})
	runGit(t, repository, "checkout", "topic")
	runGit(t, repository, "mv", "modules/inner", "modules/renamed")
	commitFiles(t, repository, nil)
	if actual := listChangedRoots(t, repository, "main"); actual != "deep modules/renamed near" {
		t.Errorf("roots = %q, expected the renamed module and its callers", actual)
	}
	if actual := listChangedRoots(t, filepath.Join(repository, "deep"), "main"); actual != "." {
		t.Errorf("roots = %q, expected the root that calls a changed module outside the directory", actual)
	}
	for _, ref := range []string{"absent", "--output=written"} {
		if actual := listChangedRoots(t, repository, ref); !strings.Contains(actual, "the ref has no merge base with HEAD") {
			t.Errorf("result for ref %q = %q, expected an error", ref, actual)
		}
	}
}

func TestAllRootsAreChangedBeforeFirstCommit(t *testing.T) {
	repository := testutil.WriteTempFiles(t, map[string]string{"added/main.tf": "", "untracked/main.tf": ""})
	runGit(t, repository, "init")
	runGit(t, repository, "add", "added")
	if actual := listChangedRoots(t, repository, "HEAD"); actual != "added untracked" {
		t.Errorf("roots = %q, expected both", actual)
	}
}

func TestChangeSelectsRootThatReadsFile(t *testing.T) {
	tests := []struct {
		name, expression, changedFile string
		isSelected                    bool
	}{
		{name: "Markdown", expression: `file("${path.module}/NOTES.md")`, changedFile: "root/NOTES.md", isSelected: true},
		{name: "unread Markdown", expression: `file("${path.module}/NOTES.md")`, changedFile: "root/README.md"},
		{name: "same name elsewhere", expression: `file("policy.json")`, changedFile: "shared/policy.json"},
		{name: "computed name", expression: `file("../shared/${var.name}")`, changedFile: "shared/a.yaml", isSelected: true},
		{name: "computed path", expression: `file(var.path)`, changedFile: "shared/a.yaml", isSelected: true},
		{name: "other extension", expression: `file("../shared/${var.name}.json")`, changedFile: "shared/a.yaml"},
		{name: "fileset", expression: `fileset("../shared", "*")`, changedFile: "shared/a.yaml", isSelected: true},
		{name: "read in a template", expression: `templatefile("a.tftpl", {})`, changedFile: "shared/b", isSelected: true},
		{name: "Helm chart", expression: `{ chart = "../app" }`, changedFile: "app/Chart.yaml", isSelected: true},
		{name: "version pin", expression: `1`, changedFile: ".terraform-version", isSelected: true},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			repository := testutil.WriteTempFiles(t, map[string]string{
				"root/main.tf": "locals { a = " + test.expression + " }",
				"root/a.tftpl": `${file("../shared/b")}`,
			})
			runGit(t, repository, "init")
			commitFiles(t, repository, nil)
			testutil.WriteFiles(t, repository, map[string]string{test.changedFile: "changed"})
			if selected := listChangedRoots(t, repository, "HEAD"); (selected == "root") != test.isSelected {
				t.Errorf("selected roots = %q, expected isSelected = %t", selected, test.isSelected)
			}
		})
	}
}

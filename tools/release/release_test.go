package main

import (
	"archive/zip"
	"bytes"
	"debug/buildinfo"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

// verifyExecutable runs check outside the repository, with an empty home directory and an empty PATH.
func verifyExecutable(t *testing.T, executable string) {
	t.Helper()
	s := newShell(t, nil).withEnv("PATH=")
	if err := os.CopyFS(s.dir, os.DirFS(filepath.Join(repositoryRoot, "examples/reversed-table"))); err != nil {
		t.Fatal(err)
	}
	output, status := s.tryRun(executable, "check")
	if status != 1 || !strings.Contains(output, `error[invalid-value]: "EXPOSE"`) {
		t.Errorf("exit status %d:\n%s", status, output)
	}
	for _, arg := range []string{"version", "--version"} {
		if actual := s.mustRun(executable, arg); actual != "willapply version v1.2.3\n" {
			t.Errorf("%s prints %q", arg, actual)
		}
	}
}

func TestExtractedExecutableRunsCheck(t *testing.T) {
	t.Chdir(repositoryRoot)
	s := newShell(t, nil)
	secondDirectory := t.TempDir()
	for _, outputDirectory := range []string{s.dir, secondDirectory} {
		args := []string{"-out", outputDirectory, "-targets", runtime.GOOS + "/" + runtime.GOARCH, "v1.2.3"}
		if err := buildRelease(t.Context(), args, io.Discard); err != nil {
			t.Fatal(err)
		}
	}
	const checksums = "willapply_v1.2.3_checksums.txt"
	const directory = "willapply_v1.2.3_" + runtime.GOOS + "_" + runtime.GOARCH
	if readFile(t, s.dir, checksums) != readFile(t, secondDirectory, checksums) {
		t.Error("two runs give different archives")
	}
	assertContainsAll(t, s.mustRun("sha256sum", "--strict", "-c", checksums), directory+".tar.gz: OK")
	s.mustRun("tar", "-xzf", directory+".tar.gz")
	executable := filepath.Join(s.dir, directory, "willapply")
	verifyExecutable(t, executable)

	info, err := buildinfo.ReadFile(executable)
	if err != nil {
		t.Fatal(err)
	}
	assertContainsAll(t, info.String(), "CGO_ENABLED=0", "-trimpath=true", "winsymlink=0")
	notices := readFile(t, s.dir, directory, "THIRD_PARTY_LICENSES.txt")
	assertContainsAll(t, notices, "Go/LICENSE", "Mozilla Public License Version 2.0", "/terraform/ipaddr/LICENSE")
	for _, module := range info.Deps {
		assertContainsAll(t, notices, module.Path+"@"+module.Version+"/LICEN")
	}
	assertContainsAll(t, readFile(t, s.dir, directory, "LICENSE"), "Apache License")
	assertContainsAll(t, readFile(t, s.dir, directory, "README.md"), "# willapply")
	for _, script := range completionScripts {
		assertContainsAll(t, readFile(t, s.dir, directory, "completions", script.name), "# "+script.shell+" completion")
	}
}

func TestGoInstallBuildsWorkingExecutable(t *testing.T) {
	if strings.Contains(readFile(t, repositoryRoot, "go.mod"), "=>") {
		t.Error("go.mod has a replace, which go install rejects in a published module")
	}
	s := newShell(t, nil).withGo()
	binDirectory := t.TempDir()
	s.mustRun("git", "clone", publishRepository(t), ".")
	s.withEnv("GOBIN="+binDirectory).mustRun("go", "install", mainPackage)
	if err := os.RemoveAll(s.dir); err != nil {
		t.Fatal(err)
	}
	verifyExecutable(t, filepath.Join(binDirectory, "willapply"))
}

func TestZipContainsItsMembers(t *testing.T) {
	archive, err := encodeZip("top", []archiveMember{
		{name: "willapply.exe", mode: 0o755, content: []byte("MZ")},
		newTextMember("completions/a", []byte("script")),
	})
	if err != nil {
		t.Fatal(err)
	}
	r, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	if err != nil {
		t.Fatal(err)
	}
	for name, expected := range map[string]string{"top/willapply.exe": "MZ", "top/completions/a": "script"} {
		if actual, err := fs.ReadFile(r, name); string(actual) != expected {
			t.Errorf("%s contains %q (%v)", name, actual, err)
		}
	}
}

func TestInvalidArgumentsWriteNothing(t *testing.T) {
	tests := []struct{ args, expected string }{
		{args: "", expected: "usage"},
		{args: "1.2.3", expected: "usage"},
		{args: "v1.2.3/..", expected: "usage"},
		{args: "v1.2.3 v1.2.4", expected: "usage"},
		{args: "-targets linux v1.2.3", expected: "not among"},
	}
	for _, test := range tests {
		t.Run(test.args, func(t *testing.T) {
			outputDirectory := filepath.Join(t.TempDir(), "dist")
			args := append([]string{"-out", outputDirectory}, strings.Fields(test.args)...)
			err := buildRelease(t.Context(), args, io.Discard)
			if err == nil || !strings.Contains(err.Error(), test.expected) {
				t.Errorf("buildRelease returned %v, expected %q", err, test.expected)
			}
			if _, err := os.Stat(outputDirectory); err == nil {
				t.Error("the output directory was created")
			}
		})
	}
}

// Package testutil gives tests the real engines, providers and servers, isolated from the network.
//
// It finds them in the directory WILLAPPLY_TOOLS, which .ci/install-tools populates. A test that needs
// a missing tool is skipped, or fails if WILLAPPLY_REQUIRE_TOOLS is set.
package testutil

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Engine is an engine version in the syntax of --engine.
type Engine string

// The engine versions that tests run.
const (
	Terraform    Engine = "terraform@1.15.5"
	OpenTofu     Engine = "tofu@1.11.5"
	OldTerraform Engine = "terraform@1.5.7"
	// OldestTerraform is the oldest version that apply supports.
	OldestTerraform Engine = "terraform@0.13.7"
)

// Engines are the current versions of both engines.
var Engines = []Engine{Terraform, OpenTofu}

// findTool returns the first file that matches pattern in the installation of a conda package.
func findTool(t testing.TB, packageName, version, pattern string) string {
	t.Helper()
	toolsDirectory := os.Getenv("WILLAPPLY_TOOLS")
	matches, _ := filepath.Glob(filepath.Join(toolsDirectory, packageName+"-"+version, pattern))
	if toolsDirectory != "" && len(matches) > 0 {
		return matches[0]
	}
	stopTest := t.Skipf
	if os.Getenv("WILLAPPLY_REQUIRE_TOOLS") != "" {
		stopTest = t.Fatalf
	}
	stopTest("needs %s %s: run .ci/install-tools DIR, and set WILLAPPLY_TOOLS=DIR", packageName, version)
	return ""
}

// FindExecutable returns the path of the executable name in the conda package of the same name.
func FindExecutable(t testing.TB, name, version string) string {
	t.Helper()
	return findTool(t, name, version, "bin/"+name)
}

// FindBashCompletion returns the path of the function library that bash completion scripts need.
func FindBashCompletion(t testing.TB) string {
	t.Helper()
	return findTool(t, "bash-completion", "2.11", "share/bash-completion/bash_completion")
}

// FindProvider returns the path of a provider binary.
func FindProvider(t testing.TB, name, version string) string {
	t.Helper()
	return findTool(t, "terraform-provider-"+name, version, "plugins/*/*/*/*/*/terraform-provider-*")
}

// Path returns the path of the engine's executable.
func (e Engine) Path(t testing.TB) string {
	t.Helper()
	executable, version, _ := strings.Cut(string(e), "@")
	return findTool(t, strings.Replace(executable, "tofu", "opentofu", 1), version, "bin/"+executable)
}

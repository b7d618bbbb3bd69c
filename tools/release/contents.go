package main

import (
	"bytes"
	"context"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"willapply/internal/cli"
)

const mainPackage = "./cmd/willapply"

type archiveMember struct {
	name    string
	mode    fs.FileMode
	content []byte
}

func newTextMember(name string, content []byte) archiveMember {
	return archiveMember{name: name, mode: 0o644, content: content}
}

// completionScripts lists the file name under which each shell loads its completion script.
var completionScripts = []struct{ shell, name string }{
	{shell: "bash", name: "willapply.bash"},
	{shell: "fish", name: "willapply.fish"},
	{shell: "powershell", name: "willapply.ps1"},
	{shell: "zsh", name: "_willapply"},
}

// buildMembers returns the contents of the archive for t.
func (t target) buildMembers(ctx context.Context, version string) ([]archiveMember, error) {
	executable, err := t.buildExecutable(ctx, version)
	if err != nil {
		return nil, err
	}
	licenses, err := t.collectLicenses(ctx)
	if err != nil {
		return nil, err
	}
	members := []archiveMember{executable, newTextMember("THIRD_PARTY_LICENSES.txt", licenses)}
	for _, name := range []string{"CHANGELOG.md", "LICENSE", "README.md"} {
		content, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		members = append(members, newTextMember(name, content))
	}
	for _, completion := range completionScripts {
		var script bytes.Buffer
		if status := cli.Main(ctx, []string{"completion", completion.shell}, &script, os.Stderr); status != cli.Passed {
			return nil, fmt.Errorf("completion %s: %w", completion.shell, status)
		}
		members = append(members, newTextMember("completions/"+completion.name, script.Bytes()))
	}
	return members, nil
}

// buildExecutable links a static, stripped executable that contains no path of the build machine.
func (t target) buildExecutable(ctx context.Context, version string) (archiveMember, error) {
	tempDirectory, err := os.MkdirTemp("", "willapply-")
	if err != nil {
		return archiveMember{}, err
	}
	defer func() { _ = os.RemoveAll(tempDirectory) }()
	executable := archiveMember{name: "willapply", mode: 0o755}
	if t.isWindows() {
		executable.name += ".exe"
	}
	path := filepath.Join(tempDirectory, executable.name)
	linkerFlags := "-ldflags=-s -w -X willapply/internal/cli.releaseVersion=" + version
	if _, err := t.runGo(ctx, "build", linkerFlags, "-o", path, mainPackage); err != nil {
		return archiveMember{}, err
	}
	executable.content, err = os.ReadFile(path)
	return executable, err
}

// runGo runs the go command for t. It overrides the user's build settings.
func (t target) runGo(ctx context.Context, args ...string) (string, error) {
	system, architecture, _ := strings.Cut(string(t), "/")
	cmd := exec.CommandContext(ctx, "go", args...)
	cmd.Stderr = os.Stderr
	cmd.Env = append(os.Environ(), "GOOS="+system, "GOARCH="+architecture, "GOAMD64=v1", "GOARM64=v8.0",
		"CGO_ENABLED=0", "GOWORK=off", "GOFLAGS=-trimpath -buildvcs=false")
	output, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(output), nil
}

package apply

import (
	"context"
	"crypto/sha256"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"willapply/internal/check"
	"willapply/internal/config"
	"willapply/internal/source"
	"willapply/internal/textfmt"
)

// maxPrintedFiles limits the changed files that a message names.
const maxPrintedFiles = 5

// inputSnapshot identifies the inputs that the engine reads again for each plan. The environment and the flags
// cannot change during a run. Files that functions read are covered by the comparison of planned values.
type inputSnapshot struct {
	root      *check.Root
	workspace string
	// digests maps the name of each input file to the SHA-256 digest of its content.
	digests map[string][sha256.Size]byte
}

func takeSnapshot(root *check.Root) inputSnapshot {
	snapshot := inputSnapshot{root: root, workspace: root.ReadWorkspace(), digests: map[string][sha256.Size]byte{}}
	for _, path := range listInputFiles(root) {
		// A missing or unreadable file has no entry, so it counts as changed when it becomes readable.
		if content, err := source.ReadRegular(path); err == nil {
			snapshot.digests[root.Files.Name(path)] = sha256.Sum256(content)
		}
	}
	return snapshot
}

// listInputFiles returns the paths of the configuration files, the variable files, and the files in which init
// records the provider versions, the modules and the backend.
func listInputFiles(root *check.Root) []string {
	paths := []string{
		root.Files.Path(".terraform.lock.hcl"),
		filepath.Join(root.DataDirectory(), "modules", "modules.json"),
		filepath.Join(root.DataDirectory(), "terraform.tfstate"),
	}
	for _, flag := range root.VarFlags {
		if flag.IsFile {
			paths = append(paths, root.Files.Path(flag.Value))
		}
	}
	isListed := map[*config.Module]bool{}
	for tree := range root.Tree.All() {
		if tree.Module == nil || isListed[tree.Module] {
			continue
		}
		isListed[tree.Module] = true
		directory := root.Files.Path(tree.Module.Dir)
		entries, _ := os.ReadDir(directory) // The files of a deleted directory count as changed.
		for _, entry := range entries {
			isConfiguration := config.IsConfigFile(entry.Name()) && !strings.HasPrefix(entry.Name(), ".")
			if isConfiguration || tree.Parent == nil && config.IsAutoLoaded(entry.Name()) {
				paths = append(paths, filepath.Join(directory, entry.Name()))
			}
		}
	}
	return paths
}

// isNamedWorkspace reports whether the workspace is known and is not the default one.
func (s inputSnapshot) isNamedWorkspace() bool { return s.workspace != "" && s.workspace != "default" }

// describeChange names the inputs that differ from the snapshot. It returns "" if none does.
func (s inputSnapshot) describeChange() string {
	current := takeSnapshot(s.root)
	if current.workspace != s.workspace {
		return "The selected workspace changed from " + s.workspace + " to " + current.workspace + " during the run."
	}
	names := slices.AppendSeq(slices.Collect(maps.Keys(s.digests)), maps.Keys(current.digests))
	names = slices.DeleteFunc(names, func(name string) bool { return s.digests[name] == current.digests[name] })
	if len(names) == 0 {
		return ""
	}
	slices.Sort(names)
	return textfmt.FormatTruncatedList(slices.Compact(names), maxPrintedFiles) + " changed during the run."
}

// verifyInputs stops the run if it was interrupted, or if an input has changed since its start.
func (r *run) verifyInputs(ctx context.Context) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if description := r.inputs.describeChange(); description != "" {
		return r.stop("%s", description)
	}
	return nil
}

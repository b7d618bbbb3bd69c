package check

import (
	"cmp"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"willapply/internal/config"
	"willapply/internal/engine"
	"willapply/internal/paths"
	"willapply/internal/source"
)

// getenv returns the last value of the variable name in Options.Environ, or "".
func (r *Root) getenv(name string) string {
	for _, entry := range slices.Backward(r.options.Environ) {
		key, value, _ := strings.Cut(entry, "=")
		if key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
			return value
		}
	}
	return ""
}

// DataDirectory returns the absolute path of the directory that init populates.
func (r *Root) DataDirectory() string {
	return r.Files.Path(cmp.Or(r.getenv("TF_DATA_DIR"), ".terraform"))
}

// readExplicitWorkspace returns the workspace that TF_WORKSPACE or `workspace select` specifies, or "".
func (r *Root) readExplicitWorkspace() string {
	content, _ := source.ReadRegular(filepath.Join(r.DataDirectory(), "environment"))
	return cmp.Or(r.getenv("TF_WORKSPACE"), strings.TrimSpace(string(content)))
}

// ReadWorkspace returns the current workspace, or "" if a cloud or remote backend determines it.
func (r *Root) ReadWorkspace() string {
	workspace := r.readExplicitWorkspace()
	backend := r.Tree.Module.Backend
	hasRemoteWorkspaces := backend != nil && (backend.Type == "cloud" || backend.Type == "remote")
	if workspace == "" && !hasRemoteWorkspaces {
		return "default"
	}
	return workspace
}

// collectVarFlags returns the variable flags from TF_CLI_ARGS, followed by those of the command line.
// As in the engine, a file name in TF_CLI_ARGS is relative to the root module.
func (r *Root) collectVarFlags() (flags []config.VarFlag, err error) {
	arguments, err := engine.ParseEnvironmentArgs(r.getenv, cmp.Or(r.options.EngineCommand, "plan"))
	if err != nil {
		return nil, err
	}
	for _, argument := range arguments {
		if argument.Name == "var" || argument.Name == "var-file" {
			flags = append(flags, config.VarFlag{Value: argument.Value, IsFile: argument.Name == "var-file"})
		}
	}
	for _, flag := range r.options.Vars {
		if flag.IsFile {
			flag.Value = ResolveFlagPath(r.Files.RootDirectory, flag.Value)
		}
		flags = append(flags, flag)
	}
	return flags, nil
}

// ResolveFlagPath returns the absolute form of path, the value of a command-line flag. If path does not exist
// relative to the working directory, it is resolved against rootDirectory, as with the engine's -chdir.
func ResolveFlagPath(rootDirectory, path string) string {
	absolutePath, err := filepath.Abs(path)
	if err == nil {
		_, err = os.Stat(absolutePath)
	}
	if err != nil {
		return paths.Resolve(rootDirectory, path)
	}
	return absolutePath
}

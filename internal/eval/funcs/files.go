package funcs

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"

	"willapply/internal/paths"
	"willapply/internal/source"
)

// MissingFileError is the error of a file function whose file does not exist.
type MissingFileError struct {
	Path string
	// IsAbsolute is true if Path is absolute or starts with ~, and is thus independent of the root module.
	IsAbsolute bool
}

func (e MissingFileError) Error() string { return fmt.Sprintf("there is no file %q", e.Path) }

// ResolveFile returns the absolute form of path, resolved as the file functions do. It returns a MissingFileError if
// the file does not exist, and another error if source.CheckRegular rejects it.
func ResolveFile(rootDirectory, path string) (string, error) {
	resolved, err := paths.ExpandHome(path)
	if err != nil {
		return "", err
	}
	isAbsolute := filepath.IsAbs(resolved)
	resolved = paths.Resolve(rootDirectory, resolved)
	err = source.CheckRegular(resolved)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", MissingFileError{Path: path, IsAbsolute: isAbsolute}
	case err != nil:
		return "", fmt.Errorf("cannot read %q: %w", path, err)
	}
	return resolved, nil
}

// wrapFileFunction restricts wrapped to regular files within the size limit. If isHash is true, a larger file yields
// unknown instead of an error, because deployment archives often exceed the limit.
func wrapFileFunction(rootDirectory string, wrapped function.Function, isHash bool) function.Function {
	return function.New(&function.Spec{
		Params: []function.Parameter{{Name: "path", Type: cty.String}},
		Type:   function.StaticReturnType(cty.String),
		Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
			_, err := ResolveFile(rootDirectory, args[0].AsString())
			if isHash && errors.Is(err, source.ErrTooLarge) {
				return cty.UnknownVal(cty.String), nil
			}
			if err != nil {
				return cty.NilVal, err
			}
			return wrapped.Call(args)
		},
	})
}

// newAbspathFunction returns an abspath function that resolves against rootDirectory, the engine's working directory.
func newAbspathFunction(rootDirectory string) function.Function {
	return newStringFunction(func(path string) (string, error) {
		return filepath.ToSlash(paths.Resolve(rootDirectory, path)), nil
	})
}

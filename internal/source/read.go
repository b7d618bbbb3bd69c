package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
)

// MaxFileSize is the size limit in bytes of a configuration file, and of a file that a function reads.
const MaxFileSize = 64 << 20

var (
	// ErrIrregular is the error for a directory, a device or a pipe.
	ErrIrregular = errors.New("not a regular file")
	// ErrTooLarge is the error for a file that exceeds MaxFileSize.
	ErrTooLarge = fmt.Errorf("larger than the limit of %d MiB", MaxFileSize>>20)
)

// CheckRegular returns an error unless path is a regular file within MaxFileSize. Reading any other file could block
// or never end. The error does not contain path.
func CheckRegular(path string) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return UnwrapPathError(err)
	case !info.Mode().IsRegular():
		return ErrIrregular
	case info.Size() > MaxFileSize:
		return ErrTooLarge
	}
	return nil
}

// ReadRegular reads the file at path if it passes CheckRegular.
func ReadRegular(path string) ([]byte, error) {
	if err := CheckRegular(path); err != nil {
		return nil, err
	}
	content, err := os.ReadFile(path)
	return content, UnwrapPathError(err)
}

// IsPipe reports whether path resolves to a named pipe.
func IsPipe(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode()&fs.ModeNamedPipe != 0
}

// ReadUpTo reads the file or pipe at path. It returns errTooLarge if the content exceeds maxBytes.
func ReadUpTo(path string, maxBytes int64, errTooLarge error) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, UnwrapPathError(err)
	}
	defer func() { _ = file.Close() }()
	content, err := io.ReadAll(io.LimitReader(file, maxBytes+1))
	if int64(len(content)) > maxBytes {
		return nil, errTooLarge
	}
	return content, UnwrapPathError(err)
}

// UnwrapPathError returns err without the operation and the path of an fs.PathError.
func UnwrapPathError(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}

package source

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"willapply/internal/paths"
)

// Change is the new content of a file. Old is the content that was read, or nil if the file did not exist.
type Change struct {
	Name     string
	Old, New []byte
}

var (
	// ErrModified is the error for a file whose content differs from the content that was read.
	ErrModified = errors.New("it has changed since it was read")
	// ErrReadOnly is the error for a file that the user may not write.
	ErrReadOnly = errors.New("it is read-only")

	errLocked = errors.New("another run is writing to its directory")
)

const (
	lockTimeout       = 10 * time.Second
	lockRetryInterval = 5 * time.Millisecond
)

// Write applies changes. It writes every temporary file before it replaces any file, so a full disk
// changes none. It returns ErrModified, and changes nothing, if a file differs from Change.Old.
func (f *Files) Write(changes []Change) error {
	unlock, err := f.lockDirectories(changes)
	if err != nil {
		return err
	}
	defer unlock()

	var writes []*pendingWrite
	defer func() {
		for _, write := range writes {
			write.removeTempFile()
		}
	}()
	changeByPath := map[string]Change{}
	for _, change := range changes {
		path := paths.ResolveSymlinks(f.Path(change.Name))
		alias, isAlias := changeByPath[path]
		if isAlias && bytes.Equal(alias.New, change.New) {
			continue
		}
		if isAlias {
			return fmt.Errorf("cannot write %s: it is the same file as %s, which has a different change",
				change.Name, alias.Name)
		}
		write, err := prepareWrite(path, change.New)
		if err != nil {
			return wrapWriteError(change, err)
		}
		changeByPath[path] = change
		writes = append(writes, write)
	}
	for _, write := range writes {
		content, _ := ReadRegular(write.path) // An unreadable file differs from any content that was read.
		if change := changeByPath[write.path]; !bytes.Equal(content, change.Old) {
			return wrapWriteError(change, ErrModified)
		}
	}
	for _, write := range writes {
		if err := write.commit(); err != nil {
			return wrapWriteError(changeByPath[write.path], err)
		}
	}
	return nil
}

func wrapWriteError(change Change, err error) error {
	return fmt.Errorf("cannot write %s: %w", change.Name, UnwrapPathError(err))
}

// lockDirectories creates and locks the directories of changes, in sorted order to avoid deadlock.
func (f *Files) lockDirectories(changes []Change) (unlock func(), err error) {
	getDirectory := func(change Change) string { return filepath.Dir(paths.ResolveSymlinks(f.Path(change.Name))) }
	changeByDirectory := map[string]Change{}
	var directories []string
	for _, change := range changes {
		directory := getDirectory(change)
		changeByDirectory[directory] = change
		directories = append(directories, directory)
	}
	slices.Sort(directories)

	var unlocks []func()
	unlockAll := func() {
		for _, unlock := range unlocks {
			unlock()
		}
	}
	for _, directory := range slices.Compact(directories) {
		err := os.MkdirAll(directory, 0o755)
		if err == nil {
			unlock, err = lockDirectory(directory)
		}
		if err != nil {
			unlockAll()
			return nil, wrapWriteError(changeByDirectory[directory], err)
		}
		unlocks = append(unlocks, unlock)
	}
	return unlockAll, nil
}

// lockDirectory waits up to lockTimeout for the lock. The system releases it if the process is killed.
func lockDirectory(directory string) (unlock func(), err error) {
	deadline := time.Now().Add(lockTimeout)
	for {
		unlock, err := tryLockDirectory(directory)
		if !errors.Is(err, errLocked) || time.Now().After(deadline) {
			return unlock, err
		}
		time.Sleep(lockRetryInterval)
	}
}

// Replace sets the content of the file that path resolves to, or leaves the file unchanged.
// A device, a pipe or a file descriptor such as /dev/stdout is written directly.
func Replace(path string, content []byte) error {
	target, isFile := resolveOutputFile(path)
	if !isFile {
		return os.WriteFile(path, content, 0o644)
	}
	unlock, err := lockDirectory(filepath.Dir(target))
	if err != nil {
		return err
	}
	defer unlock()

	write, err := prepareWrite(target, content)
	if err != nil {
		return err
	}
	defer write.removeTempFile()
	return write.commit()
}

// resolveOutputFile follows symbolic links, and reports whether path is a regular file or does not exist.
func resolveOutputFile(path string) (target string, isFile bool) {
	const maxLinkCount = 40
	for range maxLinkCount {
		if strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/") {
			break
		}
		next, err := os.Readlink(path)
		if err != nil {
			info, err := os.Lstat(path)
			return path, err != nil || info.Mode().IsRegular()
		}
		if !filepath.IsAbs(next) {
			next = filepath.Join(paths.ResolveSymlinks(filepath.Dir(path)), next)
		}
		path = next
	}
	return path, false
}

// CheckWritable returns ErrReadOnly if Write may not change the file at path. A mode without
// write permission counts for the superuser too.
func CheckWritable(path string) error {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return UnwrapPathError(err)
	}
	if info.Mode().Perm()&0o222 == 0 || !hasWriteAccess(paths.ResolveSymlinks(path)) {
		return ErrReadOnly
	}
	return nil
}

package cache

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// checksumSection stores the checksum of each directory entry.
const checksumSection = "checksums"

// SealTree records the checksum of the directory entry at d.Path(section, key).
func (d Dir) SealTree(section, key string) error {
	sum, err := hashTree(d.Path(section, key))
	if err != nil {
		return err
	}
	d.Store(checksumSection, ComputeKey(section, key), sum)
	return nil
}

// VerifyTree reports whether the directory entry at d.Path(section, key) is unchanged since SealTree.
func (d Dir) VerifyTree(section, key string) bool {
	expected, isSealed := d.Load[string](checksumSection, ComputeKey(section, key))
	if !isSealed {
		return false
	}
	actual, err := hashTree(d.Path(section, key))
	return err == nil && actual == expected
}

// hashTree hashes the names, types, contents and link targets below root. It skips .git directories, which a check
// does not read.
func hashTree(root string) (string, error) {
	hash := sha256.New()
	buffer := make([]byte, 64<<10)
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && entry.Name() == ".git" {
			return fs.SkipDir
		}
		target := ""
		var size int64
		switch {
		case entry.Type().IsRegular():
			size, err = copyFile(hash, path, buffer)
		case entry.Type()&fs.ModeSymlink != 0:
			target, err = os.Readlink(path)
		}
		_, _ = fmt.Fprintf(hash, "\x00%q %v %q %d\x00", path, entry.Type(), target, size) // A hash never fails.
		return err
	})
	return hex.EncodeToString(hash.Sum(nil)), err
}

func copyFile(w io.Writer, path string, buffer []byte) (int64, error) {
	file, err := os.Open(path)
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()

	// Without the wrapper, File.WriteTo would allocate a buffer for each file.
	return io.CopyBuffer(w, struct{ io.Reader }{file}, buffer)
}

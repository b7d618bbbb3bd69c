// Package cache stores results on disk between runs. A missing, read-only or corrupt cache never changes a result.
package cache

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// Dir is the directory of a cache. The empty Dir disables caching.
type Dir string

// Default returns WILLAPPLY_CACHE_DIR, or else the subdirectory willapply of the user's cache directory.
func Default() Dir {
	if dir := os.Getenv("WILLAPPLY_CACHE_DIR"); dir != "" {
		absolute, _ := filepath.Abs(dir) // An error disables caching.
		return Dir(absolute)
	}
	dir, err := os.UserCacheDir()
	if err != nil {
		return ""
	}
	return Dir(filepath.Join(dir, "willapply"))
}

// ComputeKey hashes parts into a key that is a valid file name.
func ComputeKey(parts ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(parts, "\x00")))
	return hex.EncodeToString(sum[:12])
}

// ComputeExecutableKey returns a key that depends on the resolved path, the size and the modification time of path.
func ComputeExecutableKey(path string) (string, error) {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil {
		return "", err
	}
	info, err := os.Stat(resolved)
	if err != nil {
		return "", err
	}
	return ComputeKey(resolved, fmt.Sprint(info.Size(), info.ModTime().UnixNano())), nil
}

// Path returns the path of an entry, or "" if caching is disabled.
func (d Dir) Path(section, key string) string {
	if d == "" {
		return ""
	}
	return filepath.Join(string(d), section, key)
}

// Load reads an entry. It reports false if the entry is missing or corrupt.
func (d Dir) Load[T any](section, key string) (value T, ok bool) {
	data, err := os.ReadFile(d.Path(section, key))
	sum, data, _ := bytes.Cut(data, []byte("\n"))
	if err != nil || string(sum) != computeChecksum(key, data) || json.Unmarshal(data, &value) != nil {
		var zero T
		return zero, false
	}
	return value, true
}

// computeChecksum returns the first line of an entry. It detects corruption that leaves valid JSON.
func computeChecksum(key string, data []byte) string { return ComputeKey(key, string(data)) }

// Store writes an entry atomically. It ignores errors.
func (d Dir) Store[T any](section, key string, value T) {
	path := d.Path(section, key)
	data, err := json.Marshal(value)
	if path == "" || err != nil || os.MkdirAll(filepath.Dir(path), 0o700) != nil {
		return
	}
	tempFile, err := os.CreateTemp(filepath.Dir(path), ".new-")
	if err != nil {
		return
	}
	_, err = fmt.Fprintf(tempFile, "%s\n%s", computeChecksum(key, data), data)
	if tempFile.Close() != nil || err != nil || os.Rename(tempFile.Name(), path) != nil {
		_ = os.Remove(tempFile.Name())
	}
}

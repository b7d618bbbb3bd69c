package snapshot

import (
	"bytes"
	"fmt"
	"os"

	"willapply/internal/schema"
)

// ReadFile returns all entries of the snapshot at path.
func ReadFile[T any](path string) (map[schema.Name]*T, error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	reader, err := Open[T](bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return reader.ReadAll()
}

// WriteFile writes a snapshot with entries to path.
func WriteFile[T any](path string, entries map[schema.Name]*T) error {
	content, err := Encode(entries)
	if err != nil {
		return err
	}
	return os.WriteFile(path, content, 0o644)
}

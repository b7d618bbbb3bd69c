package cache_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"willapply/internal/cache"
)

func TestCorruptEntryIsAMiss(t *testing.T) {
	directory := cache.Dir(t.TempDir())
	directory.Store("section", "key", []int{12, 34})
	path := directory.Path("section", "key")
	valid, err := os.ReadFile(path)
	if _, ok := directory.Load[[]int]("section", "key"); err != nil || !ok {
		t.Fatal("the entry was not stored", err)
	}
	for offset := range valid {
		withFlippedBit := bytes.Clone(valid)
		withFlippedBit[offset] ^= 1
		for _, corrupt := range [][]byte{valid[:offset], withFlippedBit, []byte("null")} {
			if err := os.WriteFile(path, corrupt, 0o600); err != nil {
				t.Fatal(err)
			}
			if value, ok := directory.Load[[]int]("section", "key"); ok {
				t.Fatalf("Load returned %v for the entry %q", value, corrupt)
			}
		}
	}
}

func TestUnwritableCacheStoresNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(path, nil, 0o400); err != nil {
		t.Fatal(err)
	}
	cache.Dir(path).Store("section", "key", 1)
	if value, ok := cache.Dir(path).Load[int]("section", "key"); ok {
		t.Errorf("Load returned %v", value)
	}
}

func TestConcurrentStoresAreAtomic(t *testing.T) {
	const entryLength = 50_000
	directory := cache.Dir(t.TempDir())
	var writers sync.WaitGroup
	for _, letter := range []string{"a", "b", "c", "d"} {
		writers.Go(func() {
			for range 30 {
				directory.Store("section", "key", strings.Repeat(letter, entryLength))
				value, ok := directory.Load[string]("section", "key")
				if ok && value != strings.Repeat(value[:1], entryLength) {
					t.Error("Load returned a mixture of two entries")
				}
			}
		})
	}
	writers.Wait()
	if entries, err := os.ReadDir(directory.Path("section", "")); err != nil || len(entries) != 1 {
		t.Errorf("the section contains %v (%v), expected one entry", entries, err)
	}
}

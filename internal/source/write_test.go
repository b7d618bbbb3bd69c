package source

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

// TestRunsAtOnceLoseNoChange has each run add a byte to what it has read.
func TestRunsAtOnceLoseNoChange(t *testing.T) {
	files := NewFiles(t.TempDir())
	var written atomic.Int64
	var runs sync.WaitGroup
	for range 8 {
		runs.Go(func() {
			for range 20 {
				old, _ := files.ReadRaw("a")
				if files.Write([]Change{{"a", old, []byte(string(old) + "x")}}) == nil {
					written.Add(1)
				}
			}
		})
	}
	runs.Wait()
	entries, _ := os.ReadDir(files.RootDirectory)
	if text, err := files.ReadRaw("a"); err != nil || int64(len(text)) != written.Load() || len(entries) != 1 {
		t.Errorf("%d changes were made, and %v has %q (%v)", written.Load(), entries, text, err)
	}
}

func TestOneFileUnderTwoNames(t *testing.T) {
	files := NewFiles(t.TempDir())
	if err := Replace(files.Path("a"), []byte("old")); err != nil {
		t.Fatal(err)
	} else if err := os.Symlink("a", filepath.Join(files.RootDirectory, "b")); err != nil {
		t.Skip(err)
	}
	change := func(name, text string) Change { return Change{name, []byte("old"), []byte(text)} }
	err := files.Write([]Change{change("a", "one"), change("b", "other")})
	if err == nil || !strings.Contains(err.Error(), "same file") {
		t.Error(err)
	}
	err = files.Write([]Change{change("a", "new"), change("b", "new")})
	if text, _ := files.ReadRaw("b"); err != nil || string(text) != "new" {
		t.Errorf("%q, %v", text, err)
	}
}

// Command compile-rows compiles the row files in each directory DIR/PROVIDER to DIR/PROVIDER.snapshot.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"willapply/internal/providers/snapshot"
	"willapply/internal/rules/constraints/rowfile"
)

func main() {
	if err := compileProviders(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "compile-rows:", err)
		os.Exit(1)
	}
}

func compileProviders(args []string) error {
	if len(args) != 1 {
		return errors.New("usage: compile-rows DIR")
	}
	entries, err := os.ReadDir(args[0])
	if err != nil {
		return err
	}
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		if err := compileDirectory(filepath.Join(args[0], entry.Name())); err != nil {
			return err
		}
	}
	return nil
}

func compileDirectory(directory string) error {
	rowsByType, err := rowfile.ParseDirectory(directory)
	if err != nil {
		return err
	}
	return snapshot.WriteFile(directory+snapshot.Extension, rowsByType)
}

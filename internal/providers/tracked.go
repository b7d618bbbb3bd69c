package providers

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"willapply/internal/git"
)

// checkBinaryUntracked returns an error if git tracks binaryPath or any symbolic link that leads to it.
// Otherwise, checking an untrusted repository would execute code from that repository.
func checkBinaryUntracked(ctx context.Context, binaryPath string) error {
	const maxSymlinks = 40
	queue := []string{binaryPath}
	for i := 0; i < len(queue); i++ {
		if i > maxSymlinks {
			return fmt.Errorf("the path of the provider binary has more than %d symbolic links", maxSymlinks)
		}
		targets, err := checkPathUntracked(ctx, queue[i])
		if err != nil {
			return err
		}
		queue = append(queue, targets...)
	}
	return nil
}

// checkPathUntracked returns an error if git tracks a file or symbolic link among path and its ancestors.
// It returns the targets of those links.
func checkPathUntracked(ctx context.Context, path string) (targets []string, err error) {
	for ; path != filepath.Dir(path); path = filepath.Dir(path) {
		info, err := os.Lstat(path)
		if err != nil {
			return nil, err
		}
		if info.IsDir() && info.Mode()&os.ModeSymlink == 0 {
			continue
		}
		directory, err := filepath.EvalSymlinks(filepath.Dir(path))
		if err != nil {
			return nil, err
		}
		isTracked, err := git.IsTracked(ctx, directory, info.Name())
		if err != nil {
			return nil, fmt.Errorf("cannot determine whether git tracks the provider binary: %w", err)
		}
		if isTracked {
			return nil, fmt.Errorf("git tracks %s, so the provider is not started", info.Name())
		}
		if target, err := os.Readlink(path); err == nil {
			if !filepath.IsAbs(target) {
				target = filepath.Join(directory, target)
			}
			targets = append(targets, target)
		}
	}
	return targets, nil
}

package main

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/hashicorp/go-version"
)

// typesDirectory contains index.json and the type files in the provider's repository.
const typesDirectory = "internal/azure/generated"

// supportedReleases excludes prereleases, and the releases whose type files have an older format.
var supportedReleases = version.MustConstraints(version.NewConstraint(">= 1.13.0"))

// repository is the path of a git repository.
type repository string

func (r repository) runGit(ctx context.Context, args ...string) ([]byte, error) {
	command := exec.CommandContext(ctx, "git", append([]string{"-C", string(r)}, args...)...)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("git %s: %w", strings.Join(args, " "), err)
	}
	return output, nil
}

// listReleaseTags returns the tags of the supported releases, oldest first.
func (r repository) listReleaseTags(ctx context.Context) ([]string, error) {
	output, err := r.runGit(ctx, "tag", "--sort=version:refname")
	if err != nil {
		return nil, err
	}
	tags := slices.DeleteFunc(strings.Fields(string(output)), func(tag string) bool {
		parsed, err := version.NewVersion(tag)
		return err != nil || !supportedReleases.Check(parsed)
	})
	if len(tags) == 0 {
		return nil, fmt.Errorf("%s has no release tag %s", r, supportedReleases)
	}
	return tags, nil
}

// listBlobIDs maps each path in typesDirectory at tag to the ID of its content.
func (r repository) listBlobIDs(ctx context.Context, tag string) (map[string]string, error) {
	output, err := r.runGit(ctx, "ls-tree", "-r", "--format=%(objectname) %(path)", tag+":"+typesDirectory)
	blobIDs := map[string]string{}
	for line := range strings.Lines(string(output)) {
		blobID, path, _ := strings.Cut(strings.TrimSpace(line), " ")
		blobIDs[path] = blobID
	}
	return blobIDs, err
}

// decodeBlob decodes the JSON file with the given ID.
func decodeBlob[T any](ctx context.Context, source repository, blobID string) (decoded T, err error) {
	content, err := source.runGit(ctx, "cat-file", "blob", blobID)
	if err == nil {
		err = json.Unmarshal(content, &decoded)
	}
	return decoded, err
}

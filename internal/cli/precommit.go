package cli

import "os"

// resolveChangedRef returns the git ref to use for --changed=ref, or "" to check all roots.
//
// The pre-commit hooks pass HEAD, which is correct only during a commit. `pre-commit run --all-files` and
// `pre-commit run --from-ref` usually run in a clean checkout, where nothing differs from HEAD.
func resolveChangedRef(ref string) string {
	isCommit := os.Getenv("GIT_INDEX_FILE") != "" // git sets the variable for commit hooks.
	if ref != "HEAD" || os.Getenv("PRE_COMMIT") != "1" || isCommit {
		return ref
	}
	return os.Getenv("PRE_COMMIT_FROM_REF")
}

package constraints_test

import (
	"testing"

	"willapply/internal/testutil/ruletest"
)

func TestArchives(t *testing.T) {
	ruletest.RunArchives(t, "testdata/*.txtar")
}

package multicloud_test

import (
	"testing"

	"willapply/internal/testutil/ruletest"
)

func TestMain(m *testing.M) { ruletest.Main(m) }

func TestRules(t *testing.T) {
	t.Setenv("PATH", t.TempDir()) // provisioner-program must not find the executables of this machine.
	ruletest.RunArchives(t, "testdata/*.txtar")
}

package providerschema_test

import (
	"testing"

	"willapply/internal/testutil/ruletest"
)

func TestMain(m *testing.M) { ruletest.Main(m) }

func TestFindingsMatchAnnotations(t *testing.T) { ruletest.RunArchives(t, "testdata/*.txtar") }

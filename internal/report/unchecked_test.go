package report

import (
	"fmt"
	"strings"
	"testing"

	"willapply/internal/check"
	"willapply/internal/diag"
)

func TestUncheckedListIsTruncatedByPriority(t *testing.T) {
	var result check.Result
	for i := range 30 {
		root := fmt.Sprint("env", i)
		result.Unchecked = append(result.Unchecked,
			diag.Unchecked{Root: root, What: "the instances of a.b", Why: "reason " + root},
			diag.Unchecked{Root: root, What: fmt.Sprint("the arguments of p", i%4), Why: "no schema", Remedy: "Run init."})
	}
	fatal := diag.Unchecked{Root: "last", What: "the root", Why: "permission denied", IsFatal: true}
	result.Unchecked = append(result.Unchecked, fatal)
	lines := strings.Split(formatUncheckedText(&result), "\n")
	if len(lines) != 12 {
		t.Fatalf("lines = %q, expected 12", lines)
	}
	for index, expected := range map[int]string{
		1:  "  - the root (last): permission denied.",
		2:  "  - the arguments of p0, p1, p2, and 1 more (env0, env1, and 28 more): no schema. Run init.",
		3:  "  - the instances of a.b (env0): reason env0.",
		11: "  - 22 more, which --format json and html list.",
	} {
		if lines[index] != expected {
			t.Errorf("line %d = %q, expected %q", index, lines[index], expected)
		}
	}
}

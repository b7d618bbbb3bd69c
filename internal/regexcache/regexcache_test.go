package regexcache

import "testing"

func TestMustCompileCachesByPattern(t *testing.T) {
	first := MustCompile(`^a+$`)
	if !first.MatchString("aa") || MustCompile(`^a+$`) != first || MustCompile(`^b+$`) == first {
		t.Error("MustCompile must return one compiled expression for each pattern")
	}
}

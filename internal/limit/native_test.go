package limit

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// FuzzByteScanAgreesWithTokenCheck asserts that checkTokens accepts all content that isTriviallyWithinLimits accepts.
func FuzzByteScanAgreesWithTokenCheck(f *testing.F) {
	fragments := []string{"(", "[a]", `["]"`, "(#)\n", "(/*)*/", "%{if a}", `"${`, "(]", "1.", "1e1-", "!", "a=="}
	for _, fragment := range fragments {
		f.Add("", fragment, uint16(MaxBrackets+1))
		f.Add(`"`, fragment, uint16(MaxOperators+1))
	}
	f.Fuzz(func(t *testing.T, prefix, fragment string, repeatCount uint16) {
		content := []byte(prefix + strings.Repeat(fragment[:min(len(fragment), 12)], int(repeatCount)%(2*MaxOperators)))
		if !isTriviallyWithinLimits(content) {
			return
		}
		tokens, _ := hclsyntax.LexConfig(content, "", hcl.InitialPos)
		if diags := checkTokens(tokens); diags != nil {
			t.Fatal(diags)
		}
	})
}

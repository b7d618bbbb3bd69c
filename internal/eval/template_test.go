package eval

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// renderTemplate returns the value of body, or the first error from parsing or evaluation.
func renderTemplate(body hclsyntax.Expression, diags hcl.Diagnostics) string {
	if diags.HasErrors() {
		return diags[0].Error()
	}
	value, diags := body.Value(nil)
	if diags.HasErrors() {
		return diags[0].Error()
	}
	return value.AsString()
}

func TestParseTemplateInChunksMatchesHCL(t *testing.T) {
	const contentLength = 13_000 // more than three chunks
	tests := []struct{ name, repeatedLines string }{
		{name: "escaped interpolation", repeatedLines: "plain $${text}\n"},
		{name: "multiline interpolation", repeatedLines: "a ${1 +\n 2}\n"},
		{name: "for directive", repeatedLines: "%{ for n in [1, 2] }\n  ${n}\n%{ endfor }\n"},
		{name: "strip markers", repeatedLines: "trimmed  \n${~ 1 ~}  \n  %{~ if true ~}\n  b\n%{~ endif ~}\n\n"},
	}
	for _, test := range tests {
		for _, suffix := range []string{"", "${3}", "${1 +}", "%{ endif }", "${[][0]}"} {
			t.Run(test.name+" "+suffix, func(t *testing.T) {
				content := []byte(strings.Repeat(test.repeatedLines, contentLength/len(test.repeatedLines)) + suffix)

				actual := renderTemplate(parseTemplateInChunks(content, "a.tftpl"))
				expected := renderTemplate(hclsyntax.ParseTemplate(content, "a.tftpl", hcl.InitialPos))
				if actual != expected {
					t.Errorf("result = %.200q, expected %.200q", actual, expected)
				}
			})
		}
	}
}

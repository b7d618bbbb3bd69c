package source

import (
	"strings"
	"testing"

	"github.com/hashicorp/hcl/v2"
)

func TestExcerptRedactsCredentials(t *testing.T) {
	tests := []struct {
		name, content, selected string
		expected                Excerpt
	}{
		{
			name:     "secret after the range",
			content:  `a { access_key = "x\"y" }`,
			selected: "access_key",
			expected: Excerpt{Before: "a { ", Inside: "access_key", After: ` = "(sensitive)" }`},
		},
		{
			name:     "range inside a secret",
			content:  `url = "https://me:xyz@example.com"`,
			selected: "y",
			expected: Excerpt{Before: `url = "https://me:`, Inside: "(sensitive)", After: `@example.com"`},
		},
		{
			name:     "name in an earlier line",
			content:  "token = <<EOT\nxyz\nEOT\n",
			selected: "xyz",
			expected: Excerpt{Inside: "(sensitive)"},
		},
		{
			name:     "reference",
			content:  `token = var.y`,
			selected: "var.y",
			expected: Excerpt{Before: "token = ", Inside: "var.y"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			files := NewFiles("")
			files.SetContent("main.tf", []byte(test.content))
			start := strings.Index(test.content, test.selected)

			actual, _ := files.Excerpt(hcl.Range{
				Filename: "main.tf",
				Start:    hcl.Pos{Line: 1, Byte: start},
				End:      hcl.Pos{Byte: start + len(test.selected)},
			})
			if actual != test.expected {
				t.Errorf("Excerpt() = %q, expected %q", actual, test.expected)
			}
		})
	}
}

package query

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclwrite"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/diag"
	"willapply/internal/textfmt"
)

// ReportMissingPrerequisite is like ReportWarningIf for an account-wide prerequisite, which grant creates.
func (o Object) ReportMissingPrerequisite(grant diag.Grant, assumption, summary string, conditions ...Condition) bool {
	firstNewIndex := len(o.runner.Findings)
	isTrue := o.ReportWarningIf(assumption, summary, conditions...)
	for i := firstNewIndex; i < len(o.runner.Findings); i++ {
		o.runner.Findings[i].Grant = grant
	}
	return isTrue
}

// IsSecret reports whether v is redacted in output. A grant must not contain such a value.
func (v Value) IsSecret() bool {
	return v.rawValue().ContainsMarked() || strings.Contains(v.String(), "(sensitive)")
}

// GrantBuilder accumulates the resources and the equivalent commands of a diag.Grant. The zero value is empty.
type GrantBuilder struct {
	blocks   []*hclwrite.Block
	commands []string
}

// AddResource appends a resource block and returns its body. arguments alternates names and string values.
func (b *GrantBuilder) AddResource(typeName, label string, arguments ...string) *hclwrite.Body {
	block := hclwrite.NewBlock("resource", []string{typeName, label})
	for pair := range slices.Chunk(arguments, 2) {
		block.Body().SetAttributeValue(pair[0], cty.StringVal(pair[1]))
	}
	b.blocks = append(b.blocks, block)
	return block.Body()
}

// AddCommand appends a command for the cloud's CLI. Each element of arguments is quoted for the shell.
func (b *GrantBuilder) AddCommand(arguments ...string) {
	b.commands = append(b.commands, textfmt.QuoteShellCommand(arguments...))
}

// Build returns the formatted resources, and the commands joined with "&&".
func (b *GrantBuilder) Build() diag.Grant {
	var resources []string
	for _, block := range b.blocks {
		resources = append(resources, string(hclwrite.Format(block.BuildTokens(nil).Bytes())))
	}
	return diag.Grant{Terraform: strings.Join(resources, "\n"), Command: strings.Join(b.commands, " &&\n")}
}

// AddDependsOn sets the depends_on argument of resource to a list that contains address.
func AddDependsOn(resource *hclwrite.Body, address string) {
	elements := []hclwrite.Tokens{hclwrite.TokensForIdentifier(address)}
	resource.SetAttributeRaw("depends_on", hclwrite.TokensForTuple(elements))
}

package infer

import (
	"fmt"
	"log"
	"strings"

	"github.com/hashicorp/terraform-plugin-go/tfprotov6"
	"github.com/hashicorp/terraform-plugin-go/tftypes"
)

// gatewaySchema describes the data source fake_gateway, whose messages suggest more than its validators enforce.
var gatewaySchema = &tfprotov6.Schema{Block: &tfprotov6.SchemaBlock{
	Attributes: []*tfprotov6.SchemaAttribute{
		{Name: "certificate", Type: tftypes.String, Optional: true},
		{Name: "mode", Type: tftypes.String, Optional: true},
		{Name: "properties", Type: tftypes.Map{ElementType: tftypes.String}, Optional: true},
		{Name: "uses_tls", Type: tftypes.Bool, Optional: true},
		{Name: "zone", Type: tftypes.String, Required: true},
	},
	BlockTypes: []*tfprotov6.SchemaNestedBlock{{
		TypeName: "rule",
		Nesting:  tfprotov6.SchemaNestedBlockNestingModeSet,
		Block: &tfprotov6.SchemaBlock{BlockTypes: []*tfprotov6.SchemaNestedBlock{{
			TypeName: "target",
			Nesting:  tfprotov6.SchemaNestedBlockNestingModeList,
			Block:    &tfprotov6.SchemaBlock{},
		}}},
	}},
}}

// validateGateway returns the errors for a fake_gateway. As in the plugin framework, paths end at the first set.
func validateGateway(config *tfprotov6.DynamicValue) (diags []*tfprotov6.Diagnostic) {
	addError := func(name, detail string) {
		diags = append(diags, &tfprotov6.Diagnostic{
			Severity:  tfprotov6.DiagnosticSeverityError,
			Summary:   "Invalid Attribute",
			Detail:    detail,
			Attribute: tftypes.NewAttributePath().WithAttributeName(name),
		})
	}
	object, err := config.Unmarshal(gatewaySchema.ValueType())
	if err != nil {
		log.Fatal(err)
	}
	arguments := decodeValue[map[string]tftypes.Value](object)
	if decodeValue[bool](arguments["uses_tls"]) && arguments["certificate"].IsNull() {
		addError("uses_tls", `Attribute "certificate" must be specified when "uses_tls" is specified`)
	}
	// No message mentions the mode "legacy", or that the zone "old" permits any mode.
	mode := decodeValue[*string](arguments["mode"])
	isLegacyZone := decodeValue[string](arguments["zone"]) == "old"
	if mode != nil && !isOneOf("fast", "legacy")(*mode) && !isLegacyZone {
		addError("mode", `expected mode to be one of ["fast"], got `+*mode)
	}
	for name, value := range decodeValue[map[string]tftypes.Value](arguments["properties"]) {
		if name != "HOST" && name != "PORT" {
			addError("properties", `expected properties to be one of ["HOST" "PORT"], got `+name)
		}
		if strings.TrimSpace(decodeValue[string](value)) == "" {
			addError("properties", "expected properties to not be an empty string or whitespace")
		}
	}
	for _, rule := range decodeValue[[]tftypes.Value](arguments["rule"]) {
		if len(decodeValue[[]tftypes.Value](decodeValue[map[string]tftypes.Value](rule)["target"])) == 0 {
			addError("rule", fmt.Sprintf(`Block rule[Value({"target":[]})].target %s`, requiredBlockMessage))
		}
	}
	return diags
}

// decodeValue converts value to a Go value. It terminates the provider if the types do not match.
func decodeValue[T any](value tftypes.Value) (decoded T) {
	if err := value.As(&decoded); err != nil {
		log.Fatal(err)
	}
	return decoded
}

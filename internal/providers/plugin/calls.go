package plugin

import (
	"context"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/msgpack"
	"google.golang.org/protobuf/encoding/protowire"

	"willapply/internal/schema"
)

var (
	getSchemaMethod        = rpcMethod{v5: "GetSchema", v6: "GetProviderSchema"}
	validateProviderMethod = rpcMethod{v5: "PrepareProviderConfig", v6: "ValidateProviderConfig"}
	configureMethod        = rpcMethod{v5: "Configure", v6: "ConfigureProvider"}
	planMethod             = rpcMethod{v5: "PlanResourceChange", v6: "PlanResourceChange"}
	applyMethod            = rpcMethod{v5: "ApplyResourceChange", v6: "ApplyResourceChange"}

	validateResourceMethods = map[schema.Kind]rpcMethod{
		schema.Managed:   {v5: "ValidateResourceTypeConfig", v6: "ValidateResourceConfig"},
		schema.Data:      {v5: "ValidateDataSourceConfig", v6: "ValidateDataResourceConfig"},
		schema.Ephemeral: {v5: "ValidateEphemeralResourceConfig", v6: "ValidateEphemeralResourceConfig"},
	}
)

// Validate returns the provider's diagnostics for config, an unmarked value of type configType.
func (c *Client) Validate(
	ctx context.Context, name schema.Name, config cty.Value, configType cty.Type,
) ([]Diagnostic, error) {
	encoded, err := encodeDynamicValue(config, configType)
	if err != nil {
		return nil, err
	}
	if name.Kind == schema.Provider {
		request := message(nil).appendBytes(validateProviderConfig, encoded)
		response, err := c.invokeMethod(ctx, validateProviderMethod, request)
		return decodeDiagnostics(response, validateProviderDiagnostics), err
	}
	request := message(nil).appendBytes(validateTypeName, []byte(name.Type)).appendBytes(validateConfig, encoded)
	if name.Kind == schema.Managed {
		request = request.appendBytes(validateCapabilities, message(nil).appendTrue(capabilityWriteOnlyAllowed))
	}
	response, err := c.invokeMethod(ctx, validateResourceMethods[name.Kind], request)
	return decodeDiagnostics(response, validateDiagnostics), err
}

// Configure sends the provider configuration config, which some providers require before Plan.
func (c *Client) Configure(ctx context.Context, config cty.Value, configType cty.Type) ([]Diagnostic, error) {
	const engineVersion = "1.15.0"
	encoded, err := encodeDynamicValue(config, configType)
	if err != nil {
		return nil, err
	}
	request := message(nil).appendBytes(configureVersion, []byte(engineVersion)).appendBytes(configureConfig, encoded)
	response, err := c.invokeMethod(ctx, configureMethod, request)
	return decodeDiagnostics(response, configureDiagnostics), err
}

// Change is a provider's plan for one resource instance. If Errors is not empty, the other fields are unset.
type Change struct {
	Planned         cty.Value
	RequiresReplace []schema.Key
	Errors          []Diagnostic
	// private and identity are opaque data that Apply returns to the provider.
	private, identity message
}

// Plan returns the planned change from prior to proposed for a resource of type typeName.
// prior is null for a new instance. All three values have the type valueType.
func (c *Client) Plan(
	ctx context.Context, typeName string, prior, proposed, config cty.Value, valueType cty.Type,
) (Change, error) {
	request, err := encodeChangeRequest(typeName, prior, proposed, config, valueType)
	if err != nil {
		return Change{}, err
	}
	response, err := c.invokeMethod(ctx, planMethod, request)
	change := Change{Errors: FilterErrors(decodeDiagnostics(response, planDiagnostics))}
	if err != nil || len(change.Errors) > 0 {
		return change, err
	}
	for path := range response.iterateRepeated(planRequiresReplace) {
		change.RequiresReplace = append(change.RequiresReplace, decodeAttributePath(path))
	}
	change.private = response.getBytes(planPlannedPrivate)
	change.identity = response.getBytes(planPlannedIdentity)
	change.Planned, err = msgpack.Unmarshal(response.getBytes(planPlannedState).getBytes(dynamicValueMsgpack), valueType)
	return change, err
}

// Apply executes change, the result of Plan with the same other arguments, and returns the provider's errors.
func (c *Client) Apply(
	ctx context.Context, typeName string, prior cty.Value, change Change, config cty.Value, valueType cty.Type,
) ([]Diagnostic, error) {
	request, err := encodeChangeRequest(typeName, prior, change.Planned, config, valueType)
	if err != nil {
		return nil, err
	}
	request = request.appendBytes(applyPlannedPrivate, change.private)
	if len(change.identity) > 0 {
		request = request.appendBytes(applyPlannedIdentity, change.identity)
	}
	response, err := c.invokeMethod(ctx, applyMethod, request)
	return FilterErrors(decodeDiagnostics(response, applyDiagnostics)), err
}

// encodeChangeRequest returns the fields that the requests of Plan and Apply share.
func encodeChangeRequest(typeName string, prior, next, config cty.Value, valueType cty.Type) (message, error) {
	request := message(nil).appendBytes(changeTypeName, []byte(typeName))
	fieldNumbers := []protowire.Number{changePriorState, changeNextState, changeConfig}
	for i, value := range []cty.Value{prior, next, config} {
		encoded, err := encodeDynamicValue(value, valueType)
		if err != nil {
			return nil, err
		}
		request = request.appendBytes(fieldNumbers[i], encoded)
	}
	return request, nil
}

func encodeDynamicValue(value cty.Value, valueType cty.Type) (message, error) {
	encoded, err := msgpack.Marshal(value, valueType)
	return message(nil).appendBytes(dynamicValueMsgpack, encoded), err
}

// decodeDiagnostics decodes the repeated Diagnostic field of response with the number fieldNumber.
func decodeDiagnostics(response message, fieldNumber protowire.Number) []Diagnostic {
	const severityWarning = 2
	var diags []Diagnostic
	for encoded := range response.iterateRepeated(fieldNumber) {
		diags = append(diags, Diagnostic{
			IsWarning: encoded.getVarint(diagnosticSeverity) == severityWarning,
			Summary:   string(encoded.getBytes(diagnosticSummary)),
			Detail:    string(encoded.getBytes(diagnosticDetail)),
			Key:       decodeAttributePath(encoded.getBytes(diagnosticAttribute)),
		})
	}
	return diags
}

// decodeAttributePath returns the attribute names of an AttributePath message, without its element keys.
func decodeAttributePath(path message) schema.Key {
	var key schema.Key
	for step := range path.iterateRepeated(pathSteps) {
		if name := step.getBytes(stepAttributeName); len(name) > 0 {
			key = key.Child(string(name))
		}
	}
	return key
}

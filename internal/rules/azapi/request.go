package azapi

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/hashicorp/go-version"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
	ctyjson "github.com/zclconf/go-cty/cty/json"

	"willapply/internal/diag"
	"willapply/internal/eval"
	"willapply/internal/hclexpr"
	"willapply/internal/provenance"
	"willapply/internal/providers/azuretypes"
	"willapply/internal/rules/providerschema"
	"willapply/internal/textfmt"
)

const sensitiveBodyName = "sensitive_body"

// decodeBody returns the body argument, decoded if it is a JSON string. The result is unknown if that fails.
func (c checker) decodeBody() node {
	body := c.findArgument("body")
	if body.isNull() {
		return body
	}
	document, isEncoded := findEncodedDocument(body)
	if !isEncoded && (!body.hasValue() || body.value.Type() != cty.String) {
		return body
	}
	content, _ := body.asString()
	switch {
	case !c.release.acceptsJSONBody():
		c.report(body, diag.Finding{
			Rule:    diag.WrongType,
			Summary: "body must be an object, not a JSON string",
			Detail:  c.release.String() + " does not accept a string, as azapi 1 did.",
			Remedy:  "Remove the jsonencode call, or decode the string with jsondecode.",
		})
	case isEncoded:
		return document
	case json.Valid([]byte(content)):
		return parseDocument(body, []byte(content))
	case c.instance.Resource.Config.Type == resourceType:
		c.report(body, diag.Finding{
			Rule:    providerschema.InvalidValue,
			Summary: "body is not valid JSON",
			Detail:  c.release.String() + " accepts an object or its JSON encoding.",
		})
	}
	body.value = cty.DynamicVal
	return body
}

// findEncodedDocument returns the argument of the jsonencode call that produces body.
func findEncodedDocument(body node) (document node, found bool) {
	if ty := body.value.Type(); ty != cty.String && ty != cty.DynamicPseudoType {
		return body, false
	}
	origin := provenance.TraceBounded(body.expr).Origin()
	call, ok := origin.Expr.(*hclsyntax.FunctionCallExpr)
	if !ok || hclexpr.GetFunctionName(call) != "jsonencode" || len(call.Args) != 1 || call.ExpandFinal {
		return body, false
	}
	body.expr = origin.Scope.NewScopedExpr(call.Args[0])
	body.value = body.expr.Value().WithSameMarks(body.value)
	return body, true
}

// parseDocument returns body with the value of the JSON text content, or unknown if cty cannot represent it.
func parseDocument(body node, content []byte) node {
	var decoded ctyjson.SimpleJSONValue
	if decoded.UnmarshalJSON(content) != nil {
		decoded.Value = cty.DynamicVal
	}
	body.value = decoded.WithSameMarks(body.value)
	body.isParsed = true
	return body
}

// isValidationEnabled returns the value of schema_validation_enabled.
func (c checker) isValidationEnabled() (isEnabled, isKnown bool) {
	argument := c.findArgument("schema_validation_enabled")
	if argument.isNull() {
		return true, true
	}
	return eval.AsBool(argument.value)
}

// isValidatedByProvider reports whether an installed provider validates the body, with its own API types.
func (c checker) isValidatedByProvider() bool {
	return c.Providers.Lookup(providerSource).IsInstalled() && !c.PreferSnapshots &&
		c.release.Version != nil && c.release.validatesConfiguration()
}

// checkRequest validates the API version, and the request that the provider builds from body and other arguments.
func (c checker) checkRequest(body node) {
	if isEnabled, _ := c.isValidationEnabled(); !isEnabled || c.release.isOutdated && c.isValidatedByProvider() {
		return
	}
	definition, found := c.release.FindDefinition(c.armType, c.apiVersion)
	if !found {
		c.checkAPIVersion()
		return
	}
	// These releases skip a body that is a map.
	if !body.isObject() || c.release.validatesConfiguration() && body.value.Type().IsMapType() {
		return
	}
	bodyType := azuretypes.Type{Kind: azuretypes.ObjectKind, ObjectName: definition.Body}
	sensitiveBody := c.findArgument(sensitiveBodyName)
	body.overrides = c.listArgumentProperties()
	validator{checker: c, definition: definition, body: body, overlay: sensitiveBody}.checkValue(body, bodyType)
	validator{checker: c, definition: definition, body: body, isOverlay: true}.checkValue(sensitiveBody, bodyType)
}

// listArgumentProperties returns the properties that the provider adds to the body from other arguments.
func (c checker) listArgumentProperties() map[string]node {
	properties := map[string]node{}
	for name, ty := range map[string]cty.Type{"name": cty.String, "location": cty.String, "tags": cty.Map(cty.String)} {
		argument := c.findArgument(name)
		if argument.isNull() {
			continue
		}
		converted, err := convert.Convert(argument.value, ty)
		if err != nil {
			converted = cty.DynamicVal
		}
		argument.value = converted
		properties[name] = argument
	}
	// Older releases omit empty tags.
	if tags := properties["tags"]; tags.hasValue() && !c.release.validatesConfiguration() {
		if len(eval.ListElements(tags.value)) == 0 {
			delete(properties, "tags")
		}
	}
	if identity := c.findIdentity(); identity != nil && identity.Arg("type") != nil {
		properties["identity"] = buildIdentityProperty(identity)
	}
	return properties
}

// buildIdentityProperty returns the request property for an identity block. Its location is the type argument.
func buildIdentityProperty(identity *eval.Block) node {
	property := findArgument(identity, "type")
	property.overrides = map[string]node{"type": property}
	property.value = cty.EmptyObjectVal
	if identityIDs := findIdentityIDs(identity); !identityIDs.isNull() {
		identityIDs.value = cty.DynamicVal
		property.overrides["userAssignedIdentities"] = identityIDs
	}
	return property
}

// findSupportingRelease returns the oldest release after the selected one that has the API version, or nil.
func (c checker) findSupportingRelease() *version.Version {
	releases := azuretypes.ListReleases()
	index := slices.IndexFunc(releases, func(candidate azuretypes.Release) bool {
		_, found := candidate.FindDefinition(c.armType, c.apiVersion)
		return found && candidate.Version.GreaterThan(c.release.Version)
	})
	if index < 0 {
		return nil
	}
	return releases[index].Version
}

// checkAPIVersion reports an API version that the selected release does not have, if a later one does.
func (c checker) checkAPIVersion() {
	supporting := c.findSupportingRelease()
	if supporting == nil {
		return
	}
	detail := c.release.String() + " has no API version of this resource type."
	if apiVersions := c.release.ListAPIVersions(c.armType); len(apiVersions) > 0 {
		slices.Reverse(apiVersions)
		detail = fmt.Sprintf("%s accepts %s.", c.release, textfmt.FormatTruncatedList(apiVersions, 4))
	}
	c.report(c.findArgument("type"), diag.Finding{
		Rule:    providerschema.InvalidValue,
		Summary: fmt.Sprintf("%s does not have the API version %s of %s", c.release, c.apiVersion, c.armType),
		Detail:  detail,
		Remedy:  fmt.Sprintf("Upgrade to azapi %s or later, or set schema_validation_enabled = false.", supporting),
	})
}

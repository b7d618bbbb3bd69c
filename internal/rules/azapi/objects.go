package azapi

import (
	"fmt"
	"maps"
	"slices"

	"willapply/internal/diag"
	"willapply/internal/eval"
	"willapply/internal/providers/azuretypes"
	"willapply/internal/rules/providerschema"
	"willapply/internal/textfmt"
)

// checkObject checks properties, which belong to subject, against the named object.
func (v validator) checkObject(subject node, properties map[string]node, objectName string) {
	object := v.definition.FindObject(objectName)
	undeclared := map[string]node{}
	for _, name := range slices.Sorted(maps.Keys(properties)) {
		property := properties[name]
		declared, isDeclared := object.Properties[name]
		switch {
		case declared.IsReadOnly:
			v.reportReadOnlyProperty(property)
		case isDeclared:
			v.checkValue(property, declared.Type)
		case object.Discriminator != "":
			undeclared[name] = property
		case object.Additional != nil:
			v.checkValue(property, *object.Additional)
		default:
			v.reportUnknownProperty(property, name, objectName)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(object.Properties)) {
		if _, isSet := properties[name]; !isSet && object.Properties[name].IsRequired {
			v.reportMissingProperty(subject, name)
		}
	}
	if object.Discriminator != "" {
		v.checkVariant(subject, undeclared, object)
	}
}

// checkVariant checks properties against the variant of object that their discriminator selects.
func (v validator) checkVariant(subject node, properties map[string]node, object *azuretypes.Object) {
	discriminator, isSet := properties[object.Discriminator]
	if !isSet {
		v.reportMissingProperty(subject, object.Discriminator)
		return
	}
	value, _ := discriminator.asString()
	if variant, found := object.Variants[value]; found && !v.overlay.mayDefine(discriminator.path) {
		v.checkObject(subject, properties, variant)
		return
	}
	values := slices.Sorted(maps.Keys(object.Variants))
	v.checkValue(discriminator, azuretypes.Type{Kind: azuretypes.StringKind, Values: values})
}

// mayBeOmitted reports whether property is an argument that may be null, so that the request would not contain it.
func mayBeOmitted(property node) bool { return len(property.path) == 0 && !property.isSet() }

func (v validator) reportReadOnlyProperty(property node) {
	if mayBeOmitted(property) {
		return
	}
	v.reportViolation(property.selectKey(), property.path, diag.Finding{
		Rule:    providerschema.UnsupportedArgument,
		Summary: property.String() + " is read-only and cannot be set",
		Detail:  v.describeAccepted("no value for it, not even null"),
		Remedy:  fmt.Sprintf("Remove %s.", property),
	})
}

func (v validator) reportUnknownProperty(property node, name, objectName string) {
	if mayBeOmitted(property) {
		return
	}
	finding := diag.Finding{
		Rule:    providerschema.UnsupportedArgument,
		Summary: fmt.Sprintf("%s is not supported by %s@%s", property, v.armType, v.apiVersion),
		Detail:  v.release.String() + " rejects a property that the API version does not define, even if it is null.",
	}
	if !property.value.IsMarked() {
		finding.Remedy = v.suggestProperty(name, objectName)
	}
	v.reportViolation(property.selectKey(), property.path, finding)
}

// suggestProperty returns the remedy for a property that the named object does not have, or "".
func (v validator) suggestProperty(name, objectName string) string {
	declared := v.definition.FindObject(objectName).Properties
	if nested := v.definition.FindObject(declared["properties"].ObjectName); acceptsProperty(nested, name) {
		return fmt.Sprintf("Move %s into the properties object.", name)
	}
	for _, apiVersion := range slices.Backward(v.release.ListAPIVersions(v.armType)) {
		other, _ := v.release.FindDefinition(v.armType, apiVersion)
		if acceptsProperty(other.FindObject(objectName), name) {
			return fmt.Sprintf("Remove %s, or use an API version that has it, such as %s.", name, apiVersion)
		}
	}
	return textfmt.FormatSuggestion(name, maps.Keys(declared))
}

// acceptsProperty reports whether object, which may be nil, has the named property and allows setting it.
func acceptsProperty(object *azuretypes.Object, name string) bool {
	if object == nil {
		return false
	}
	property, found := object.Properties[name]
	return found && !property.IsReadOnly
}

func (v validator) reportMissingProperty(subject node, name string) {
	if v.isOverlay && v.body.mayDefine(subject.path) {
		return
	}
	finding := diag.Finding{
		Rule:    providerschema.MissingArgument,
		Summary: fmt.Sprintf("%s needs the property %q", subject, name),
		Detail:  fmt.Sprintf("%s requires it for %s@%s.", v.release, v.armType, v.apiVersion),
	}
	if subject.arg == v.body.arg && len(subject.path) == 0 {
		switch {
		case name == "name", name == "tags", name == "identity" && len(v.instance.ListBlocks(name)) > 0:
			return
		case name == "location" && v.maySetInProvider("default_location"):
			return
		case name == "location":
			finding.Summary = `this azapi_resource needs the argument "location"`
			finding.Remedy = "Set location, or default_location in the provider block."
			if v.release.validatesConfiguration() {
				finding = v.deferToAzure(finding, "that location is required")
			}
		}
	}
	v.reportViolation(subject, append(slices.Clip(subject.path), eval.NewNameStep(name)), finding)
}

package azapi

import (
	"fmt"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/diag"
	"willapply/internal/eval"
	"willapply/internal/provenance"
	"willapply/internal/providers/azuretypes"
)

// validator checks body or sensitive_body against an API type.
type validator struct {
	checker
	definition azuretypes.Definition
	body       node
	// overlay is the document that the provider merges into the validated one. Parts that it may set are skipped.
	overlay node
	// isOverlay is true for sensitive_body. The validation of body covers the objects that both contain.
	isOverlay bool
}

// checkValue checks the known parts of subject. Every type accepts null.
func (v validator) checkValue(subject node, expected azuretypes.Type) {
	if !subject.hasValue() {
		return
	}
	ty := subject.value.Type()
	switch {
	case expected.Kind == azuretypes.AnyKind:
	case expected.Kind == azuretypes.ObjectKind && subject.isObject():
		if properties, ok := subject.listProperties(); ok {
			v.checkObject(subject, properties, expected.ObjectName)
		}
	case expected.Kind == azuretypes.ArrayKind && subject.isArray():
		v.checkArray(subject, expected)
	case expected.Kind == azuretypes.StringKind && ty == cty.String:
		v.checkString(subject, expected)
	case expected.Kind == azuretypes.NumberKind && ty == cty.Number:
		v.checkNumber(subject, expected)
	default:
		v.reportViolation(subject, subject.path, diag.Finding{
			Rule:    diag.WrongType,
			Summary: v.describeValue(subject, "the wrong type for"),
			Detail:  v.describeAccepted(kindDescriptions[expected.Kind]),
		})
	}
}

var kindDescriptions = map[azuretypes.Kind]string{
	azuretypes.StringKind: "a string, and converts no other type",
	azuretypes.NumberKind: "a number, and converts no other type",
	azuretypes.ArrayKind:  "a list",
	azuretypes.ObjectKind: "an object",
}

// describeAccepted returns the detail of a finding for the description of the accepted values.
func (v validator) describeAccepted(accepted string) string {
	return fmt.Sprintf("%s accepts %s (%s@%s).", v.release, accepted, v.armType, v.apiVersion)
}

// reportViolation reports at subject that the provider rejects the part of the request at path.
func (v validator) reportViolation(subject node, path eval.Path, finding diag.Finding) {
	if subject.arg != v.body.arg && len(path) == 0 {
		// The subject is an argument that becomes a top-level property.
		path = eval.Path{eval.NewNameStep(subject.arg.Key().Names()[0])}
	}
	if v.overlay.mayDefine(path) {
		return
	}
	// Releases correct their API types, but do not change the kind of a property.
	if v.release.isOutdated && finding.Rule != diag.WrongType {
		finding = v.assumeUnchangedRelease(finding)
	}
	if !v.release.validatesConfiguration() {
		if !v.body.value.IsWhollyKnown() {
			if _, knownAt := provenance.FindDecisiveCauses(v.body.expr); knownAt != provenance.DuringPlan {
				finding.FailsAt = diag.Apply
			}
		}
		if v.instance.MayHaveDrifted("body") {
			finding = finding.WithCondition(v.instance.Address() + " has yet to be created")
		}
	}
	v.report(subject, finding)
}

// deferToAzure qualifies a finding for a constraint of the API specification that the provider does not enforce.
func (v validator) deferToAzure(finding diag.Finding, accepted string) diag.Finding {
	finding.FailsAt = diag.Apply
	finding.Detail = fmt.Sprintf("%s@%s specifies %s.", v.armType, v.apiVersion, accepted)
	return finding.WithCondition("Azure enforces its API specification")
}

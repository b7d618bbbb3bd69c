package azapi

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"willapply/internal/analysis"
	"willapply/internal/diag"
	"willapply/internal/provenance"
	"willapply/internal/regexcache"
	"willapply/internal/textfmt"
)

// providerMessagePattern matches the errors of an installed provider that this package locates more precisely.
const providerMessagePattern = `embedded schema validation failed|can't specify both the argument|` +
	`The value must not be a string|Invalid Resource (ID|Type)|.identity_ids. can only be specified|` +
	`.parent_id is invalid.|is required when the argument|of the arguments "name" or "resource_id"`

// describeValue returns "VALUE is PREDICATE NAME", such as `"a" is not a valid body.kind`, without a secret value.
func (c checker) describeValue(subject node, predicate string) string {
	c.RedactSecrets()
	formatted, isPublic := subject.formatValue()
	if !isPublic {
		formatted = "the value"
	}
	return fmt.Sprintf("%s is %s %s", formatted, predicate, subject)
}

// report adds finding at the origin of subject, or at the resource block if subject is not set.
func (c checker) report(subject node, finding diag.Finding) {
	c.RedactSecrets()
	finding.Address = c.instance.Address()
	finding.FailsAt = max(finding.FailsAt, diag.Plan)
	finding.Range = c.instance.Range
	if subject.arg != nil {
		path := provenance.TraceOrigin(subject.expr)
		finding = analysis.LocateAtOrigin(finding, path, analysis.NewUseNote(subject.arg))
		if !path.IsNamed() {
			finding.Label = ""
		}
	}
	if c.release.isOutdatedMajor {
		finding = c.assumeUnchangedRelease(finding)
	}
	if !c.isReportedBySchema(finding, subject) {
		c.Report(finding.WithCondition(c.instance.Condition))
	}
}

// isReportedBySchema reports whether the provider's schema has just rejected the entire argument subject.
func (c checker) isReportedBySchema(finding diag.Finding, subject node) bool {
	if subject.arg == nil || len(subject.path) > 0 || subject.isObject() {
		return false
	}
	for _, earlier := range slices.Backward(c.Findings) {
		if earlier.Address != finding.Address {
			break
		}
		if earlier.Range == finding.Range && earlier.Rule == finding.Rule && earlier.IsError() {
			return true
		}
	}
	return false
}

func (c checker) assumeUnchangedRelease(finding diag.Finding) diag.Finding {
	return finding.WithCondition("the selected azapi version rejects this, as " + c.release.String() + " does")
}

// removeRestatedFindings removes an installed provider's error if another error of the instance states its cause.
func removeRestatedFindings(pass *analysis.Pass) {
	hasOwnError := map[string]bool{}
	isFromProvider := func(finding diag.Finding) bool {
		return regexcache.MustCompile(providerMessagePattern).MatchString(finding.Detail)
	}
	for _, finding := range pass.Findings {
		if finding.IsError() && strings.HasPrefix(finding.Detail, "azapi ") && !isFromProvider(finding) {
			hasOwnError[finding.Address] = true
		}
	}
	pass.Findings = slices.DeleteFunc(pass.Findings, func(finding diag.Finding) bool {
		return hasOwnError[finding.Address] && isFromProvider(finding)
	})
}

// reportUncheckedBodies records the bodies that were not validated, once for each cause.
func reportUncheckedBodies(pass *analysis.Pass) {
	if pass.Providers.Lookup(providerSource) == nil {
		return
	}
	subjectsByCause := map[string]map[string]bool{}
	for instance := range pass.Eval.Root.Instances() {
		c, ok := newChecker(pass, instance)
		if !ok || instance.Resource.Config.Type != resourceType || c.isValidatedByProvider() {
			continue
		}
		subject, cause := c.explainUncheckedBody()
		if cause == "" {
			continue
		}
		if subjectsByCause[cause] == nil {
			subjectsByCause[cause] = map[string]bool{}
		}
		subjectsByCause[cause][subject] = true
	}
	for _, cause := range slices.Sorted(maps.Keys(subjectsByCause)) {
		subjects := slices.Sorted(maps.Keys(subjectsByCause[cause]))
		item := diag.Unchecked{What: "the azapi body of " + textfmt.FormatTruncatedList(subjects, 3), Why: cause}
		item.Remedy = "Run init, so that willapply can query the installed provider, version 2.4 or later."
		if cause == unknownArgumentCause {
			item.Remedy = "Pass --var or --var-file for the variables that these arguments depend on."
		}
		pass.ReportUnchecked(item)
	}
}

const unknownArgumentCause = "type or schema_validation_enabled is not known"

// explainUncheckedBody returns why checkRequest skips a body that the provider validates. cause is empty otherwise.
func (c checker) explainUncheckedBody() (subject, cause string) {
	isEnabled, isKnown := c.isValidationEnabled()
	typeArgument := findArgument(c.instance.Block, "type")
	switch {
	case isKnown && !isEnabled, typeArgument.isNull():
		return "", ""
	case !isKnown || !typeArgument.hasValue():
		return c.instance.Resource.Address(), unknownArgumentCause
	case c.armType == "":
		return "", ""
	case c.release.Version == nil:
		return c.armType, "the API types of the selected azapi version are not embedded"
	}
	subject = c.armType + "@" + c.apiVersion
	if _, found := c.release.FindDefinition(c.armType, c.apiVersion); found || c.findSupportingRelease() != nil {
		return "", ""
	}
	if len(c.release.ListAPIVersions(c.armType)) == 0 {
		return subject, "the API types of this resource type are not embedded"
	}
	return subject, "no embedded azapi release has this API version, and azapi rejects an unknown one"
}

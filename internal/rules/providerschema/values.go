package providerschema

import (
	"errors"
	"os"
	"slices"

	"willapply/internal/analysis"
	"willapply/internal/cloudmeta"
	"willapply/internal/eval"
	"willapply/internal/providers"
	"willapply/internal/schema"
)

// valueChecker checks the argument values of one instance.
type valueChecker struct {
	*analysis.Pass
	provider *providers.Resolved
	instance *eval.Instance
}

// checkValues reports the values of instance that its provider rejects.
// Unlike a plan, it checks each known value even if other values in the same block are unknown.
func checkValues(pass *analysis.Pass, instance *eval.Instance) {
	if instance.Resource.Schema == nil || instance.Resource.Config.IsInCheck {
		return
	}
	c := valueChecker{Pass: pass, provider: pass.Providers.Lookup(instance.Resource.Provider), instance: instance}
	fromSnapshot := c.findSnapshotViolations()
	if !c.provider.IsInstalled() || pass.PreferSnapshots && c.provider.Snapshot != nil {
		c.reportSnapshotViolations(fromSnapshot)
		return
	}
	c.checkWithInstalledProvider(fromSnapshot)
}

func (c valueChecker) findSnapshotViolations() []violation {
	snapshotSchema := c.provider.SnapshotSchema(c.instance.Resource.Config.Schema())
	if snapshotSchema == nil {
		return nil
	}
	violations := findViolations(c.instance, snapshotSchema)
	if name, found := cloudmeta.SkipValidationVariables[c.provider.Source.Name]; found && os.Getenv(name) == "true" {
		return slices.DeleteFunc(violations, func(v violation) bool { return v.kind == constraintViolation })
	}
	return violations
}

func (c valueChecker) reportSnapshotViolations(violations []violation) {
	for _, v := range violations {
		finding, ok := v.buildRejection(c.provider).qualify(c.Pass, c.provider, v.buildFinding(c.Pass, c.provider))
		if ok {
			c.Report(finding)
		}
	}
}

// checkWithInstalledProvider checks the installed provider's schema, then starts its validation in the background.
// fromSnapshot supplies more precise messages, and is the fallback if the validation fails to run.
func (c valueChecker) checkWithInstalledProvider(fromSnapshot []violation) {
	// The engine, not the provider, enforces the types and sizes in the schema.
	fromSchema := findViolations(c.instance, c.instance.Resource.Schema)
	for _, v := range fromSchema {
		c.Report(v.buildFinding(c.Pass, c.provider))
	}
	hasTypeMismatch := slices.ContainsFunc(fromSchema, func(v violation) bool { return v.kind == typeMismatch })
	if c.instance.Resource.Config.Kind == schema.Provider || hasTypeMismatch {
		return
	}
	fromSnapshot = slices.DeleteFunc(fromSnapshot, func(v violation) bool {
		return slices.ContainsFunc(fromSchema, v.equals)
	})
	waitForValidation := startValidation(c.provider, c.instance)
	c.Defer(func() {
		fromProvider, err := waitForValidation()
		if err == nil {
			c.reportProviderViolations(fromProvider, fromSchema, fromSnapshot)
			return
		}
		if !errors.Is(err, providers.ErrNotCached) || c.provider.Snapshot == nil {
			reportProviderFailure(c.Pass, c.provider, err)
		}
		c.reportSnapshotViolations(fromSnapshot)
	})
}

// reportProviderViolations reports the elements of fromProvider that fromSchema does not cover,
// and the elements of fromSnapshot on values that were not sent to the provider.
func (c valueChecker) reportProviderViolations(fromProvider, fromSchema, fromSnapshot []violation) {
	for _, v := range fromProvider {
		// The snapshot has the constraint behind the provider's message, which gives a more precise finding.
		if index := slices.IndexFunc(fromSnapshot, v.overlaps); index >= 0 {
			fromSnapshot[index].isConfirmed = true
			v = fromSnapshot[index]
		}
		if !slices.ContainsFunc(fromSchema, v.overlaps) {
			c.Report(v.buildFinding(c.Pass, c.provider))
		}
	}
	c.reportSnapshotViolations(slices.DeleteFunc(fromSnapshot, func(v violation) bool {
		return v.isConfirmed || !v.involvesOmittedValue()
	}))
}

// Package azapi checks the resources of the azapi provider, whose schema does not describe their request bodies.
package azapi

import (
	"slices"
	"strings"

	"willapply/internal/addr"
	"willapply/internal/analysis"
	"willapply/internal/diag"
	"willapply/internal/eval"
	"willapply/internal/rules/providerschema"
	"willapply/internal/schema"
)

// Analyzers lists the analyzers of this package.
var Analyzers = []*analysis.Analyzer{{
	Name: "azapi",
	Rules: []diag.Rule{
		providerschema.InvalidValue, providerschema.UnsupportedArgument, providerschema.MissingArgument,
		providerschema.ConflictingArguments, diag.WrongType,
	},
	Requires:    []*analysis.Analyzer{providerschema.ValuesAnalyzer},
	RunInstance: checkInstance,
	RunFinal: func(pass *analysis.Pass) {
		removeRestatedFindings(pass)
		reportUncheckedBodies(pass)
	},
}}

var providerSource = addr.Provider{Namespace: "azure", Name: "azapi"}

// The resource types with checks.
const (
	resourceType = "azapi_resource"
	updateType   = "azapi_update_resource"
	actionType   = "azapi_resource_action"
)

// checker checks one instance.
type checker struct {
	*analysis.Pass
	instance *eval.Instance
	release  release
	// armType and apiVersion are the parts of the type argument. They are empty if it is unknown or malformed.
	armType, apiVersion string
}

// newChecker returns false if instance is not one of the resource types with checks.
func newChecker(pass *analysis.Pass, instance *eval.Instance) (checker, bool) {
	if !isAzapiResource(instance, resourceType, updateType, actionType) {
		return checker{}, false
	}
	c := checker{Pass: pass, instance: instance}
	c.release = selectRelease(pass.Providers.Lookup(instance.Resource.Provider))
	c.armType, c.apiVersion = parseTypeArgument(instance)
	return c, true
}

func checkInstance(pass *analysis.Pass, instance *eval.Instance) {
	c, ok := newChecker(pass, instance)
	if !ok || c.release.Version == nil {
		return
	}
	c.checkTypeFormat()
	body := c.decodeBody()
	switch instance.Resource.Config.Type {
	case resourceType:
		c.checkRequiredArguments()
		c.checkParentID()
		c.checkIdentityIDs()
		c.checkDuplicateProperties(body)
		c.checkRequest(body)
	case updateType:
		c.checkUpdateTarget()
		c.checkParentID()
		c.checkResourceID()
	case actionType:
		c.checkResourceID()
	}
}

// isAzapiResource reports whether instance is a managed resource of Azure/azapi with one of typeNames.
func isAzapiResource(instance *eval.Instance, typeNames ...string) bool {
	resource := instance.Resource
	return resource.Provider == providerSource && resource.Config.Kind == schema.Managed &&
		slices.Contains(typeNames, resource.Config.Type)
}

// parseTypeArgument splits the type argument of instance. The results are empty if it is unknown, secret or malformed.
func parseTypeArgument(instance *eval.Instance) (armType, apiVersion string) {
	argument := findArgument(instance.Block, "type")
	value, _ := argument.asString()
	if strings.Count(value, "@") != 1 || argument.value.IsMarked() {
		return "", ""
	}
	armType, apiVersion, _ = strings.Cut(value, "@")
	return armType, apiVersion
}

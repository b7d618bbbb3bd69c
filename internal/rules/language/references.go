package language

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/addr"
	"willapply/internal/analysis"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/eval"
	"willapply/internal/rules/providerschema"
	"willapply/internal/schema"
	"willapply/internal/textfmt"
)

// builtInReferences contains the valid references to the path, terraform and tofu objects, with the first engine
// versions that have them. The value is zero if all versions do.
var builtInReferences = map[string]engine.Since{
	"path.module":         {},
	"path.root":           {},
	"path.cwd":            {},
	"terraform.workspace": {},
	"terraform.applying":  engine.EphemeralValues,
	"tofu.workspace":      engine.NewSince("", "1.8"),
	"tofu.applying":       engine.NewSince("", "1.11"),
}

// referenceChecker checks the references and function calls in the expressions of one block.
type referenceChecker struct {
	*analysis.Pass
	tree    *config.Tree
	address string
	// repetition determines whether count.index, each.key and each.value are in scope.
	repetition config.Repetition
	hasSelf    bool
}

// checkReferences checks every reference in a module. Like the engine, it includes blocks and branches that a plan
// does not evaluate, and excludes the content of dynamic blocks.
func checkReferences(pass *analysis.Pass, tree *config.Tree) {
	module := tree.Module
	newChecker := func(name string) referenceChecker {
		return referenceChecker{Pass: pass, tree: tree, address: addr.Module(tree.Address()).Join(name)}
	}
	for _, variable := range module.Variables.All() {
		newChecker("var." + variable.Name).checkValidations(variable)
	}
	for _, local := range module.Locals.All() {
		newChecker("local." + local.Name).newVisitor().VisitExprs(local.Expr)
	}
	for _, output := range module.Outputs.All() {
		checker := newChecker("output." + output.Name)
		checker.newVisitor().VisitExprs(output.Value)
		checker.checkConditions(output.Preconditions)
		checker.checkRootOutput(output)
		checker.checkDependsOn(output.DependsOn)
	}
	for _, call := range module.Calls.All() {
		checker := newChecker("module." + call.Name)
		checker.newVisitor().VisitExprs(call.Expr())
		checker.checkStaticArguments(call)
		checker.repetition = call.Repetition
		checker.newVisitor().VisitBody(&hclsyntax.Body{Attributes: call.Arguments})
		checker.checkDependsOn(call.DependsOn)
	}
	for _, resource := range module.Resources.All() {
		newChecker(resource.String()).checkResourceBlock(resource)
	}
	for _, provider := range module.Providers.All() {
		if pass.Eval.UsesProvider(provider) {
			checker := newChecker("provider." + provider.String())
			checker.repetition = provider.Repetition
			checker.newVisitor().VisitBody(provider.Body)
		}
	}
	for _, check := range module.Checks.All() {
		newChecker("check." + check.Name).checkConditions(check.Assertions)
	}
	for _, block := range module.Imports {
		checker := newChecker("import")
		checker.newVisitor().VisitExprs(block.ForEach)
		checker.repetition = block.Repetition
		checker.newVisitor().VisitExprs(block.ID)
	}
	if module.Backend != nil && tree.Parent == nil { // the engines ignore the backend of a child module
		newChecker("").checkBackend(module.Backend.Body)
	}
	for _, feature := range module.Features {
		if !feature.IsSupportedBy(pass.Engine) {
			newChecker("").reportFinding(feature.NewUnsupportedError(pass.Engine))
		}
	}
}

func (c referenceChecker) checkResourceBlock(resource *config.Resource) {
	c.newVisitor().VisitExprs(resource.Expr(), resource.ComputedPreventDestroy)
	c.repetition = resource.Repetition
	c.newVisitor().VisitBody(resource.Body)
	c.checkConditions(resource.Preconditions)
	c.checkTriggers(resource)
	c.checkBuiltInResource(resource)
	c.checkDependsOn(resource.DependsOn)
	c.hasSelf = true
	c.checkConditions(resource.Postconditions)
	c.newVisitor().VisitProvisioners(resource)
}

// checkContentReferences checks the content of each dynamic block that generates at least one block.
func checkContentReferences(pass *analysis.Pass, instance *eval.Instance) {
	instance.Walk(func(block *eval.Block) {
		if !block.IsDynamic() {
			return
		}
		checker := referenceChecker{
			Pass:       pass,
			tree:       instance.Resource.Module.Tree,
			address:    instance.Address(),
			repetition: instance.Resource.Config.Repetition,
		}
		visitor := checker.newVisitor()
		visitor.OnReference = func(traversal hcl.Traversal) {
			if _, isIterator := block.Scope().LookupBinding(traversal.RootName()); !isIterator {
				checker.checkReference(traversal, true)
			}
		}
		firstNewIndex := len(pass.Findings)
		for _, arg := range block.ListArgs() {
			visitor.VisitExprs(arg.Expr)
		}
		for i := firstNewIndex; i < len(pass.Findings); i++ {
			pass.Findings[i] = setPlanPhase(pass.Findings[i]).WithCondition(block.Condition)
		}
	})
}

func (c referenceChecker) newVisitor() config.Visitor {
	var guards errorGuards
	return config.Visitor{
		SkipContent: true,
		OnReference: func(traversal hcl.Traversal) { c.checkReference(traversal, true) },
		OnNode: func(expr config.Expr) {
			guards.recordExpr(expr)
			switch expr := expr.(type) {
			case *hclsyntax.FunctionCallExpr:
				c.checkFunctionCall(expr, guards)
			case *hclsyntax.ExprSyntaxError: // a malformed template in a JSON string
				c.reportFinding(diag.ConvertDiagnostics(diag.SyntaxError, expr.ParseDiags, expr.SrcRange)[0])
			}
		},
	}
}

func (c referenceChecker) reportFinding(finding diag.Finding) {
	finding.Address = strings.TrimSuffix(c.address, ".")
	c.Report(finding)
}

func (c referenceChecker) reportUndeclared(traversal hcl.Traversal, remedy, format string, args ...any) {
	c.reportFinding(diag.Errorf(diag.UndeclaredReference, traversal.SourceRange(), format, args...).WithRemedy(remedy))
}

func (c referenceChecker) checkDependsOn(dependencies []hcl.Traversal) {
	for _, traversal := range dependencies {
		c.checkReference(traversal, false)
		ref, err := addr.ParseRef(traversal)
		_, attributeSteps := addr.SplitKey(ref.Rest)
		if err == nil && ref.Kind == addr.ResourceRef && len(attributeSteps) > 0 {
			finding := diag.Errorf(diag.InvalidConfiguration, traversal.SourceRange(),
				"depends_on must refer to %s itself, not to an attribute", ref.Resource)
			c.reportFinding(finding.WithRemedy("Remove the attribute from the reference."))
		}
	}
}

// checkRootOutput checks the arguments that only the output of a child module can have.
func (c referenceChecker) checkRootOutput(output *config.Output) {
	switch {
	case c.tree.Parent != nil || c.Eval.AsModule:
	case output.Ephemeral && c.Engine.Has(engine.EphemeralValues):
		finding := diag.Errorf(diag.InvalidConfiguration, output.Range, "a root module's output cannot be ephemeral")
		c.reportFinding(finding.WithRemedy("Remove ephemeral = true, and wrap the value in ephemeralasnull()."))
	case output.IsDeprecated && c.Engine.Has(engine.NewSince("1.15", "")):
		finding := diag.Errorf(diag.InvalidConfiguration, output.Range, "a root module's output cannot be deprecated")
		c.reportFinding(finding.WithCondition(c.Engine.DescribeAssumption()))
	}
}

// checkReference checks that traversal refers to a declared object.
// If readsValue is true, it also checks the instance key and the attribute of a resource.
func (c referenceChecker) checkReference(traversal hcl.Traversal, readsValue bool) {
	ref, err := addr.ParseRef(traversal)
	if err != nil {
		c.reportUndeclared(traversal, "", "%v", err)
		return
	}
	module := c.tree.Module
	subject := traversal[:len(traversal)-len(ref.Rest)]
	qualifiedName := traversal.RootName() + "." + ref.Name
	switch ref.Kind {
	case addr.VariableRef:
		if module.Variables.Get(ref.Name) == nil {
			remedy := textfmt.FormatSuggestion(ref.Name, module.Variables.Names())
			c.reportUndeclared(subject, remedy, "this module declares no variable %q", ref.Name)
		}
	case addr.LocalRef:
		if module.Locals.Get(ref.Name) == nil {
			remedy := textfmt.FormatSuggestion(ref.Name, module.Locals.Names())
			c.reportUndeclared(subject, remedy, "this module declares no local value %q", ref.Name)
		}
	case addr.CallRef:
		// The evaluation checks the output name, because the engine allows a missing output in try
		// and in an unselected branch.
		if module.Calls.Get(ref.Name) == nil {
			remedy := textfmt.FormatSuggestion(ref.Name, module.Calls.Names())
			c.reportUndeclared(subject, remedy, "this module declares no module.%s", ref.Name)
		}
	case addr.CountRef:
		if ref.Name != "index" || c.repetition.Count == nil {
			remedy := "Only the arguments of a block with count can use count.index."
			c.reportUndeclared(subject, remedy, "%s is not available in this context", qualifiedName)
		}
	case addr.EachRef:
		if ref.Name != "key" && ref.Name != "value" || c.repetition.ForEach == nil {
			remedy := "Only the arguments of a block with for_each can use each.key and each.value."
			c.reportUndeclared(subject, remedy, "%s is not available in this context", qualifiedName)
		}
	case addr.SelfRef:
		if !c.hasSelf {
			remedy := "Only provisioners, connections and postconditions can use self."
			c.reportUndeclared(subject, remedy, "self is not available in this context")
		}
	case addr.PathRef, addr.EngineRef:
		if since, exists := builtInReferences[qualifiedName]; !exists {
			remedy := textfmt.FormatSuggestion(qualifiedName, maps.Keys(builtInReferences))
			c.reportUndeclared(subject, remedy, "there is no %s", qualifiedName)
		} else if since != (engine.Since{}) {
			c.checkEngineSupport(since, qualifiedName, subject.SourceRange())
		}
	case addr.ResourceRef:
		resource := module.Resources.Get(ref.Resource)
		switch {
		case ref.Resource.Type == "symbols" && module.HasSymbolLibraries:
		case resource == nil:
			c.reportUndeclared(subject, c.suggestResource(ref), "this module declares no %s", ref.Resource)
		case readsValue:
			c.checkResourceAccess(resource, subject, ref.Rest)
		}
	}
}

// suggestResource returns a remedy that names a declared resource similar to ref, or "".
func (c referenceChecker) suggestResource(ref addr.Ref) string {
	var addresses []string
	for address := range c.tree.Module.Resources.Names() {
		addresses = append(addresses, address.String())
	}
	if dataAddress := "data." + ref.Resource.String(); slices.Contains(addresses, dataAddress) {
		return fmt.Sprintf("Did you mean %q?", dataAddress)
	}
	return textfmt.FormatSuggestion(ref.Resource.String(), slices.Values(addresses))
}

// checkResourceAccess checks the instance key and the first attribute in steps, which follow subject in a reference.
func (c referenceChecker) checkResourceAccess(resource *config.Resource, subject, steps hcl.Traversal) {
	key, remainingSteps := addr.SplitKey(steps)
	if key != "" && !resource.IsKeyed() {
		c.reportUndeclared(subject, "Remove the instance key.",
			"%s has neither count nor for_each, so a reference cannot have an instance key", resource)
		return
	}
	if len(remainingSteps) == 0 {
		return
	}
	attribute, isAttribute := remainingSteps[0].(hcl.TraverseAttr)
	switch {
	case !isAttribute:
	case key != "" || !resource.IsKeyed():
		c.checkAttribute(resource, attribute)
	case resource.ForEach != nil:
		c.reportMissingKey(resource, subject, "for_each", `["KEY"]`)
	default:
		c.reportMissingKey(resource, subject, "count", "[0]")
	}
}

func (c referenceChecker) reportMissingKey(resource *config.Resource, subject hcl.Traversal, argument, example string) {
	c.reportUndeclared(subject, fmt.Sprintf("Add an instance key, as in %s%s.", resource, example),
		"%s has %s, so a reference to an attribute must name an instance", resource, argument)
}

func (c referenceChecker) checkAttribute(resource *config.Resource, attribute hcl.TraverseAttr) {
	if builtIn, ok := c.findBuiltInType(resource); ok {
		c.checkBuiltInAttribute(resource, builtIn, attribute)
		return
	}
	provider := c.Providers.Lookup(c.tree.Module.ProviderSource(resource.Provider.Name))
	resourceSchema := provider.Schema(resource.Schema())
	if resourceSchema == nil || resourceSchema.Fields.Get(attribute.Name) != nil {
		return
	}
	finding := diag.Errorf(diag.UndeclaredReference, attribute.SrcRange,
		"%s has no attribute %q", resource.Type, attribute.Name)
	key := schema.Key(attribute.Name)
	finding, ok := providerschema.QualifyUnknownName(c.Pass, finding, provider, resource.Schema(), key)
	if ok {
		c.reportFinding(finding)
	}
}

// checkEngineSupport reports the language feature at sourceRange if the engine is older than minVersions.
func (c referenceChecker) checkEngineSupport(minVersions engine.Since, feature string, sourceRange hcl.Range) {
	if !c.Engine.Has(minVersions) {
		use := config.Feature{Since: minVersions, Description: feature, Range: sourceRange}
		c.reportFinding(use.NewUnsupportedError(c.Engine))
	}
}

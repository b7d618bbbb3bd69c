package fix

import (
	"iter"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/addr"
	"willapply/internal/config"
	"willapply/internal/eval"
	"willapply/internal/schema"
)

// sink is an expression whose value has an effect outside the configuration, before and after a batch.
type sink struct {
	exprPair
	kind    sinkKind
	address string
	// field is the schema of a resource or provider argument whose invalid value may be corrected, or nil.
	field *schema.Field
}

type sinkKind uint8

const (
	valueSink     sinkKind = iota
	keysSink               // The for_each of a resource, module call, provider or import.
	dynamicSink            // The for_each of a dynamic block.
	conditionSink          // A validation, precondition, postcondition or assertion.
	namedValue             // A local value or a child module's output. Only its failure has an effect.
)

// sinkWalker visits the sinks of two evaluations in parallel. It visits a placeholder
// for each block that has no instances, since other inputs may create some.
type sinkWalker struct {
	comparison
	visit func(sink)
	// hasFinding has the addresses of the findings before the batch, without instance keys.
	hasFinding map[string]bool
}

func (c comparison) walkSinks(after *eval.Evaluator, visit func(sink)) {
	w := &sinkWalker{c, visit, map[string]bool{}}
	for _, finding := range c.before.Findings {
		if target, ok := addr.ParseTargetString(finding.Address); ok {
			w.hasFinding[target.BlockAddress()] = true
		}
	}
	w.walkModule(c.before.Eval.Root, after.Root)
}

// zip yields the elements of before and after that have the same index.
func zip[T any](before, after []T) iter.Seq2[T, T] {
	return func(yield func(T, T) bool) {
		for index := range min(len(before), len(after)) {
			if !yield(before[index], after[index]) {
				return
			}
		}
	}
}

type repeatedBlock[T eval.Object] interface {
	Expand() *eval.Expansion[T]
	NewPlaceholder() T
}

// zipInstances pairs the instances of a block, or yields placeholders if it has none.
func zipInstances[T eval.Object](before, after repeatedBlock[T]) iter.Seq2[T, T] {
	if len(before.Expand().Instances) == 0 {
		return zip([]T{before.NewPlaceholder()}, []T{after.NewPlaceholder()})
	}
	return zip(before.Expand().Instances, after.Expand().Instances)
}

func (w *sinkWalker) visitExpr(kind sinkKind, address string, scopes scopePair, before, after config.Expr) {
	if before != nil && after != nil {
		w.visit(sink{exprPair: scopes.bindExprs(before, after), kind: kind, address: address})
	}
}

func (w *sinkWalker) visitConditions(address string, scopes scopePair, before, after []config.Condition) {
	for before, after := range zip(before, after) {
		w.visitExpr(conditionSink, address, scopes, before.Test, after.Test)
	}
}

func (w *sinkWalker) visitRepetition(address string, scopes scopePair, before, after config.Repetition) {
	kind := valueSink
	if before.ForEach != nil {
		kind = keysSink
	}
	w.visitExpr(kind, "the instances of "+address, scopes, before.Expr(), after.Expr())
}

func (w *sinkWalker) visitAttributes(address string, scopes scopePair, before, after hclsyntax.Attributes) {
	for _, attribute := range config.SortAttributes(before) {
		if other := after[attribute.Name]; other != nil {
			w.visitExpr(valueSink, address+"."+attribute.Name, scopes, attribute.Expr, other.Expr)
		}
	}
}

// walkSyntaxBlocks visits blocks that have no schema, such as provisioners.
func (w *sinkWalker) walkSyntaxBlocks(address string, scopes scopePair, before, after []*hclsyntax.Block) {
	for before, after := range zip(before, after) {
		address := address + before.Type
		w.visitAttributes(address, scopes, before.Body.Attributes, after.Body.Attributes)
		w.walkSyntaxBlocks(address+".", scopes, before.Body.Blocks, after.Body.Blocks)
	}
}

func (w *sinkWalker) walkModule(before, after *eval.Module) {
	if !before.Tree.IsUsable() || !after.Tree.IsUsable() {
		return
	}
	w.walkNamedValues(before, after)
	w.walkSettings(before, after)
	for before, after := range zip(before.ListResources(), after.ListResources()) {
		w.walkResource(before, after)
	}
	for _, call := range before.Config().Calls.All() {
		if after.Call(call.Name) != nil {
			w.walkCall(before, after, call.Name)
		}
	}
}

func (w *sinkWalker) walkNamedValues(before, after *eval.Module) {
	scopes := scopePair{before.Scope(), after.Scope()}
	module := before.Address
	for before, after := range zip(before.Config().Variables.All(), after.Config().Variables.All()) {
		address := module.Join("var." + before.Name)
		w.visitConditions("a validation of "+address, scopes, before.Validations, after.Validations)
	}
	for before, after := range zip(before.Config().Locals.All(), after.Config().Locals.All()) {
		w.visitExpr(namedValue, module.Join("local."+before.Name), scopes, before.Expr, after.Expr)
	}
	outputKind := namedValue
	if before.Parent == nil {
		outputKind = valueSink
	}
	for before, after := range zip(before.Config().Outputs.All(), after.Config().Outputs.All()) {
		address := module.Join("output." + before.Name)
		w.visitExpr(outputKind, address, scopes, before.Value, after.Value)
		w.visitConditions("a precondition of "+address, scopes, before.Preconditions, after.Preconditions)
	}
}

// walkSettings visits the blocks of a module that declare neither a named value nor an instance.
func (w *sinkWalker) walkSettings(before, after *eval.Module) {
	scopes := scopePair{before.Scope(), after.Scope()}
	module := before.Address
	for before, after := range zip(before.Config().Checks.All(), after.Config().Checks.All()) {
		w.visitConditions(module.Join("check."+before.Name), scopes, before.Assertions, after.Assertions)
	}
	for before, after := range zip(before.Config().Imports, after.Config().Imports) {
		address := "the import of " + module.Join(before.Target.String())
		w.visitRepetition(address, scopes, before.Repetition, after.Repetition)
		each := scopes
		if before.ForEach != nil && after.ForEach != nil {
			each.before = scopes.before.NewPlaceholderEach(before.ForEach)
			each.after = scopes.after.NewPlaceholderEach(after.ForEach)
		}
		w.visitExpr(valueSink, address, each, before.ID, after.ID)
		w.visitExpr(valueSink, address, each, before.To, after.To)
	}
	w.walkSyntaxBlocks(module.Join(""), scopes, before.Config().Actions, after.Config().Actions)
	w.walkSyntaxBlocks("encryption.", scopes, before.Config().Encryption, after.Config().Encryption)
	priorBackend := before.Config().Backend
	if backend := after.Config().Backend; priorBackend != nil && backend != nil {
		w.visitAttributes("backend", scopes, priorBackend.Body.Attributes, backend.Body.Attributes)
		w.walkSyntaxBlocks("backend.", scopes, priorBackend.Body.Blocks, backend.Body.Blocks)
	}
}

func (w *sinkWalker) walkCall(beforeParent, afterParent *eval.Module, name string) {
	beforeCall := beforeParent.Config().Calls.Get(name)
	afterCall := afterParent.Config().Calls.Get(name)
	scopes := scopePair{beforeParent.Scope(), afterParent.Scope()}
	address := beforeParent.Call(name).Address()
	w.visitRepetition(address, scopes, beforeCall.Repetition, afterCall.Repetition)
	w.visitExpr(valueSink, address+".source", scopes, beforeCall.Source, afterCall.Source)
	w.visitExpr(valueSink, address+".version", scopes, beforeCall.Version, afterCall.Version)
	for key, provider := range beforeCall.Providers {
		w.visitExpr(valueSink, address+".providers", scopes, provider.Key, afterCall.Providers[key].Key)
	}
	for before, after := range zipInstances(beforeParent.Call(name), afterParent.Call(name)) {
		w.walkModule(before, after)
		if before.Tree.IsUsable() {
			continue
		}
		// The module is missing, so any input may have an effect.
		for _, attribute := range config.SortAttributes(beforeCall.Arguments) {
			beforeExpr, _ := before.FindArgument(attribute.Name)
			if afterExpr, isSet := after.FindArgument(attribute.Name); isSet {
				address := before.Address.Join("var." + attribute.Name)
				w.visit(sink{exprPair: exprPair{beforeExpr, afterExpr}, address: address})
			}
		}
	}
}

func (w *sinkWalker) walkResource(before, after *eval.Resource) {
	beforeConfig := before.Config
	afterConfig := after.Config
	moduleScopes := scopePair{before.Module.Scope(), after.Module.Scope()}
	w.visitRepetition(before.Address(), moduleScopes, beforeConfig.Repetition, afterConfig.Repetition)

	// Only the embedded schema has the constraints on values.
	var fields schema.Fields
	if provider := w.before.Providers.Lookup(before.Provider); provider != nil {
		if resourceSchema := provider.SnapshotSchema(beforeConfig.Schema()); resourceSchema != nil {
			fields = resourceSchema.Fields
		}
	}
	for before, after := range zipInstances(before, after) {
		address := before.Address()
		scopes := scopePair{before.Scope(), after.Scope()}
		w.walkBlock(before.Block, after.Block, fields)
		w.visitExpr(valueSink, address+".provider", scopes, beforeConfig.Provider.Key, afterConfig.Provider.Key)
		condition := "a condition of " + address
		w.visitConditions(condition, scopes, beforeConfig.Preconditions, afterConfig.Preconditions)
		w.visitConditions(condition, scopes, beforeConfig.Postconditions, afterConfig.Postconditions)
		w.walkSyntaxBlocks(address+".", scopes, beforeConfig.Provisioners, afterConfig.Provisioners)
	}
}

func (w *sinkWalker) walkBlock(before, after *eval.Block, fields schema.Fields) {
	instance := before.Instance
	for _, argument := range before.ListArgs() {
		other := after.Arg(argument.Name)
		if other == nil {
			continue
		}
		address := instance.Address() + "." + string(argument.Key())
		s := sink{exprPair: exprPair{argument.ScopedExpr, other.ScopedExpr}, address: address}
		// A known value without a finding works: the finding is ignored, or the installed provider accepts it.
		isKnown := before.Condition == "" && argument.RawValue.IsWhollyKnown()
		if !isKnown || instance.Resource.Config.Kind == schema.Provider || w.hasFinding[instance.Target().BlockAddress()] {
			s.field = fields.Get(argument.Name)
		}
		w.visit(s)
	}
	for _, name := range before.ListBlockNames() {
		var nestedFields schema.Fields
		if field := fields.Get(name); field != nil {
			nestedFields = field.Fields
		}
		address := instance.Address() + "." + string(before.Path.Child(name))
		for beforeDynamic, afterDynamic := range zip(before.ListDynamicBlocks(name), after.ListDynamicBlocks(name)) {
			forEach := exprPair{beforeDynamic.ForEach, afterDynamic.ForEach}
			w.visit(sink{exprPair: forEach, kind: dynamicSink, address: address})
			isExpanded := slices.ContainsFunc(before.ListBlocks(name), func(block *eval.Block) bool {
				return block.ForEach != nil && block.ForEach.Expr == beforeDynamic.ForEach.Expr
			})
			if !isExpanded {
				w.walkBlock(beforeDynamic.Placeholder, afterDynamic.Placeholder, nestedFields)
			}
		}
		for before, after := range zip(before.ListBlocks(name), after.ListBlocks(name)) {
			w.walkBlock(before, after, nestedFields)
		}
	}
}

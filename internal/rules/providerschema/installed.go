package providerschema

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/eval"
	"willapply/internal/parallel"
	"willapply/internal/provenance"
	"willapply/internal/providers"
	"willapply/internal/providers/plugin"
	"willapply/internal/regexcache"
	"willapply/internal/schema"
)

const (
	// environmentErrorPattern matches errors that the provider's empty working directory and environment may cause.
	environmentErrorPattern = `(?i)no such file|does not exist|not found|cannot find|environment variable`
	// requiredFieldErrorPattern matches errors that checkStructure already reports.
	requiredFieldErrorPattern = `is required, but no definition was found|required field is not set|` +
		`as the provider has marked it as required`
	tooFewItemsErrorPattern = `(?i)minimum|at least`
)

// validationSemaphore limits the number of concurrent validation calls.
var validationSemaphore = make(chan struct{}, 4)

// validationRequest builds the configuration of an instance for an installed provider, and maps the provider's
// diagnostics back to arguments. It never includes secrets, so they reach neither the diagnostics nor the cache.
type validationRequest struct {
	// omitsUnknown replaces unknown values with null.
	// The plugin SDK skips the validation of a top-level field that contains an unknown value.
	omitsUnknown bool
	args         map[schema.Key][]*eval.Arg
	blocks       map[schema.Key][]*eval.Block
	// incompleteKeys contains the fields with an unknown or secret part.
	incompleteKeys map[schema.Key]bool

	config      cty.Value
	diagnostics []plugin.Diagnostic
}

func newValidationRequest(instance *eval.Instance, omitsUnknown bool) *validationRequest {
	r := &validationRequest{
		omitsUnknown:   omitsUnknown,
		args:           map[schema.Key][]*eval.Arg{},
		blocks:         map[schema.Key][]*eval.Block{},
		incompleteKeys: map[schema.Key]bool{},
	}
	r.config = r.buildObject(instance.Block)
	return r
}

// startValidation starts the installed provider's validation of instance. The returned function waits for the result.
func startValidation(provider *providers.Resolved, instance *eval.Instance) func() ([]violation, error) {
	requests := []*validationRequest{newValidationRequest(instance, false)}
	if requests[0].hasPartlyKnownField() {
		requests = append(requests, newValidationRequest(instance, true))
	}
	name := instance.Resource.Config.Schema()
	configType := instance.Fields.Type()
	var err error
	var group parallel.Group
	group.Go(func() {
		validationSemaphore <- struct{}{}
		defer func() { <-validationSemaphore }()
		for _, request := range requests {
			request.diagnostics, err = provider.Validate(name, request.config, configType)
			if err != nil {
				return
			}
		}
	})
	return func() ([]violation, error) {
		group.Wait()
		var violations []violation
		for _, request := range requests {
			for _, diagnostic := range request.diagnostics {
				v, ok := request.convertDiagnostic(diagnostic, instance)
				if ok && !slices.ContainsFunc(violations, v.overlaps) {
					violations = append(violations, v)
				}
			}
		}
		return violations, err
	}
}

// hasPartlyKnownField reports whether some top-level field has both known and unknown parts.
func (r *validationRequest) hasPartlyKnownField() bool {
	for key := range r.incompleteKeys {
		if key.Parent() != "" || len(r.blocks[key]) > 0 {
			return true
		}
		if value := provenance.MarkSecrets(r.args[key][0]); value.IsKnown() && !value.IsMarked() {
			return true
		}
	}
	return false
}

// buildObject returns the value of block, and indexes its arguments and nested blocks in r.
func (r *validationRequest) buildObject(block *eval.Block) cty.Value {
	r.blocks[block.Path] = append(r.blocks[block.Path], block)
	configured := map[string]cty.Value{}
	for _, arg := range block.ListArgs() {
		if block.Fields.Get(arg.Name) == nil {
			continue
		}
		r.args[arg.Key()] = append(r.args[arg.Key()], arg)
		configured[arg.Name] = r.sanitizeValue(arg.Key(), provenance.MarkSecrets(arg))
	}
	for _, name := range block.ListBlockNames() {
		field := block.Fields.Get(name)
		if field != nil && acceptsBlocks(field) && len(block.ListBlocks(name)) > 0 {
			configured[name] = r.buildNestedBlocks(block, field)
		}
	}
	return block.Fields.BuildObject(configured)
}

func (r *validationRequest) buildNestedBlocks(parent *eval.Block, field *schema.Field) cty.Value {
	var objects []cty.Value
	var labels []string
	areAllCertain := true
	for _, nested := range parent.ListBlocks(field.Name) {
		objects = append(objects, r.buildObject(nested))
		labels = append(labels, nested.Label)
		areAllCertain = areAllCertain && nested.Condition == parent.Condition
	}
	if !areAllCertain {
		r.incompleteKeys[parent.Path.Child(field.Name)] = true
		if !r.omitsUnknown {
			return cty.UnknownVal(field.Type())
		}
	}
	return field.BuildNestedValue(objects, labels)
}

// sanitizeValue replaces the secret and unknown parts of value with unknown values, or omits them if r.omitsUnknown.
func (r *validationRequest) sanitizeValue(key schema.Key, value cty.Value) cty.Value {
	if value.IsWhollyKnown() && !value.ContainsMarked() {
		return value
	}
	r.incompleteKeys[key] = true
	valueType := value.Type()
	isOpaque := value.IsMarked() || !value.IsKnown()
	switch {
	case value.IsNull(), isOpaque && r.omitsUnknown:
		return cty.NullVal(valueType)
	case isOpaque:
		return cty.UnknownVal(valueType)
	}
	var elements []cty.Value
	elementsByName := map[string]cty.Value{}
	for _, element := range eval.ListElements(value) {
		sanitized := r.sanitizeValue(key, element.Value)
		if valueType.IsCollectionType() && sanitized.IsNull() && !element.Value.IsNull() {
			continue
		}
		name, _ := element.AsString()
		elements = append(elements, sanitized)
		elementsByName[name] = sanitized
	}
	switch {
	case valueType.IsObjectType():
		return cty.ObjectVal(elementsByName)
	case valueType.IsTupleType():
		return cty.TupleVal(elements)
	case len(elements) == 0:
		return cty.NullVal(valueType)
	case valueType.IsMapType():
		return cty.MapVal(elementsByName)
	case valueType.IsSetType():
		return cty.SetVal(elements)
	}
	return cty.ListVal(elements)
}

// convertDiagnostic converts a provider's error. The result is false if the error duplicates another check,
// or if the provider's environment or an omitted value may have caused it.
func (r *validationRequest) convertDiagnostic(d plugin.Diagnostic, instance *eval.Instance) (violation, bool) {
	message := d.Message()
	isDuplicate := d.Summary != "Invalid Block" && regexcache.MustCompile(requiredFieldErrorPattern).MatchString(message)
	if isDuplicate || regexcache.MustCompile(environmentErrorPattern).MatchString(message) {
		return violation{}, false
	}
	if relations := d.ParseRelations(); len(relations) > 0 {
		var finder violationFinder
		for _, relation := range relations {
			group := &schema.Group{Kind: relation.Kind, Keys: relation.Keys}
			if relation.Kind == schema.AtLeastOne {
				group.ParentBlock = relation.Owner.Parent()
			}
			finder.checkGroup(instance.Block, group)
		}
		if len(finder.violations) == 0 {
			return violation{}, false
		}
		return finder.violations[0], true
	}

	v := r.locateDiagnostic(d)
	if !r.omitsUnknown {
		return v, true
	}
	concernsAbsence := d.MayConcernUnsetField() || regexcache.MustCompile(tooFewItemsErrorPattern).MatchString(message)
	mayResultFromOmission := v.arg == nil || v.arg.Value.IsNull() ||
		r.incompleteKeys[v.key] && concernsAbsence || d.Summary == "Invalid Attribute Combination"
	return v, !mayResultFromOmission
}

// locateDiagnostic returns a violation for the innermost configured argument or block to which d refers.
func (r *validationRequest) locateDiagnostic(d plugin.Diagnostic) violation {
	keys := slices.Concat(slices.Collect(maps.Keys(r.args)), slices.Collect(maps.Keys(r.blocks)))
	key := d.FindKey(slices.Values(keys))
	for key != "" && r.args[key] == nil && r.blocks[key] == nil {
		key = key.Parent()
	}
	message := d.Message()
	v := violation{
		kind:               providerDiagnostic,
		key:                key,
		arg:                r.findQuotedArg(key, message),
		message:            strings.Join(strings.Fields(message), " "),
		isMaskedByUnknowns: r.omitsUnknown,
	}
	if v.arg == nil {
		v.block = r.blocks[key][0]
		return v
	}
	v.block = v.arg.Block
	v.key = v.arg.Key()
	v.path = findQuotedElement(v.arg.Value, message)
	return v
}

// findQuotedArg returns the argument at or below key with the longest value that occurs in message.
// If there is none, it returns the first argument at key, or nil.
func (r *validationRequest) findQuotedArg(key schema.Key, message string) *eval.Arg {
	var best *eval.Arg
	bestLength := 0
	for _, argKey := range slices.Sorted(maps.Keys(r.args)) {
		isNamedDescendant := key != "" && argKey.IsWithin(key) && strings.Contains(message, argKey.Name())
		if argKey != key && !isNamedDescendant {
			continue
		}
		for _, arg := range r.args[argKey] {
			if value, _ := eval.AsString(arg.Value); len(value) > bestLength && strings.Contains(message, value) {
				best = arg
				bestLength = len(value)
			}
		}
	}
	if best == nil && len(r.args[key]) > 0 {
		return r.args[key][0]
	}
	return best
}

// findQuotedElement returns the path of the first string in collection that message quotes or ends with, or nil.
func findQuotedElement(collection cty.Value, message string) eval.Path {
	for _, element := range eval.ListElements(collection) {
		value, _ := eval.AsString(element.Value)
		if value != "" && (strings.Contains(message, strconv.Quote(value)) || strings.HasSuffix(message, " "+value)) {
			return eval.Path{element.Step}
		}
		if nestedPath := findQuotedElement(element.Value, message); nestedPath != nil {
			return append(eval.Path{element.Step}, nestedPath...)
		}
	}
	return nil
}

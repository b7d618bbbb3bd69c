package providerschema

import (
	"fmt"
	"slices"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/eval"
	"willapply/internal/provenance"
	"willapply/internal/schema"
	"willapply/internal/textfmt"
)

// violation is one mismatch between an instance and a schema.
type violation struct {
	kind  violationKind
	block *eval.Block
	key   schema.Key
	// arg is the invalid argument, or nil for a block. path selects the invalid element of its value.
	arg  *eval.Arg
	path eval.Path
	// message is a predicate that follows the field name. For typeMismatch and providerDiagnostic it is a sentence.
	message string

	// constraint is set for constraintViolation.
	constraint *schema.Constraint
	// group is set for conflictingFields, and for a missingField that a group requires.
	group *schema.Group
	// members lists the fields of group that are set.
	members []groupMember

	// isMaskedByUnknowns is true if the provider reported the violation only with unknown values omitted.
	isMaskedByUnknowns bool
	// isConfirmed is true if the installed provider also reported this violation of a snapshot.
	isConfirmed bool
}

type violationKind uint8

const (
	constraintViolation violationKind = iota
	typeMismatch
	invalidCollection // too few or too many elements, or a null element
	unsettableField
	missingField
	conflictingFields
	providerDiagnostic // an error from the installed provider that is shown verbatim
)

const (
	removedMessage     = "has been removed"
	readOnlyMessage    = "is read-only and cannot be set"
	nullElementMessage = "contains a null element"
)

// selectExpr returns the invalid element of v.arg, which must not be nil.
func (v violation) selectExpr() eval.ScopedExpr { return v.arg.Select(v.path...) }

// withStep returns a copy of v with step appended to its path.
func (v violation) withStep(step eval.Step) violation {
	v.path = append(slices.Clip(v.path), step)
	return v
}

// equals reports whether v and other, which may come from different schemas, describe the same problem.
func (v violation) equals(other violation) bool {
	if v.kind != other.kind {
		return false
	}
	if v.group != nil && other.group != nil {
		return v.overlaps(other)
	}
	return v.block == other.block && v.key == other.key && v.path.String() == other.path.String()
}

// overlaps reports whether v and other concern a common field.
func (v violation) overlaps(other violation) bool {
	if v.group == nil || other.group == nil {
		mayShareBlock := v.block == other.block || v.arg == nil || other.arg == nil
		return v.group == other.group && v.key == other.key && mayShareBlock
	}
	isInOtherGroup := func(key schema.Key) bool { return slices.Contains(other.group.Keys, key) }
	return v.kind == other.kind && slices.ContainsFunc(v.group.Keys, isInOtherGroup)
}

// involvesOmittedValue reports whether v depends on a value that an installed provider does not receive.
func (v violation) involvesOmittedValue() bool {
	isOmitted := func(arg *eval.Arg) bool {
		if arg == nil {
			return false
		}
		hasSecret := arg.RawValue.ContainsMarked() || provenance.MarkSecrets(arg).ContainsMarked()
		return hasSecret || v.group != nil && !arg.RawValue.IsWhollyKnown()
	}
	return isOmitted(v.arg) || slices.ContainsFunc(v.members, func(m groupMember) bool { return isOmitted(m.arg) })
}

// violationFinder accumulates the violations of one instance against one schema.
type violationFinder struct {
	usesSDK    bool
	violations []violation
}

// findViolations checks the values of instance against resource. checkStructure checks the names.
func findViolations(instance *eval.Instance, resource *schema.Resource) []violation {
	finder := violationFinder{usesSDK: resource.UsesSDK}
	finder.checkBlock(instance.Block, resource.Fields)
	for i := range resource.Groups {
		finder.checkGroup(instance.Block, &resource.Groups[i])
	}
	return finder.violations
}

// addViolation records a violation with the position fields of location.
func (f *violationFinder) addViolation(location violation, kind violationKind, message string) {
	location.kind = kind
	location.message = message
	f.violations = append(f.violations, location)
}

func (f *violationFinder) checkBlock(block *eval.Block, fields schema.Fields) {
	for _, arg := range block.ListArgs() {
		if field := fields.Get(arg.Name); field != nil && !field.Is(schema.Block) {
			f.checkArgument(block, arg, field)
		}
	}
	for _, name := range block.ListBlockNames() {
		if field := fields.Get(name); field != nil {
			f.checkNestedBlocks(block, field)
		}
	}
}

func (f *violationFinder) checkArgument(block *eval.Block, arg *eval.Arg, field *schema.Field) {
	value := arg.Value
	err := arg.ConversionErr
	if field != block.Fields.Get(arg.Name) {
		// The evaluator converted the argument with another version's schema.
		value, err = eval.ConvertToFieldType(arg.RawValue, field)
	}
	location := violation{block: block, key: arg.Key(), arg: arg}
	if err != nil {
		location.path = eval.FindErrorPath(err)
		f.addViolation(location, typeMismatch, eval.FormatSentence(err))
		return
	}
	f.checkValue(location, field, value)
}

func (f *violationFinder) checkNestedBlocks(parent *eval.Block, field *schema.Field) {
	blocks := parent.ListBlocks(field.Name)
	key := parent.Path.Child(field.Name)
	if isComputedObjectList(field) && len(blocks) > 0 && blocks[0].ForEach != nil {
		f.addViolation(violation{block: blocks[0], key: key}, unsettableField, readOnlyMessage)
	}
	if field.Is(schema.Pruned) || !acceptsBlocks(field) {
		return
	}
	certainCount := 0
	for _, block := range blocks {
		if block.Condition == parent.Condition {
			certainCount++
		}
	}
	maxCount := field.MaxItems
	if field.Nesting == schema.Single || field.Nesting == schema.SingleNonNull {
		maxCount = 1
	}
	switch {
	case maxCount > 0 && certainCount > maxCount && field.Nesting != schema.Set: // a set merges equal blocks
		message := formatTooMany(certainCount, "block", maxCount)
		f.addViolation(violation{block: blocks[maxCount], key: key}, invalidCollection, message)
	case len(blocks) < field.MinItems && certainCount == len(blocks):
		message := formatTooFew(certainCount, "block", field.MinItems)
		f.addViolation(violation{block: parent, key: key}, invalidCollection, message)
	}
	for _, block := range blocks {
		f.checkBlock(block, field.Fields)
	}
}

func (f *violationFinder) checkValue(location violation, field *schema.Field, value cty.Value) {
	isProviderConfig := location.block.Instance.Resource.Config.Kind == schema.Provider
	switch {
	case value.IsNull() && field.Is(schema.Required) && !isProviderConfig:
		f.addViolation(location, missingField, "is required, and is null")
	case value.IsNull() || !value.IsKnown():
	case field.Is(schema.Removed):
		f.addViolation(location, unsettableField, removedMessage)
	case !field.IsSettable():
		f.addViolation(location, unsettableField, readOnlyMessage)
	case value.Type().IsPrimitiveType():
		f.checkConstraints(location, field.Constraints, value)
	case field.Nesting == schema.Single:
		f.checkObject(location, field.Fields, value)
	case value.Type().IsCollectionType():
		f.checkCollection(location, field, value)
	}
}

func (f *violationFinder) checkCollection(location violation, field *schema.Field, collection cty.Value) {
	elements := eval.ListElements(collection)
	// Unknown elements of a set may turn out to be duplicates.
	isSizeExact := !collection.Type().IsSetType() || collection.IsWhollyKnown()
	switch {
	case len(elements) < field.MinItems:
		f.addViolation(location, invalidCollection, formatTooFew(len(elements), "element", field.MinItems))
	case field.MaxItems > 0 && len(elements) > field.MaxItems && isSizeExact:
		f.addViolation(location, invalidCollection, formatTooMany(len(elements), "element", field.MaxItems))
	}
	isMap := collection.Type().IsMapType()
	for _, element := range elements {
		switch {
		case element.Value.IsNull() && !isMap && f.usesSDK:
			f.addViolation(location.withStep(element.Step), invalidCollection, nullElementMessage)
		case element.Value.IsNull():
		case field.Nesting != schema.Leaf:
			f.checkObject(location.withStep(element.Step), field.Fields, element.Value)
		default:
			if isMap && len(field.KeyConstraints) > 0 {
				keyStep := eval.Step{Key: element.Key, SelectsKey: true}
				f.checkConstraints(location.withStep(keyStep), field.KeyConstraints, element.Key)
			}
			f.checkConstraints(location.withStep(element.Step), field.Constraints, element.Value)
		}
	}
}

func (f *violationFinder) checkObject(location violation, fields schema.Fields, object cty.Value) {
	for _, attribute := range eval.ListElements(object) {
		name, _ := attribute.AsString()
		if field := fields.Get(name); field != nil {
			attributeLocation := location.withStep(attribute.Step)
			attributeLocation.key = location.key.Child(name)
			f.checkValue(attributeLocation, field, attribute.Value)
		}
	}
}

// checkConstraints records the first of constraints that a known primitive value violates.
func (f *violationFinder) checkConstraints(location violation, constraints []schema.Constraint, value cty.Value) {
	if len(constraints) == 0 {
		return
	}
	primitive, isKnown := eval.AsString(value)
	if !isKnown {
		return
	}
	isViolated := func(c schema.Constraint) bool { return !c.Accepts(primitive) }
	if index := slices.IndexFunc(constraints, isViolated); index >= 0 {
		location.constraint = &constraints[index]
		f.addViolation(location, constraintViolation, "")
	}
}

func formatTooMany(count int, noun string, maxCount int) string {
	return fmt.Sprintf("has %s, but the maximum is %d", textfmt.FormatCount(count, noun), maxCount)
}

func formatTooFew(count int, noun string, minCount int) string {
	return fmt.Sprintf("has %s, but needs at least %d", textfmt.FormatCount(count, noun), minCount)
}

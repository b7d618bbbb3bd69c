package provenance

import (
	"fmt"
	"slices"

	"willapply/internal/cloudmeta"
	"willapply/internal/eval"
	"willapply/internal/schema"
)

// Phase is the point in a run at which an unknown value becomes known.
type Phase uint8

// The phases, in decreasing certainty that a plan does not know the value.
const (
	AfterApply       Phase = iota // after a resource is created
	LikelyAfterApply              // after a resource is created, unless the provider computes the value earlier
	DuringPlan                    // a plan may know the value
)

// Cause is one reason why a value is unknown.
type Cause struct {
	Path
	KnownAt Phase
	// Explanation explains the cause in a sentence without a final period.
	Explanation string
	// CreatedInstance is the instance that must be created before the value is known, or nil.
	CreatedInstance *eval.Instance
	// UncertainInstance is an instance whose change, which only a plan can confirm, would make the value unknown.
	UncertainInstance *eval.Instance
}

// FindCauses returns the reasons why expr is not wholly known, and the maximum of their phases. The value is certain
// to be unknown during a plan only if phase is AfterApply.
func FindCauses(expr eval.ScopedExpr) (causes []Cause, phase Phase) {
	return newCauseFinder().findCauses(expr, true)
}

// FindDecisiveCauses is FindCauses, but stops at the first DuringPlan cause, which determines phase.
func FindDecisiveCauses(expr eval.ScopedExpr) (causes []Cause, phase Phase) {
	return newCauseFinder().findCauses(expr, false)
}

type causeFinder struct {
	// inProgress contains the data sources on the current call stack, and breaks reference cycles.
	inProgress map[*eval.Instance]bool
}

func newCauseFinder() *causeFinder { return &causeFinder{inProgress: map[*eval.Instance]bool{}} }

func (f *causeFinder) findCauses(expr eval.ScopedExpr, isExhaustive bool) (causes []Cause, phase Phase) {
	search := sourceSearch{shouldFollow: isPartlyUnknown}
	isComplete := search.visitSources(expr, func(path Path) bool {
		cause := f.classifyOrigin(path)
		phase = max(phase, cause.KnownAt)
		if !slices.ContainsFunc(causes, func(other Cause) bool { return other.Explanation == cause.Explanation }) {
			causes = append(causes, cause)
		}
		return isExhaustive || phase != DuringPlan
	})
	if !isComplete {
		phase = DuringPlan
	}
	return causes, phase
}

// isPartlyUnknown reports whether expr evaluates without errors to a value that is not wholly known.
func isPartlyUnknown(expr eval.ScopedExpr) bool {
	value, ok := expr.Scope.TryEval(expr.Expr)
	return ok && !expr.Path.SelectValue(value).IsWhollyKnown()
}

// classifyOrigin returns the cause for path, whose origin is unknown.
func (f *causeFinder) classifyOrigin(path Path) Cause {
	switch path.Kind {
	case ImpureCall:
		return Cause{Path: path, KnownAt: AfterApply, Explanation: path.Reason}
	case KnownAtPlan:
		return Cause{Path: path, KnownAt: DuringPlan, Explanation: path.Reason}
	case Computed:
		return Cause{Path: path, KnownAt: DuringPlan, Explanation: "an expression could not be evaluated"}
	}
	return f.classifyAttribute(path)
}

// classifyAttribute returns the cause for path, whose origin is Provided.
func (f *causeFinder) classifyAttribute(path Path) Cause {
	instance := path.Instance
	address := instance.Address() + path.Attribute.String()
	cause := Cause{Path: path, KnownAt: DuringPlan, Explanation: "the provider computes " + address}
	if len(path.Attribute) == 0 {
		return cause
	}
	name, _ := path.Attribute[0].AsString()
	if instance.Arg(name) != nil || len(instance.ListBlocks(name)) > 0 {
		return cause
	}
	field := instance.Fields.Get(name)
	switch kind := instance.Resource.Config.Kind; {
	case kind == schema.Data && (field == nil || !field.IsSettable()):
		cause.Explanation = address + " is read from the provider"
		f.recordDeferral(&cause, field)
	case kind != schema.Managed:
	case instance.PlannedAction() == eval.MayBeCreated:
		cause.UncertainInstance = instance
		cause.Explanation = address + " is not known if the object is replaced"
	case !instance.IsImported() && instance.PlannedAction() == eval.Created:
		cause.KnownAt = predictCreationPhase(instance, name)
		if cause.KnownAt != DuringPlan {
			cause.CreatedInstance = instance
			cause.Explanation = address + " is not known until the object is created"
		}
	}
	return cause
}

// recordDeferral updates cause if the read of the data source cause.Instance is deferred until apply. field is the
// schema of the unknown attribute, or nil.
func (f *causeFinder) recordDeferral(cause *Cause, field *schema.Field) {
	dataSource := cause.Instance
	dependency, phase := f.findDeferringDependency(dataSource)
	switch {
	case dependency == nil:
	case dependency.PlannedAction() == eval.Created:
		if field == nil { // without a schema, the attribute may be an optional argument, which stays null
			phase = max(phase, LikelyAfterApply)
		}
		cause.KnownAt = phase
		cause.CreatedInstance = dependency
		cause.Explanation = fmt.Sprintf("%s is not read until %s is created", dataSource.Address(), dependency.Address())
	default:
		cause.UncertainInstance = dependency
		cause.Explanation = fmt.Sprintf("%s is not read until %s has changed", dataSource.Address(), dependency.Address())
	}
}

// predictCreationPhase returns the phase in which the unset attribute name of a new object becomes known.
func predictCreationPhase(instance *eval.Instance, name string) Phase {
	field := instance.Fields.Get(name)
	switch {
	case cloudmeta.IsPartlyKnownAtPlan(name):
		return DuringPlan
	case instance.Fields == nil && name == "id", field != nil && field.Is(schema.UnknownAtPlan):
		return AfterApply
	case field != nil && !field.Is(schema.KnownAtPlan) && (!field.IsSettable() || name == "id"):
		return LikelyAfterApply
	}
	return DuringPlan
}

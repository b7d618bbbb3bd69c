package schema

import "strconv"

// Behavior is what one provider version does when it plans and applies one resource type.
type Behavior struct {
	// Rejections are the combinations and changes of arguments that the provider rejects before any API write.
	Rejections []Row `json:"rejections,omitempty"`
	// Defaults are the planned values of omitted primitive arguments. A nested default applies if its block exists.
	Defaults map[Key]string `json:"defaults,omitempty"`
	// Transitions are the changes whose effect differs from the one that the field's ForcesNew flag implies,
	// and all removals of fields that are not computed.
	Transitions map[Key][]Transition `json:"transitions,omitempty"`
	// APIFields are the dotted paths, without indexes, at which the create request contains each argument.
	APIFields map[Key]string `json:"api,omitempty"`
}

// The values of Transition.From and Transition.To that are not literals.
const (
	// Unset is an omitted argument or block. In a state, it is also "" or an empty collection.
	Unset = ""
	// AnyValue is a block, or any value other than Unset.
	AnyValue = "*"
	// LowerNumber, in Transition.To, is any number below the prior one.
	LowerNumber = "<"
)

// Transition is the change of one argument or block from a value in the state to a configured value.
type Transition struct {
	From   string `json:"from"`
	To     string `json:"to"`
	Effect Effect `json:"effect"`
}

// Effect is the action that a provider plans for a Transition.
type Effect string

// The effects of transitions.
const (
	Suppressed Effect = "none"
	Updates    Effect = "update"
	Replaces   Effect = "replace"
)

// FindEffect returns the recorded effect of changing the field key from prior to configured, which must differ.
// Each of them is Unset, a primitive value, or AnyValue for a block or a collection. b may be nil.
func (b *Behavior) FindEffect(key Key, prior, configured string) (effect Effect, found bool) {
	if b == nil {
		return "", false
	}
	for _, transition := range b.Transitions[key] {
		isLower := transition.To == LowerNumber && isLowerNumber(configured, prior)
		if matchesValue(transition.From, prior) && (isLower || matchesValue(transition.To, configured)) {
			return transition.Effect, true
		}
	}
	return "", false
}

// FindDefault returns the value that the provider plans if the argument key is omitted. b may be nil.
func (b *Behavior) FindDefault(key Key) (value string, found bool) {
	if b == nil {
		return "", false
	}
	value, found = b.Defaults[key]
	return value, found
}

func matchesValue(pattern, value string) bool {
	return pattern == value || pattern == AnyValue && value != Unset
}

func isLowerNumber(value, limit string) bool {
	number, valueErr := strconv.ParseFloat(value, 64)
	limitNumber, limitErr := strconv.ParseFloat(limit, 64)
	return valueErr == nil && limitErr == nil && number < limitNumber
}

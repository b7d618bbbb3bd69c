package providerschema

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/cloudmeta"
	"willapply/internal/eval"
	"willapply/internal/provenance"
	"willapply/internal/schema"
)

// groupMember is a field of a schema.Group that is or may be set. Exactly one of arg and block is not nil.
type groupMember struct {
	key   schema.Key
	arg   *eval.Arg
	block *eval.Block
	// isUncertain is true if the value is unknown or the block may not exist.
	isUncertain bool
}

// checkGroup checks the relation of group in the instance whose top-level block is root.
func (f *violationFinder) checkGroup(root *eval.Block, group *schema.Group) {
	location := violation{block: root, group: group}
	if group.ParentBlock != "" {
		parent, mayBeSet := findGroupMember(root, group.ParentBlock)
		if !mayBeSet || parent.block == nil {
			return
		}
		location.block = parent.block
	}
	for _, key := range group.Keys {
		if member, mayBeSet := findGroupMember(root, key); mayBeSet {
			location.members = append(location.members, member)
		}
	}
	switch {
	case group.Kind == schema.AtLeastOne && len(location.members) == 0:
		f.addViolation(location, missingField, "")
	case group.Kind == schema.AtMostOne && len(location.members) > 1:
		location.members = slices.DeleteFunc(location.members, groupMember.mayBeUnset)
		if len(location.members) > 1 {
			f.addViolation(location, conflictingFields, "")
		}
	case group.Kind == schema.RequiredWith && len(location.members) < len(group.Keys):
		location.members = slices.DeleteFunc(location.members, groupMember.mayBeUnset)
		if len(location.members) > 0 && location.members[0].key == group.Keys[0] {
			f.addViolation(location, missingField, "")
		}
	}
}

// mayBeUnset reports whether m may turn out to be null. An unknown argument cannot be null if it is refined as
// non-null, like the result of a template, or is an identifier that a provider assigns.
func (m groupMember) mayBeUnset() bool {
	if !m.isUncertain {
		return false
	}
	if m.arg == nil || m.key != m.arg.Key() {
		return true
	}
	value, _ := m.arg.RawValue.Unmark()
	if !value.IsKnown() && value.Type() != cty.DynamicPseudoType && value.Range().DefinitelyNotNull() {
		return false
	}
	path := provenance.TraceOrigin(m.arg.ScopedExpr)
	attribute := strings.TrimPrefix(path.Attribute.String(), ".")
	return path.Kind != provenance.Provided || !slices.Contains(cloudmeta.NonNullAttributes, attribute)
}

// findGroupMember resolves key from root through the first block of each list.
func findGroupMember(root *eval.Block, key schema.Key) (member groupMember, mayBeSet bool) {
	member = groupMember{key: key, block: root}
	names := key.Names()
	for i, name := range names {
		if arg := member.block.Arg(name); arg != nil {
			// Any remaining names select from blocks that are set as a list of objects.
			value := arg.Value
			for _, nestedName := range names[i+1:] {
				value = eval.Path{eval.NewIndexStep(0), eval.NewNameStep(nestedName)}.SelectValue(value)
			}
			return groupMember{key: key, arg: arg, isUncertain: member.isUncertain || !value.IsKnown()}, !value.IsNull()
		}
		blocks := member.block.ListBlocks(name)
		if len(blocks) == 0 {
			return member, false
		}
		member.block = blocks[0]
		member.isUncertain = member.isUncertain || blocks[0].Condition != root.Condition
	}
	return member, true
}

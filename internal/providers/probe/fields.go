package probe

import (
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/providers/sample"
	"willapply/internal/regexcache"
	"willapply/internal/schema"
)

// listVariants returns the values to try for key: those of a bool or an enum up to a limit, and otherwise two.
func (p *prober) listVariants(key schema.Key) []cty.Value {
	maxCount := 2
	if p.isEnumerable(key) {
		maxCount = maxChoiceCount
	}
	values := p.ListValues(key)
	return values[:min(len(values), maxCount)]
}

// maxChoiceCount is the size of the largest enum whose values are all tried.
const maxChoiceCount = 8

// isEnumerable reports whether key is a bool or a small enum, so that a condition on it can list its values.
func (p *prober) isEnumerable(key schema.Key) bool {
	field := p.Fields.Lookup(key)
	choices := sample.ListChoices(field)
	return field.Type().IsPrimitiveType() && choices != nil && len(choices) <= maxChoiceCount
}

func (p *prober) isBlock(key schema.Key) bool { return p.Fields.Lookup(key).Nesting != schema.Leaf }

// isRepeatable reports whether the nested field key can have more than one object.
func (p *prober) isRepeatable(key schema.Key) bool {
	field := p.Fields.Lookup(key)
	return field.MaxItems != 1 && field.Nesting != schema.Single && field.Nesting != schema.SingleNonNull
}

// listRepeatableBlocks returns the blocks around key that can occur more than once.
func (p *prober) listRepeatableBlocks(key schema.Key) (blockKeys []schema.Key) {
	for block := key.Parent(); block != ""; block = block.Parent() {
		if p.isRepeatable(block) {
			blockKeys = append(blockKeys, block)
		}
	}
	return blockKeys
}

// listNamedKeys returns the fields whose name occurs in message, as a word or with spaces for underscores.
func (p *prober) listNamedKeys(message string) []schema.Key {
	words := " " + strings.Join(regexcache.MustCompile(`\w+`).FindAllString(strings.ToLower(message), -1), " ") + " "
	return slices.DeleteFunc(slices.Clone(p.keys), func(key schema.Key) bool {
		name := " " + key.Name() + " "
		return !strings.Contains(words, name) && !strings.Contains(words, strings.ReplaceAll(name, "_", " "))
	})
}

// listAlternatives returns the variants of key, its zero value, and sample.Unset unless key is required.
func (p *prober) listAlternatives(key schema.Key) []cty.Value {
	field := p.Fields.Lookup(key)
	values := slices.Clone(p.listVariants(key))
	if !p.isEnumerable(key) && !p.isBlock(key) {
		values = append(values, sample.BuildZeroValue(field.Type()))
	}
	if !sample.IsRequired(field) {
		values = append(values, sample.Unset)
	}
	return values
}

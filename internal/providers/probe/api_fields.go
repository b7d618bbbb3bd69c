package probe

import (
	"maps"
	"slices"
	"strings"

	"willapply/internal/providers/sample"
	"willapply/internal/schema"
	"willapply/internal/textfmt"
)

// recordAPIFields maps each argument to the request field that differs between creates with different values.
func (p *prober) recordAPIFields() {
	if p.isPlanOnly {
		return
	}
	// Repeating a create reveals the fields that differ in every request, such as timestamps and idempotency tokens.
	first := p.probeCreate(p.base)
	delete(p.creates, p.base.String())
	volatileFields := listDifferingFields(first, p.probeCreate(p.base))

	for _, key := range p.keys {
		context := p.findContext(key)
		if context == nil || p.isBlock(key) {
			continue
		}
		// Omitting the argument is tried first, because that outcome is usually cached.
		for _, value := range slices.Backward(p.listAlternatives(key)) {
			fields := listDifferingFields(p.probeCreate(context), p.probeCreate(p.Set(context, key, value)))
			fields = slices.DeleteFunc(fields, func(field string) bool { return slices.Contains(volatileFields, field) })
			if field := selectField(fields, key); field != "" {
				p.behavior.APIFields[key] = field
				break
			}
		}
	}
}

// listDifferingFields returns the sorted paths at which two writes differ. It returns nil if a create made no write.
func listDifferingFields(a, b *outcome) []string {
	if a.log.Write == nil || b.log.Write == nil {
		return nil
	}
	left := a.log.Write.ListFields()
	right := b.log.Write.ListFields()
	fields := slices.Concat(slices.Collect(maps.Keys(left)), slices.Collect(maps.Keys(right)))
	slices.Sort(fields)
	return slices.DeleteFunc(slices.Compact(fields), func(field string) bool {
		return slices.Equal(left[field], right[field])
	})
}

// selectField returns the only one of fields, or else the only one with the name of key, or else "".
// It removes the map key that sample values have.
func selectField(fields []string, key schema.Key) string {
	for i, field := range fields {
		fields[i] = strings.TrimSuffix(field, "."+sample.PlainName)
	}
	if len(fields) > 1 {
		fields = slices.DeleteFunc(fields, func(field string) bool {
			return !textfmt.EqualNormalized(schema.Key(field).Name(), key.Name())
		})
	}
	if len(fields) != 1 {
		return ""
	}
	return fields[0]
}

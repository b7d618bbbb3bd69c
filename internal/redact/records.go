package redact

import "strings"

// record is an object, a block, a YAML list item or an XML element that may pair a name field with a value field,
// as a Kubernetes environment variable and a Helm set block do. The fields may come in either order.
type record struct {
	hasName, isSensitive bool
	// value is the name of the value field. It is empty until that field is found.
	value Span
}

// scanRecordField records word if it is a name or value field, and adds the value once the name is found sensitive.
func (s *scanner) scanRecordField(word Span) {
	current := &s.records[len(s.records)-1]
	switch s.text[word.Start:word.End] {
	case "-":
		if s.isLineStart(word.Start) {
			*current = record{}
		}
		return
	case "name", "Name", "key", "Key", "ParameterKey", "ParameterName":
		name, ok := s.findFieldValue(word)
		if !ok {
			return
		}
		current.hasName = true
		current.isSensitive = IsSensitiveName(s.text[name.Start:name.End])
	case "value", "Value", "values", "ParameterValue":
		if !s.isValueField(word) {
			return
		}
		current.value = word
	default:
		return
	}
	if current.hasName && current.value != (Span{}) {
		if current.isSensitive {
			s.scanAssignment(current.value)
		}
		*current = record{}
	}
}

// findFieldValue returns the value of the field with the given name.
func (s *scanner) findFieldValue(name Span) (Span, bool) {
	start := name.End + len(">")
	if !s.isElementName(name) {
		a, ok := s.parseAssignment(name)
		if !ok {
			return Span{}, false
		}
		start = a.valueStart
	}
	if s.hasPrefixAt(start, "cty.StringVal(") {
		start += len("cty.StringVal(")
	}
	value, _ := s.findValue(start)
	return value, true
}

// isValueField reports whether word is a field, and not prose such as "invalid value: x".
func (s *scanner) isValueField(word Span) bool {
	a, ok := s.parseAssignment(word)
	if !ok {
		return s.isElementName(word)
	}
	return !a.isSpaced || !s.hasSuffixAt(word.Start, "invalid ", "Invalid ")
}

// isSecretData reports whether word is the key of the data of a Kubernetes Secret.
func (s *scanner) isSecretData(word Span) bool {
	text := s.text[word.Start:word.End]
	if text != "data" {
		return text == "stringData"
	}
	_, isKey := s.parseAssignment(word)
	return isKey && s.findNearestKind(word.Start) == "Secret"
}

// findNearestKind returns the value of the kind field that is nearest to offset in the same YAML document.
func (s *scanner) findNearestKind(offset int) string {
	const window = 1024
	start := max(offset-window, 0)
	before := s.text[start:offset]
	after, _, _ := strings.Cut(s.text[offset:min(offset+window, len(s.text))], "---\n")
	index := strings.LastIndex(before, "kind")
	if index <= strings.LastIndex(before, "---\n") {
		start = offset
		index = strings.Index(after, "kind")
	}
	if index < 0 {
		return ""
	}
	kind, _ := s.findFieldValue(Span{start + index, start + index + len("kind")})
	return s.text[kind.Start:kind.End]
}

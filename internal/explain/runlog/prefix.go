package runlog

import (
	"strings"
	"unicode"
)

// maxPrefixLength bounds the cost of comparing each line with a prefix.
const maxPrefixLength = 1024

// truncatePrefix returns a copy of at most the last maxPrefixLength bytes of prefix.
func truncatePrefix(prefix string) string {
	return strings.Clone(prefix[max(len(prefix)-maxPrefixLength, 0):])
}

// cutSimilarPrefix removes from text a prefix with the punctuation and spacing of sample. Words and numbers may differ,
// as they do in timestamps and stream names. If the prefix opens a quoted CSV field, rest is the field's value.
func cutSimilarPrefix(text, sample string) (rest string, found bool) {
	rest = text
	sample = strings.ReplaceAll(sample, `"`, "")
	for sample != "" && rest != "" { // a blank line has lost the space that ends its prefix
		switch sampleTail := strings.TrimLeftFunc(sample, isWordCharacter); {
		case rest[0] == '"':
			rest = rest[1:]
		case len(sampleTail) < len(sample):
			sample = sampleTail
			rest = strings.TrimLeftFunc(rest, isWordCharacter)
		case sample[0] == ' ' && strings.TrimLeft(sample, " ") != "": // padding varies
			sample = strings.TrimLeft(sample, " ")
			rest = strings.TrimLeft(rest, " ")
		case sample[0] == rest[0]:
			sample = sample[1:]
			rest = rest[1:]
		default:
			return text, false
		}
	}
	if strings.TrimSpace(sample) != "" {
		return text, false
	}
	if endsInCSVField(text[:len(text)-len(strings.TrimPrefix(rest, `"`))]) {
		return unquoteCSV(strings.TrimPrefix(rest, `"`)), true
	}
	return rest, true
}

func isWordCharacter(character rune) bool {
	return unicode.IsLetter(character) || unicode.IsDigit(character) || strings.ContainsRune("_-./+", character)
}

// endsInCSVField reports whether prefix ends with the opening quote of a field that is not the first.
func endsInCSVField(prefix string) bool {
	return strings.HasSuffix(prefix, `,"`) || strings.HasSuffix(prefix, `;"`) || strings.HasSuffix(prefix, "\t\"")
}

// isSimilarPrefix reports whether two prefixes may come from the same logger.
func isSimilarPrefix(prefix, sample string) bool {
	const marker = "\x00"
	rest, found := cutSimilarPrefix(prefix+marker, sample)
	return found && rest == marker
}

// isInValue reports whether the text at offset is part of a value that the engine prints: an argument, an output, an
// element of a list, an instance key or an ID.
func isInValue(text string, offset int) bool {
	prefix := text[:offset]
	for _, marker := range []string{` is "`, `"value":`, `"format_version":`} {
		if strings.Contains(prefix, marker) {
			return true
		}
	}
	for _, pair := range [][2]string{{"[id=", "]"}, {"(ID: ", ")"}, {`["`, `"`}} {
		before, after, found := strings.CutLast(prefix, pair[0])
		after = strings.TrimPrefix(after, `"`) // CSV doubles a quote
		if found && before != "" && !strings.Contains(after, pair[1]) {
			return true
		}
	}
	// In a logger's prefix, an unquoted word and a separator follow an equals sign.
	if strings.Contains(prefix, " = ") && matchesPattern(` = (?:["\[({]|[^|\]>,\t]*$)|-> "`, prefix) {
		return true
	}
	if !strings.Contains(prefix, `"`) {
		return false
	}
	// Terraform 0.11 prints `name: "old" => "new"`.
	return matchesPattern(`  (?:[-+~] )?"|  [\w.#%-]+: +"`, prefix) &&
		matchesPattern(`",?(?: \(forces new resource\))?$`, text)
}

package runlog

import (
	"maps"
	"slices"
	"strings"

	"willapply/internal/regexcache"
	"willapply/internal/textfmt"
)

const plannedDeletionPattern = `(?:^|[\s",])(` + resourceAddressPattern + `)(?: will be destroyed|: Plan to delete)"?$`

// progressMessage describes a status line that the engine prints for a resource operation.
type progressMessage struct {
	// phrase follows the address.
	phrase string
	// isChange is set for a message of the apply phase, and isComplete for the last message of an operation.
	isChange, isComplete bool
}

var progressMessages = []progressMessage{
	{phrase: "Creating...", isChange: true},
	{phrase: "Modifying...", isChange: true},
	{phrase: "Destroying...", isChange: true},
	{phrase: "Still creating...", isChange: true},
	{phrase: "Still modifying...", isChange: true},
	{phrase: "Still destroying...", isChange: true},
	{phrase: "Creation complete", isChange: true, isComplete: true},
	{phrase: "Modifications complete", isChange: true, isComplete: true},
	{phrase: "Destruction complete", isChange: true, isComplete: true},
	{phrase: "Reading..."},
	{phrase: "Still reading..."},
	{phrase: "Read complete", isComplete: true},
	{phrase: "Refreshing state"},
}

// parseProgress finds "ADDRESS: PHRASE" after any prefix. It uses no regular expression, because a long log consists
// mostly of such lines.
func parseProgress(text string) (address string, message progressMessage, ok bool) {
	for end := 0; ; end += len(": ") {
		distance := strings.Index(text[end:], ": ")
		if distance < 0 {
			return "", progressMessage{}, false
		}
		end += distance
		index := slices.IndexFunc(progressMessages, func(candidate progressMessage) bool {
			return strings.HasPrefix(text[end+len(": "):], candidate.phrase)
		})
		if index < 0 {
			continue
		}
		head := text[:end]
		if strings.HasSuffix(head, ")") { // such as "(deposed object 1a2b)"
			head, _, _ = strings.CutLast(head, " (")
		}
		start := findAddressStart(head)
		address = head[start:]
		prefix := text[:start]
		isQuoted := isInValue(text, start) || strings.Contains(prefix, "│") || strings.Contains(prefix, "Error: ")
		if strings.Contains(address, `[""`) && endsInCSVField(prefix) {
			address = unquoteCSV(address)
		}
		return address, progressMessages[index], strings.Contains(address, ".") && !isQuoted
	}
}

// findAddressStart returns the offset of the address that ends text.
func findAddressStart(text string) int {
	start := len(text)
	for start > 0 {
		switch last := text[start-1]; {
		case last == ']':
			opening := "["
			if strings.HasSuffix(text[:start], `"]`) {
				opening = `["`
			}
			index := strings.LastIndex(text[:start], opening)
			if index <= 0 || !isAddressByte(text[index-1]) {
				return start
			}
			start = index
		case isAddressByte(last):
			start--
		default:
			return start
		}
	}
	return start
}

func isAddressByte(value byte) bool {
	return value >= 0x80 || value != '/' && value != '+' && isWordCharacter(rune(value))
}

// progress tracks the operations of the runs in a log.
type progress struct {
	// inProgress contains the addresses whose operation has started and not completed.
	inProgress map[string]bool
	// isPlanning and isApplying are set from the first message of a phase to the engine's summary of that phase.
	isPlanning, isApplying bool
	hasApplied             bool
	// isNewestFirst is set for an export in reverse order, in which the end of the log is the start of the run.
	isNewestFirst bool
}

// scanProgress reports whether text is a progress message or a planned deletion, and records it.
func (s *scanner) scanProgress(text string) bool {
	address, message, ok := parseProgress(text)
	if !ok {
		return s.scanPlannedDeletion(text)
	}
	p := &s.progress
	switch {
	case message.isComplete:
		isAfterApplySummary := p.hasApplied && !p.isApplying
		p.isNewestFirst = p.isNewestFirst || message.isChange && isAfterApplySummary && !p.inProgress[address]
		delete(p.inProgress, address)
	case message.phrase != "Refreshing state" && !p.inProgress[address]:
		p.inProgress[strings.Clone(address)] = true
	}
	if message.phrase == "Creation complete" {
		s.log.CreatedAddresses = append(s.log.CreatedAddresses, strings.Clone(address))
	}
	p.isApplying = p.isApplying || message.isChange
	p.isPlanning = !p.isApplying
	return true
}

func (s *scanner) scanPlannedDeletion(text string) bool {
	if !strings.Contains(text, " will be destroyed") && !strings.Contains(text, ": Plan to delete") {
		return false
	}
	match := regexcache.MustCompile(plannedDeletionPattern).FindStringSubmatch(text)
	if match == nil || strings.Contains(text, "│") || strings.Contains(text, "Error: ") {
		return false
	}
	s.log.Removed = append(s.log.Removed, match[1])
	return true
}

// describeIncompleteRun returns nil if every phase that started has its summary.
func (p *progress) describeIncompleteRun() *Error {
	if p.isNewestFirst || !p.isApplying && !p.isPlanning {
		return nil
	}
	incomplete := &Error{Message: "The log ends before the plan completes."}
	if p.isApplying {
		incomplete.Message = "The log ends before the apply completes."
	}
	addresses := slices.Sorted(maps.Keys(p.inProgress))
	if len(addresses) > 0 {
		incomplete.Message += " In progress: " + textfmt.FormatList(addresses, "and") + "."
	}
	if len(addresses) == 1 {
		incomplete.Address = addresses[0]
	}
	return incomplete
}

// qualifyAddress adds the module and the key, which Terraform 0.12 to 0.14 omit, if exactly one operation in progress
// matches address.
func (p *progress) qualifyAddress(address string) string {
	if address == "" || p.inProgress[address] {
		return address
	}
	matching := slices.DeleteFunc(slices.Collect(maps.Keys(p.inProgress)), func(full string) bool {
		return !strings.Contains(full, address) || ExtractBlockAddress(full) != address
	})
	if len(matching) == 1 {
		return matching[0]
	}
	return address
}

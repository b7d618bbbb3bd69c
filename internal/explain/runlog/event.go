package runlog

import (
	"cmp"
	"encoding/json"
	"strings"
)

// event is a line of the engine's -json output, or of its debug log in JSON.
type event struct {
	Level      string `json:"@level"`
	Message    string `json:"@message"`
	Type       string
	Diagnostic struct {
		Severity, Summary, Detail, Address string
		Range                              struct {
			Filename string
			Start    struct{ Line int }
		}
		Snippet struct {
			Context, Code string
			Values        []struct{ Traversal, Statement string }
		}
	}
}

// scanEvent reports whether text contains a complete event, and records it.
func (s *scanner) scanEvent(text string) bool {
	start := strings.Index(text, `{"@level":`)
	if start < 0 {
		return false
	}
	var decoded event
	err := json.NewDecoder(strings.NewReader(text[start:])).Decode(&decoded)
	if err != nil {
		return false
	}
	s.finishPendingError()
	diagnostic := decoded.Diagnostic
	switch {
	case diagnostic.Severity == "error":
		failure := Error{
			Address: cmp.Or(diagnostic.Address, parseBlockHeader(diagnostic.Snippet.Context)),
			Message: cmp.Or(formatMessage(strings.Split(diagnostic.Summary+"\n"+diagnostic.Detail, "\n")), "Error"),
			File:    diagnostic.Range.Filename,
			Line:    diagnostic.Range.Start.Line,
			Excerpt: diagnostic.Snippet.Code,
		}
		for _, value := range diagnostic.Snippet.Values {
			failure.Excerpt += "\n" + value.Traversal + " " + value.Statement
		}
		s.addError(failure)
	case diagnostic.Severity != "":
	case decoded.Type == "" && !strings.HasPrefix(decoded.Message, "Error: ") &&
		!matchesPattern(`^(?:`+summaryPattern+`)`, decoded.Message):
		// The text form of the debug log has a timestamp and a level.
		debugLine := "00:00:00 [" + strings.ToUpper(decoded.Level) + "] " + decoded.Message
		s.scanEngineLine(debugLine, findCategories([]byte(debugLine)))
	default:
		s.scanEngineLine(decoded.Message, findCategories([]byte(decoded.Message)))
	}
	return true
}

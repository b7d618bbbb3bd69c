package state

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"
	"sync"

	"willapply/internal/schema"
	"willapply/internal/source"
)

// Attributes returns the top-level attributes of an object, decoding them on the first call.
// Any attribute may contain a secret.
type Attributes func() map[string]json.RawMessage

// NewAttributes returns the attributes of object. A JSON value other than an object has no attributes.
func NewAttributes(object json.RawMessage) Attributes {
	return sync.OnceValue(func() (values map[string]json.RawMessage) {
		_ = json.Unmarshal(object, &values)
		return values
	})
}

// Lookup returns the value at key, or nil if it is absent. In each nested block list that key traverses,
// it selects the first element.
func (a Attributes) Lookup(key schema.Key) json.RawMessage {
	names := key.Names()
	value := a()[names[0]]
	for _, name := range names[1:] {
		var blocks []map[string]json.RawMessage
		if json.Unmarshal(value, &blocks) != nil || len(blocks) == 0 {
			return nil
		}
		value = blocks[0][name]
	}
	return value
}

// LookupString returns the string, number or bool at key as a string.
// It returns false if the value is absent, null or a collection.
func (a Attributes) LookupString(key schema.Key) (string, bool) { return DecodeString(a.Lookup(key)) }

// DecodeString converts a JSON string, number or bool to a string. It returns false for any other value.
func DecodeString(value json.RawMessage) (string, bool) {
	if len(value) == 0 || strings.ContainsRune("n[{", rune(value[0])) {
		return "", false
	}
	if value[0] != '"' {
		return string(value), true
	}
	var decoded string
	err := json.Unmarshal(value, &decoded)
	return decoded, err == nil
}

// Decode unmarshals content into destination. Its errors contain byte offsets and no part of content,
// which may include secrets.
func Decode[T any](content []byte, destination *T) error {
	err := json.Unmarshal(content, destination)
	if typeErr, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("the JSON value at byte %d has the wrong type", typeErr.Offset)
	}
	syntaxErr, isSyntaxError := errors.AsType[*json.SyntaxError](err)
	switch {
	case !isSyntaxError:
		return err
	case isTruncated(content):
		return errors.New("the JSON is truncated")
	case source.HasByteOrderMark(content):
		return errors.New("the engines reject the file's encoding; save the file as UTF-8 without a byte order mark")
	case strings.HasSuffix(syntaxErr.Error(), "exceeded max depth"):
		return fmt.Errorf("the JSON is nested too deeply at byte %d", syntaxErr.Offset)
	}
	return fmt.Errorf("invalid JSON at byte %d", syntaxErr.Offset)
}

// isTruncated reports whether content ends before its first JSON value is complete.
func isTruncated(content []byte) bool {
	err := json.NewDecoder(bytes.NewReader(bytes.TrimSpace(content))).Decode(new(json.RawMessage))
	return errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF)
}

package live

import (
	"encoding/json"
	"slices"
)

// OneOrMore is a list in a policy document, where a single element may be written without array brackets.
type OneOrMore[T any] []T

// UnmarshalJSON decodes either a JSON array or a single element.
func (list *OneOrMore[T]) UnmarshalJSON(data []byte) error {
	if data[0] != '[' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	return json.Unmarshal(data, (*[]T)(list))
}

package plugin

import (
	"iter"

	"google.golang.org/protobuf/encoding/protowire"
)

// message is an encoded protobuf message. Reading the wire format directly avoids decoding
// the descriptions and the thousands of schemas that a run does not use.
type message []byte

// appendBytes returns m with an additional string, bytes or message field.
func (m message) appendBytes(fieldNumber protowire.Number, value []byte) message {
	return protowire.AppendBytes(protowire.AppendTag(m, fieldNumber, protowire.BytesType), value)
}

// appendTrue returns m with an additional bool field that is true.
func (m message) appendTrue(fieldNumber protowire.Number) message {
	return protowire.AppendVarint(protowire.AppendTag(m, fieldNumber, protowire.VarintType), 1)
}

// wireValue is the value of one field: bytes for strings and messages, varint for integers, enums and bools.
type wireValue struct {
	bytes  message
	varint uint64
}

// iterateFields yields the fields of m in order, and stops at the first malformed field.
func (m message) iterateFields() iter.Seq2[protowire.Number, wireValue] {
	return func(yield func(protowire.Number, wireValue) bool) {
		for remaining := m; len(remaining) > 0; {
			fieldNumber, wireType, length := protowire.ConsumeTag(remaining)
			if length < 0 {
				return
			}
			remaining = remaining[length:]
			var value wireValue
			switch wireType {
			case protowire.BytesType:
				value.bytes, length = protowire.ConsumeBytes(remaining)
			case protowire.VarintType:
				value.varint, length = protowire.ConsumeVarint(remaining)
			default:
				length = protowire.ConsumeFieldValue(fieldNumber, wireType, remaining)
			}
			if length < 0 || !yield(fieldNumber, value) {
				return
			}
			remaining = remaining[length:]
		}
	}
}

// iterateRepeated yields the elements of the repeated message field fieldNumber.
func (m message) iterateRepeated(fieldNumber protowire.Number) iter.Seq[message] {
	return func(yield func(message) bool) {
		for number, value := range m.iterateFields() {
			if number == fieldNumber && !yield(value.bytes) {
				return
			}
		}
	}
}

// findField returns the first value of the field fieldNumber, or the zero value if the field is absent.
func (m message) findField(fieldNumber protowire.Number) wireValue {
	for number, value := range m.iterateFields() {
		if number == fieldNumber {
			return value
		}
	}
	return wireValue{}
}

func (m message) getBytes(fieldNumber protowire.Number) message {
	return m.findField(fieldNumber).bytes
}

func (m message) getVarint(fieldNumber protowire.Number) uint64 {
	return m.findField(fieldNumber).varint
}

// rawCodec is a gRPC codec for *message values, which are already encoded.
type rawCodec struct{}

func (rawCodec) Name() string { return "proto" }

func (rawCodec) Marshal(v any) ([]byte, error) { return *v.(*message), nil }

func (rawCodec) Unmarshal(data []byte, v any) error {
	*v.(*message) = append(message(nil), data...)
	return nil
}

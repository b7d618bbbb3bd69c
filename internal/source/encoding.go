package source

import (
	"bytes"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ByteOrderMark is the byte order mark of UTF-8.
const ByteOrderMark = "\ufeff"

// HasByteOrderMark reports whether content starts with the byte order mark of UTF-8 or UTF-16.
func HasByteOrderMark(content []byte) bool {
	return bytes.HasPrefix(content, []byte(ByteOrderMark)) ||
		bytes.HasPrefix(content, []byte("\xff\xfe")) ||
		bytes.HasPrefix(content, []byte("\xfe\xff"))
}

// TrimByteOrderMark returns content without a leading UTF-8 byte order mark. It is for files that the engines read,
// which reject UTF-16, and preserves the byte offsets in the rest of content.
func TrimByteOrderMark(content []byte) []byte {
	return bytes.TrimPrefix(content, []byte(ByteOrderMark))
}

// DecodeText converts content to UTF-8 according to its byte order mark, which it removes.
// It is for files that users create by redirecting output, which Windows PowerShell writes as UTF-16.
func DecodeText(content []byte) ([]byte, error) {
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), content)
	return decoded, err
}

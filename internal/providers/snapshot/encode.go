package snapshot

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"willapply/internal/schema"
)

// Encode returns the content of a snapshot file that contains entries.
func Encode[T any](entries map[schema.Name]*T) ([]byte, error) {
	names := slices.SortedFunc(maps.Keys(entries), func(a, b schema.Name) int {
		return strings.Compare(a.String(), b.String())
	})
	var index []chunk
	var body, pendingLines []byte
	for i, name := range names {
		encoded, err := json.Marshal(entries[name])
		if err != nil {
			return nil, err
		}
		if len(pendingLines) == 0 {
			index = append(index, chunk{FirstKey: name.String()})
		}
		pendingLines = fmt.Appendf(pendingLines, "%s\t%s\n", name, encoded)
		if len(pendingLines) >= chunkSize || i == len(names)-1 {
			member := compressMember(pendingLines)
			index[len(index)-1].Size = int64(len(member))
			body = append(body, member...)
			pendingLines = pendingLines[:0]
		}
	}
	header, err := json.Marshal(index)
	return append(compressMember(append(header, '\n')), body...), err
}

// compressMember returns content as one gzip member.
func compressMember(content []byte) []byte {
	var member bytes.Buffer
	// The compression level is valid and writing to a bytes.Buffer cannot fail.
	writer, _ := gzip.NewWriterLevel(&member, gzip.BestCompression)
	_, _ = writer.Write(content)
	_ = writer.Close()
	return member.Bytes()
}

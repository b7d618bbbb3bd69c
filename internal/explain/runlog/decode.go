package runlog

import (
	"bytes"
	"encoding/binary"
	"unicode/utf16"
	"unicode/utf8"
)

const (
	// maxLineLength is the length at which a line is split.
	maxLineLength = 4 << 20
	// splitOverlap is repeated after such a split, so that a heading across the split is found.
	splitOverlap = 256
	// detectionLength is the number of bytes of a line that determine its encoding.
	detectionLength = 256
)

// lineDecoder splits a log at LF and converts each line to UTF-8. The encoding is detected for each line, because
// Windows PowerShell appends UTF-16 to a file of any encoding.
type lineDecoder struct {
	// order is the byte order of the last line, or nil if that was not UTF-16.
	order binary.ByteOrder
	// hasNUL is set if the last line contains a NUL character.
	hasNUL bool
}

// splitLine is a bufio.SplitFunc. A line may contain carriage returns.
func (d *lineDecoder) splitLine(data []byte, atEOF bool) (advance int, line []byte, err error) {
	if len(data) == 0 || len(data) < detectionLength && !atEOF {
		return 0, nil, nil
	}
	order := d.detectByteOrder(data)
	end := findLineEnd(data, order)
	advance = end
	switch {
	case end > 0:
	case atEOF:
		end = len(data)
		advance = end
	case len(data) >= maxLineLength:
		end = maxLineLength
		advance = end - splitOverlap
		if index := bytes.LastIndexByte(data, '\r'); order == nil && index >= 0 {
			end = index + 1
			advance = end
		}
	default:
		return 0, nil, nil
	}

	line = data[:end]
	if order != nil {
		line = decodeUTF16(line, order)
	}
	d.order = order
	d.hasNUL = bytes.IndexByte(line, 0) >= 0
	if d.hasNUL { // UTF-16 that starts in the middle of a line is still readable without its NUL bytes
		line = bytes.ReplaceAll(line, []byte{0}, nil)
	}
	return advance, bytes.TrimPrefix(line, []byte("\uFEFF")), nil
}

// detectByteOrder returns nil if the line at the start of data is not UTF-16.
func (d *lineDecoder) detectByteOrder(data []byte) binary.ByteOrder {
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")):
		return binary.LittleEndian
	case bytes.HasPrefix(data, []byte("\xfe\xff")):
		return binary.BigEndian
	}
	sample, rest, _ := bytes.Cut(data[:min(len(data), detectionLength)], []byte("\n"))
	if bytes.IndexByte(sample, 0) < 0 {
		// In little-endian order, the only NUL of a line without ASCII characters follows its LF.
		if len(sample)%2 == 0 && bytes.HasPrefix(rest, []byte{0}) && (len(sample) <= 2 || d.order == binary.LittleEndian) {
			return binary.LittleEndian
		}
		if utf8.Valid(sample) {
			return nil
		}
		return d.order
	}

	// The high byte of an ASCII character is NUL.
	var nulCounts [2]int
	for index, value := range sample {
		if value == 0 && (index^1 >= len(sample) || sample[index^1] != 0x25) { // U+2500 is the box's horizontal line
			nulCounts[index%2]++
		}
	}
	switch {
	case 4*bytes.Count(sample, []byte{0}) < len(sample):
		return d.order
	case nulCounts[0] > nulCounts[1]:
		return binary.BigEndian
	}
	return binary.LittleEndian
}

// findLineEnd returns the offset after the first LF in data, or 0 if there is none.
func findLineEnd(data []byte, order binary.ByteOrder) int {
	if order == nil {
		return bytes.IndexByte(data, '\n') + 1
	}
	for index := 0; index+2 <= len(data); index += 2 {
		if order.Uint16(data[index:]) == '\n' {
			return index + 2
		}
	}
	return 0
}

func decodeUTF16(data []byte, order binary.ByteOrder) []byte {
	units := make([]uint16, len(data)/2)
	for index := range units {
		units[index] = order.Uint16(data[2*index:])
	}
	return []byte(string(utf16.Decode(units)))
}

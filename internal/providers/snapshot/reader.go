// Package snapshot reads and writes files with one JSON entry for each schema name, such as the schemas and
// inferred constraints of one provider version.
//
// A snapshot is a sequence of gzip members, so zcat prints all of it. The first member contains a JSON index.
// Each other member is a chunk of sorted "kind.type<TAB>JSON" lines. A lookup decompresses only one chunk.
package snapshot

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"
	"sort"
	"strings"
	"sync"

	"willapply/internal/schema"
)

// Extension is the file name extension of a snapshot.
const Extension = ".snapshot"

// chunkSize is the uncompressed size at which a chunk ends. Larger chunks compress better but slow down lookups.
const chunkSize = 16 << 10

// chunk is the index entry of one gzip member.
type chunk struct {
	FirstKey string `json:"first"`
	Size     int64  `json:"size"` // in compressed bytes
	offset   int64
}

// Reader decodes the entries of a snapshot, which have the type T, on demand. It is safe for concurrent use.
type Reader[T any] struct {
	chunks    []chunk
	data      io.ReaderAt
	loadNames func() ([]schema.Name, error)
	entries   sync.Map // schema.Name to func() (*T, error)
}

// Open reads the index of the snapshot in the first size bytes of data.
func Open[T any](data io.ReaderAt, size int64) (*Reader[T], error) {
	r := &Reader[T]{data: data}
	r.loadNames = sync.OnceValues(r.readNames)
	for line, err := range r.readLines(chunk{Size: size}) {
		if err != nil {
			return nil, err
		}
		if err := json.Unmarshal(line, &r.chunks); err != nil {
			return nil, err
		}
	}
	// The index does not record its own size, so offsets are computed from the end.
	offset := size
	for i, entry := range slices.Backward(r.chunks) {
		if entry.Size < 0 || entry.Size > offset {
			return nil, errors.New("reading a snapshot: the chunk sizes in the index do not match the file size")
		}
		offset -= entry.Size
		r.chunks[i].offset = offset
	}
	return r, nil
}

// OpenEmbedded is like Open for the file at path in files.
func OpenEmbedded[T any](files embed.FS, path string) (*Reader[T], error) {
	file, err := files.Open(path)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	return Open[T](file.(io.ReaderAt), info.Size())
}

// decompressor contains the buffers for reading one chunk. It is pooled because it is much larger than a schema.
type decompressor struct {
	compressed bufio.Reader
	gzip       gzip.Reader
	lineBuffer [2 * chunkSize]byte
}

var decompressorPool = sync.Pool{New: func() any { return new(decompressor) }}

// readLines yields the lines of the gzip member c. Each line is valid until the next iteration.
func (r *Reader[T]) readLines(c chunk) iter.Seq2[[]byte, error] {
	return func(yield func([]byte, error) bool) {
		d := decompressorPool.Get().(*decompressor)
		defer decompressorPool.Put(d)
		d.compressed.Reset(io.NewSectionReader(r.data, c.offset, c.Size))
		if err := d.gzip.Reset(&d.compressed); err != nil {
			yield(nil, fmt.Errorf("reading a snapshot: %w", err))
			return
		}
		d.gzip.Multistream(false)
		scanner := bufio.NewScanner(&d.gzip)
		scanner.Buffer(d.lineBuffer[:], math.MaxInt)
		for scanner.Scan() {
			if !yield(scanner.Bytes(), nil) {
				return
			}
		}
		if err := scanner.Err(); err != nil {
			yield(nil, fmt.Errorf("reading a snapshot: %w", err))
		}
	}
}

// Lookup returns the named entry, or nil if the snapshot has no such entry. The result is cached and shared.
func (r *Reader[T]) Lookup(name schema.Name) (*T, error) {
	decode := sync.OnceValues(func() (*T, error) { return r.decodeEntry(name) })
	load, _ := r.entries.LoadOrStore(name, decode)
	return load.(func() (*T, error))()
}

func (r *Reader[T]) decodeEntry(name schema.Name) (*T, error) {
	key := name.String()
	index := sort.Search(len(r.chunks), func(i int) bool { return r.chunks[i].FirstKey > key }) - 1
	if index < 0 {
		return nil, nil
	}
	prefix := []byte(key + "\t")
	for line, err := range r.readLines(r.chunks[index]) {
		if err != nil {
			return nil, err
		}
		if encoded, ok := bytes.CutPrefix(line, prefix); ok {
			var entry T
			return &entry, json.Unmarshal(encoded, &entry)
		}
	}
	return nil, nil
}

// Names returns the names of all entries. The first call decompresses every chunk.
func (r *Reader[T]) Names() ([]schema.Name, error) { return r.loadNames() }

// ReadAll returns all entries.
func (r *Reader[T]) ReadAll() (map[schema.Name]*T, error) {
	names, err := r.Names()
	if err != nil {
		return nil, err
	}
	entries := make(map[schema.Name]*T, len(names))
	for _, name := range names {
		entries[name], err = r.Lookup(name)
		if err != nil {
			return nil, err
		}
	}
	return entries, nil
}

func (r *Reader[T]) readNames() ([]schema.Name, error) {
	var names []schema.Name
	for _, c := range r.chunks {
		for line, err := range r.readLines(c) {
			if err != nil {
				return nil, err
			}
			key, _, _ := bytes.Cut(line, []byte("\t"))
			kind, typeName, _ := strings.Cut(string(key), ".")
			names = append(names, schema.Name{Kind: schema.Kind(kind), Type: typeName})
		}
	}
	return names, nil
}

package snapshot

import (
	"bytes"
	"fmt"
	"slices"
	"testing"

	"willapply/internal/schema"
)

func TestReaderFindsEncodedSchemas(t *testing.T) {
	const schemaCount = 1000
	schemas := map[schema.Name]*schema.Resource{}
	for i := range schemaCount {
		name := schema.Name{Kind: schema.Managed, Type: fmt.Sprintf("type_%03d", i)}
		schemas[name] = &schema.Resource{Fields: schema.Fields{{Name: "field_of_" + name.Type}}}
	}
	data, err := Encode(schemas)
	if err != nil {
		t.Fatal(err)
	}
	reader, err := Open[schema.Resource](bytes.NewReader(data), int64(len(data)))
	if err != nil {
		t.Fatal(err)
	}
	if len(reader.chunks) < 3 {
		t.Fatalf("the snapshot has %d chunks, expected at least 3", len(reader.chunks))
	}
	names, err := reader.Names()
	if err != nil || len(names) != schemaCount {
		t.Fatalf("Names() returned %d names and error %v, expected %d names", len(names), err, schemaCount)
	}
	for _, name := range names {
		actual, err := reader.Lookup(name)
		if err != nil || actual == nil || actual.Fields.Get("field_of_"+name.Type) == nil {
			t.Fatalf("Lookup(%s) = %+v, %v; expected the encoded schema", name, actual, err)
		}
	}
	for _, absentType := range []string{"before_first", "type_50", "zone_after_last"} {
		actual, err := reader.Lookup(schema.Name{Kind: schema.Managed, Type: absentType})
		if actual != nil || err != nil {
			t.Errorf("Lookup(%s) = %+v, %v; expected nil", absentType, actual, err)
		}
	}
}

func TestOpenRejectsCorruptData(t *testing.T) {
	tests := []struct {
		name string
		data []byte
	}{
		{name: "not gzip", data: []byte("[]")},
		{name: "index is not JSON", data: compressMember([]byte("index"))},
		{name: "negative chunk size", data: compressMember([]byte(`[{"size": -1}]`))},
		{name: "chunk larger than the file", data: compressMember([]byte(`[{"size": 1000}]`))},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if _, err := Open[schema.Resource](bytes.NewReader(test.data), int64(len(test.data))); err == nil {
				t.Error("Open succeeded, expected an error")
			}
		})
	}
}

// FuzzOpen mutates the index and the lines before compression, because the gzip checksum rejects later mutations.
// An empty index is replaced by a valid one.
func FuzzOpen(f *testing.F) {
	name := schema.Name{Kind: schema.Managed, Type: "a_b"}
	f.Add("", name.String()+"\t{}\n")
	f.Add(`[{"first": "a", "size": -5}, {"first": "b", "size": 9223372036854775807}]`, "")
	f.Fuzz(func(t *testing.T, index, lines string) {
		body := compressMember([]byte(lines))
		hasValidIndex := index == ""
		if hasValidIndex {
			index = fmt.Sprintf(`[{"size": %d}]`, len(body))
		}
		data := append(compressMember([]byte(index)), body...)
		reader, err := Open[schema.Resource](bytes.NewReader(data), int64(len(data)))
		if err != nil {
			return
		}
		resource, _ := reader.Lookup(name)
		names, err := reader.Names()
		if hasValidIndex && (err != nil || resource != nil && !slices.Contains(names, name)) {
			t.Errorf("Names() = %v, %v; expected a list that contains %v", names, err, name)
		}
	})
}

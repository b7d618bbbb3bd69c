package limit

import (
	"math/big"
	"reflect"
	"weak"

	"github.com/zclconf/go-cty/cty"
)

// Size is the cost of traversing a value and its type. A shared element counts once per reference, so a value that
// occupies little memory can have a large Size.
type Size struct {
	ElementCount, Bytes int64
	// Depth is the maximum nesting depth of collections.
	Depth         int
	hasLongNumber bool
}

// Add returns the combined size of two sibling values.
func (s Size) Add(other Size) Size {
	const maxSum = 1 << 50 // prevents integer overflow
	return Size{
		ElementCount:  min(s.ElementCount+other.ElementCount, maxSum),
		Bytes:         min(s.Bytes+other.Bytes, maxSum),
		Depth:         max(s.Depth, other.Depth),
		hasLongNumber: s.hasLongNumber || other.hasLongNumber,
	}
}

// ElementSize is the number of bytes that each element adds to TotalBytes.
const ElementSize = 16

// TotalBytes returns the string bytes plus ElementSize for each element.
func (s Size) TotalBytes() int64 { return s.ElementCount*ElementSize + s.Bytes }

// CheckLimit returns "" unless the size exceeds a limit.
func (s Size) CheckLimit() ExceededError {
	switch {
	case s.hasLongNumber:
		return ErrDigits
	case s.Depth > MaxBrackets:
		return ErrValueDepth
	case s.TotalBytes() > MaxValueSize:
		return ErrValueSize
	}
	return ""
}

// SizeCache computes the sizes of values, and traverses each large collection only once. The zero value is ready to
// use.
//
// It uses reflection, because cty exposes no identity for a collection and sorts the keys on every iteration.
type SizeCache struct {
	// Visited counts the elements and bytes that have been traversed, excluding cache hits.
	Visited Size
	entries map[collectionKey]sizeEntry
}

type collectionKey struct {
	address uintptr
	length  int
}

// sizeEntry is valid while its collection is live. After garbage collection, another collection may reuse the address.
type sizeEntry struct {
	Size
	weakPointer weak.Pointer[byte]
}

// ComputeSize returns the size of value.
func (c *SizeCache) ComputeSize(value cty.Value) Size {
	switch ty := value.Type(); {
	case ty == cty.Bool, ty == cty.DynamicPseudoType:
		return Size{}
	case ty == cty.String && !value.IsMarked() && value.IsKnown() && !value.IsNull():
		return c.measureString(len(value.AsString()))
	}
	return c.measureValue(reflect.ValueOf(value))
}

func (c *SizeCache) measureString(length int) Size {
	c.Visited.Bytes += int64(length)
	return Size{Bytes: int64(length)}
}

var numberType = reflect.TypeFor[*big.Float]()

func (c *SizeCache) measureValue(v reflect.Value) (size Size) {
	switch v.Kind() {
	case reflect.String:
		return c.measureString(v.Len())
	case reflect.Interface:
		return c.measureValue(v.Elem())
	case reflect.Pointer:
		size.hasLongNumber = v.Type() == numberType && !v.IsNil() &&
			estimateDigits((*big.Float)(v.UnsafePointer())) > MaxDigits
	case reflect.Struct:
		for i := range v.NumField() {
			size = size.Add(c.measureValue(v.Field(i)))
		}
	case reflect.Slice, reflect.Map:
		return c.measureCollectionCached(v)
	}
	return size
}

func (c *SizeCache) measureCollectionCached(v reflect.Value) Size {
	const minCachedElements = 64
	key := collectionKey{v.Pointer(), v.Len()}
	if cached, ok := c.entries[key]; ok && cached.weakPointer.Value() != nil {
		return cached.Size
	}
	size := c.measureElements(v)
	if size.ElementCount >= minCachedElements {
		if c.entries == nil {
			c.entries = map[collectionKey]sizeEntry{}
		}
		c.entries[key] = sizeEntry{size, weak.Make((*byte)(v.UnsafePointer()))}
	}
	return size
}

func (c *SizeCache) measureElements(v reflect.Value) Size {
	size := Size{ElementCount: int64(v.Len())}
	c.Visited.ElementCount += size.ElementCount
	if v.Kind() == reflect.Slice {
		for i := range v.Len() {
			size = size.Add(c.measureValue(v.Index(i)))
		}
	} else {
		for entry := v.MapRange(); entry.Next(); {
			size = size.Add(c.measureValue(entry.Key())).Add(c.measureValue(entry.Value()))
		}
	}
	size.Depth++
	return size
}

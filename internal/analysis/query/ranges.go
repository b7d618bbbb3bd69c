package query

import (
	"math"
	"net/netip"
	"slices"
)

// Range is a known CIDR range and the value from which it was parsed.
type Range struct {
	Value
	netip.Prefix
}

// Ranges is a list of CIDR ranges. Its methods panic if a string parameter is not a valid CIDR range.
type Ranges []Range

// PrivateRanges lists the ranges of RFC 1918.
var PrivateRanges = []string{"10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"}

// ParseRanges parses values, each of which is a CIDR range or a list of ranges.
// It skips unknown and malformed ranges.
func ParseRanges(values ...Value) Ranges {
	var ranges Ranges
	for _, value := range values {
		for _, candidate := range append(value.Elements(), value) {
			if prefix, err := netip.ParsePrefix(candidate.AsString()); err == nil {
				ranges = append(ranges, Range{Value: candidate, Prefix: prefix})
			}
		}
	}
	return ranges
}

// AsRanges is shorthand for ParseRanges(v).
func (v Value) AsRanges() Ranges { return ParseRanges(v) }

// AsIPAddress parses v as an IP address. ok is false if v is unknown or malformed.
func (v Value) AsIPAddress() (address netip.Addr, ok bool) {
	address, err := netip.ParseAddr(v.AsString())
	return address, err == nil
}

// AddressCount returns the number of addresses in r.
func (r Range) AddressCount() float64 { return math.Exp2(float64(r.Addr().BitLen() - r.Bits())) }

// IsWithin reports whether outer contains all addresses of r.
func (r Range) IsWithin(outer netip.Prefix) bool {
	return r.Overlaps(outer) && outer.Bits() <= r.Bits()
}

func (r Range) isWithinAny(outerRanges []string) bool {
	return slices.ContainsFunc(outerRanges, func(outer string) bool { return r.IsWithin(netip.MustParsePrefix(outer)) })
}

// Any is true if predicate returns true for some range. Its value is the first such range.
func (rs Ranges) Any(predicate func(Range) bool) Condition {
	if index := slices.IndexFunc(rs, predicate); index >= 0 {
		return NewCondition(true, rs[index].Value)
	}
	return Condition{}
}

// AnyOverlaps is true if some range overlaps an element of others. Its values are the first overlapping pair.
func (rs Ranges) AnyOverlaps(others Ranges) Condition {
	for _, r := range rs {
		if overlap := others.Any(func(other Range) bool { return r.Overlaps(other.Prefix) }); overlap.IsTrue {
			return All(NewCondition(true, r.Value), overlap).markOverlapping()
		}
	}
	return Condition{}
}

// AnyOverlapsReserved is true if some range overlaps an element of reservedRanges.
func (rs Ranges) AnyOverlapsReserved(reservedRanges ...string) Condition {
	overlapsReserved := func(r Range) bool {
		return slices.ContainsFunc(reservedRanges, func(reserved string) bool {
			return r.Overlaps(netip.MustParsePrefix(reserved))
		})
	}
	return rs.Any(overlapsReserved).markOverlapping()
}

// AnyWithin is true if some range is within an element of outerRanges.
func (rs Ranges) AnyWithin(outerRanges ...string) Condition {
	return rs.Any(func(r Range) bool { return r.isWithinAny(outerRanges) })
}

// AnyOutside is true if some IPv4 range is within no element of allowedRanges.
func (rs Ranges) AnyOutside(allowedRanges ...string) Condition {
	return rs.Any(func(r Range) bool { return r.Addr().Is4() && !r.isWithinAny(allowedRanges) })
}

// AnyPrefixLengthOutside is true if the prefix length of some IPv4 range is below minBits or above maxBits.
func (rs Ranges) AnyPrefixLengthOutside(minBits, maxBits int) Condition {
	return rs.Any(func(r Range) bool { return r.Addr().Is4() && (r.Bits() < minBits || r.Bits() > maxBits) })
}

// markOverlapping makes a finding list the values of c in diag.Finding.Overlapping.
func (c Condition) markOverlapping() Condition {
	c.overlappingRanges = c.values
	return c
}

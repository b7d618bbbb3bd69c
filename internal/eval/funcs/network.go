package funcs

import (
	"errors"

	"github.com/terraform-linters/tflint/terraform/ipaddr"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

var cidrContainsFunc = function.New(&function.Spec{
	Params: []function.Parameter{
		{Name: "containing_prefix", Type: cty.String},
		{Name: "contained_ip_or_prefix", Type: cty.String},
	},
	Type: function.StaticReturnType(cty.Bool),
	Impl: func(args []cty.Value, _ cty.Type) (cty.Value, error) {
		_, outer, err := ipaddr.ParseCIDR(args[0].AsString())
		if err != nil {
			return cty.NilVal, err
		}
		inner, err := parseAddressOrPrefix(args[1].AsString())
		if err != nil {
			return cty.NilVal, err
		}
		if (outer.IP.To4() == nil) != (inner.IP.To4() == nil) {
			return cty.NilVal, errors.New("both arguments must have the same address family, IPv4 or IPv6")
		}
		return cty.BoolVal(countHostBits(inner) <= countHostBits(outer) && outer.Contains(inner.IP)), nil
	},
})

// parseAddressOrPrefix parses text as the engines do, which accept leading zeros.
func parseAddressOrPrefix(text string) (*ipaddr.IPNet, error) {
	if address := ipaddr.ParseIP(text); address != nil {
		return &ipaddr.IPNet{IP: address}, nil
	}
	_, prefix, err := ipaddr.ParseCIDR(text)
	return prefix, err
}

// countHostBits returns 0 if prefix has no mask.
func countHostBits(prefix *ipaddr.IPNet) int {
	networkBits, addressBits := prefix.Mask.Size()
	return addressBits - networkBits
}

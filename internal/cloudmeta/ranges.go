package cloudmeta

import (
	"net/netip"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/diag"
)

// Purpose is the use of an IP address range.
type Purpose uint8

// The purposes, from the outermost range to the innermost.
const (
	ForNetwork Purpose = iota
	ForSubnet
	ForSecondary
	ForPods
	ForServices
	ForControlPlane
)

func (p Purpose) String() string {
	return [...]string{"network", "subnet", "secondary range", "pods", "services", "control plane"}[p]
}

// Range is an IP address range that a configuration assigns.
type Range struct {
	// Root has the meaning of diag.Finding.Root.
	Root string
	// Network is the address of the network resource, or empty if the configuration does not contain it.
	Network string
	// Address is the address of the resource that has the range.
	Address string
	Purpose Purpose
	// Prefix is invalid if the value is secret or comes from the state.
	Prefix      netip.Prefix
	SourceRange hcl.Range
	// IsDefault is true if the argument is unset.
	IsDefault bool
	// MayBeAbsent is true if the instances of the resource are unknown.
	MayBeAbsent bool
	// Setting identifies the range in diag.Finding.Overlapping.
	Setting diag.Setting
}

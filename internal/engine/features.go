package engine

import (
	"slices"
	"strconv"
	"strings"
)

// MinorVersion is a major and a minor version number.
type MinorVersion [2]int

// Always precedes every supported version.
var Always = MinorVersion{0, 1}

// Since is the first version of each engine that has a feature. The zero MinorVersion means that no version has it.
type Since struct{ Terraform, OpenTofu MinorVersion }

// NewSince returns the Since for two versions of the form MAJOR.MINOR. An empty string means that no version has the
// feature. The first version of OpenTofu is 1.6.
func NewSince(terraform, openTofu string) Since {
	return Since{Terraform: parseMinorVersion(terraform), OpenTofu: parseMinorVersion(openTofu)}
}

func parseMinorVersion(text string) (parsed MinorVersion) {
	major, minor, _ := strings.Cut(text, ".")
	parsed[0], _ = strconv.Atoi(major) // an empty string yields 0
	parsed[1], _ = strconv.Atoi(minor)
	return parsed
}

var (
	// HCL2Syntax is the language that replaced that of Terraform 0.11.
	HCL2Syntax = Since{Terraform: MinorVersion{0, 12}, OpenTofu: Always}
	// ShortCircuit makes && and || ignore errors in an operand that does not affect the result.
	ShortCircuit = Since{Terraform: MinorVersion{1, 12}, OpenTofu: MinorVersion{1, 10}}
	// CombinedMarks makes a conditional sensitive if any operand is, and not only the selected one.
	CombinedMarks = NewSince("1.10", "1.10")
	// OptionalAttributes allows optional() in a type constraint without an experiment.
	OptionalAttributes = NewSince("1.3", "1.6")
	// ComputedSources allows references and function calls in the source and version of a module block.
	ComputedSources = NewSince("1.15", "1.8")
	// EphemeralValues are omitted from plans and states.
	EphemeralValues = NewSince("1.10", "1.11")
	// EarlyVariables allows variables in backends, module sources and encryption. Every command then accepts -var.
	EarlyVariables = Since{OpenTofu: MinorVersion{1, 8}}
)

// For returns the first version of product that has the feature.
func (s Since) For(product Product) MinorVersion {
	if product == OpenTofu {
		return s.OpenTofu
	}
	return s.Terraform
}

// Has reports whether e has feature.
func (e Engine) Has(feature Since) bool {
	first := feature.For(e.Product)
	return first != MinorVersion{} && slices.Compare(e.Version.Segments()[:2], first[:]) >= 0
}

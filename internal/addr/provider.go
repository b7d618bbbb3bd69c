package addr

import "strings"

// Provider is a provider source address in lower case. Host is empty for the engine's default registry.
type Provider struct{ Host, Namespace, Name string }

// BuiltIn is the provider that is compiled into the engine.
var BuiltIn = Provider{Host: "terraform.io", Namespace: "builtin", Name: "terraform"}

// DefaultRegistries lists the hosts that Terraform and OpenTofu assume for a source address without a host.
var DefaultRegistries = [2]string{"registry.terraform.io", "registry.opentofu.org"}

// ImpliedProvider returns the source address of localName in a module that has no required_providers entry for it.
func ImpliedProvider(localName string) Provider {
	if localName == BuiltIn.Name {
		return BuiltIn
	}
	return Provider{Namespace: "hashicorp", Name: localName}
}

// ParseProvider parses source as [[HOST/]NAMESPACE/]NAME. It returns false for an empty or surplus segment.
func ParseProvider(source string) (Provider, bool) {
	segments := strings.Split(strings.ToLower(source), "/")
	hasEmptySegment := strings.Contains("/"+source+"/", "//")
	switch {
	case hasEmptySegment || len(segments) > 3:
		return Provider{}, false
	case len(segments) == 1:
		return ImpliedProvider(segments[0]), true
	case len(segments) == 2 || IsDefaultRegistry(segments[0]):
		return Provider{Namespace: segments[len(segments)-2], Name: segments[len(segments)-1]}, true
	}
	return Provider{Host: segments[0], Namespace: segments[1], Name: segments[2]}, true
}

// IsDefaultRegistry reports whether host is in DefaultRegistries.
func IsDefaultRegistry(host string) bool {
	return host == DefaultRegistries[0] || host == DefaultRegistries[1]
}

func (p Provider) String() string {
	return strings.TrimPrefix(p.Host+"/"+p.Namespace+"/"+p.Name, "/")
}

// ProviderConfig is the address of a provider configuration within one module: a local name and an optional alias.
type ProviderConfig struct{ Name, Alias string }

func (p ProviderConfig) String() string { return strings.TrimSuffix(p.Name+"."+p.Alias, ".") }

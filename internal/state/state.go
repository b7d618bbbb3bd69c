// Package state parses the engines' state files. It has no code that writes state.
package state

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"

	"willapply/internal/addr"
	"willapply/internal/schema"
)

// supportedVersion is the state format version that Terraform 0.12 introduced.
const supportedVersion = 4

// ErrEncrypted is returned for a state or a plan that OpenTofu has encrypted.
var ErrEncrypted = errors.New("the file is encrypted")

// ErrOldFormat is returned for a state format that the engines upgrade and Parse does not support.
var ErrOldFormat = errors.New("the state format predates Terraform 0.12")

// Object is the current object or a deposed object of a resource instance.
type Object struct {
	addr.Target
	Deposed string // the deposed key, or empty for the current object
	Tainted bool
	// Provider is the provider configuration that last managed the object.
	Provider ProviderConfig
	// Dependencies lists resource block addresses, without instance keys.
	Dependencies        []string
	CreateBeforeDestroy bool
	// SkipsDestroy is true if the object was last applied with destroy = false.
	SkipsDestroy bool
	Attributes   Attributes
}

// ProviderConfig is the absolute address of a provider configuration.
type ProviderConfig struct {
	Calls  []addr.Call
	Source addr.Provider
	Alias  string
}

type stateJSON struct {
	Version           *int
	EncryptionVersion string `json:"encryption_version"`
	Resources         []resourceJSON
}

type resourceJSON struct {
	Module, Mode, Type, Name, Provider string
	Instances                          []instanceJSON
}

type instanceJSON struct {
	Key                 json.RawMessage `json:"index_key"`
	Status, Deposed     string
	Attributes          json.RawMessage
	Dependencies        []string
	CreateBeforeDestroy bool `json:"create_before_destroy"`
	SkipsDestroy        bool `json:"skip_destroy"`
}

// Parse returns the objects in content, a state of format version 4. Blank content is an empty state.
func Parse(content []byte) ([]*Object, error) {
	if len(bytes.TrimSpace(content)) == 0 {
		return nil, nil
	}
	var file stateJSON
	if err := Decode(content, &file); err != nil {
		return nil, err
	}
	switch {
	case file.EncryptionVersion != "":
		return nil, ErrEncrypted
	case file.Version == nil:
		return nil, errors.New(`the file is not a state: the "version" field is missing`)
	case *file.Version < supportedVersion:
		return nil, ErrOldFormat
	case *file.Version > supportedVersion:
		return nil, fmt.Errorf("state format version %d is not supported; expected version %d",
			*file.Version, supportedVersion)
	}
	var objects []*Object
	for _, resource := range file.Resources {
		module, ok := addr.ParseTargetString(resource.Module)
		if !ok && resource.Module != "" {
			return nil, fmt.Errorf("%q is not a module address", resource.Module)
		}
		if resource.Mode == "" || resource.Type == "" || resource.Name == "" {
			return nil, errors.New(`a resource entry is missing "mode", "type" or "name"`)
		}
		objects = resource.appendObjects(objects, module.Calls)
	}
	return objects, nil
}

// appendObjects appends the instances of r to objects. calls is the address of the module that contains r.
func (r resourceJSON) appendObjects(objects []*Object, calls []addr.Call) []*Object {
	resource := addr.Resource{Kind: ParseMode(r.Mode), Type: r.Type, Name: r.Name}
	provider := parseProviderConfig(r.Provider)
	for _, instance := range r.Instances {
		objects = append(objects, &Object{
			Target:              addr.Target{Calls: calls, Resource: resource, Key: parseKey(instance.Key)},
			Deposed:             instance.Deposed,
			Tainted:             instance.Status == "tainted",
			Provider:            provider,
			Dependencies:        instance.Dependencies,
			CreateBeforeDestroy: instance.CreateBeforeDestroy,
			SkipsDestroy:        instance.SkipsDestroy,
			Attributes:          NewAttributes(instance.Attributes),
		})
	}
	return objects
}

// ParseMode converts the "mode" field of a resource in a state or a plan.
func ParseMode(mode string) schema.Kind {
	if mode == "managed" {
		return schema.Managed
	}
	return schema.Kind(mode)
}

func parseKey(indexKey json.RawMessage) addr.Key {
	key, ok := DecodeString(indexKey)
	switch {
	case !ok:
		return ""
	case indexKey[0] == '"':
		return addr.StringKey(key)
	}
	return addr.Key("[" + key + "]")
}

// parseProviderConfig parses address as module.m.provider["HOST/NAMESPACE/NAME"].ALIAS, or as Terraform 0.12's
// module.m.provider.NAME.ALIAS. The module and the alias are optional. An instance key of the alias is discarded.
func parseProviderConfig(address string) ProviderConfig {
	module, rest, hasSource := strings.Cut(address, `provider["`)
	source, alias, _ := strings.Cut(rest, `"]`)
	if !hasSource {
		module, rest, _ = strings.Cut(address, "provider.")
		source, alias, _ = strings.Cut(rest, ".")
	}
	var provider ProviderConfig
	if target, ok := addr.ParseTargetString(strings.TrimSuffix(module, ".")); ok {
		provider.Calls = target.Calls
	}
	provider.Source, _ = addr.ParseProvider(source)
	provider.Alias, _, _ = strings.Cut(strings.TrimPrefix(alias, "."), "[")
	return provider
}

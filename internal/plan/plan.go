// Package plan parses the JSON representation of a plan and compares planned changes.
package plan

import (
	"encoding/json"
	"encoding/json/jsontext"
	"errors"
	"fmt"
	"slices"
	"strings"

	"willapply/internal/addr"
	"willapply/internal/schema"
	"willapply/internal/state"
)

// Plan contains the changes that the engine planned and the inputs from which it planned them.
type Plan struct {
	Variables map[string]json.RawMessage
	Changes   []Change
	// ChangesOutputs is true if any root output has an action other than no-op.
	ChangesOutputs bool
	// IsRejectedByApply is true for a plan with output changes that Terraform 1.8 or later does not apply.
	IsRejectedByApply bool
	// Prior is the refreshed state. The JSON representation omits provider aliases and create_before_destroy.
	Prior []*state.Object
}

// Change is the planned change of one object.
type Change struct {
	addr.Target
	Deposed string // the deposed key, or empty for the current object
	// Actions contains the engine's action names, joined by commas, such as "update" or "delete,create".
	Actions string
	// MovedFrom is the previous address of a moved object, or empty.
	MovedFrom string
	// Importing identifies the remote object of an import, or is nil.
	Importing jsontext.Value
	// ReplacePaths lists the attributes that force a replacement.
	ReplacePaths []schema.Key

	values valueChange
}

type planJSON struct {
	FormatVersion   string `json:"format_version"`
	Applyable       *bool
	PlannedValues   json.RawMessage `json:"planned_values"`
	Variables       map[string]struct{ Value json.RawMessage }
	ResourceChanges []resourceChangeJSON                  `json:"resource_changes"`
	OutputChanges   map[string]struct{ Actions []string } `json:"output_changes"`
	PriorState      struct {
		Values struct {
			RootModule moduleJSON `json:"root_module"`
		}
	} `json:"prior_state"`
}

type resourceChangeJSON struct {
	Address, Deposed string
	PreviousAddress  string `json:"previous_address"`
	Change           struct {
		Importing, Before, After jsontext.Value
		AfterUnknown             jsontext.Value `json:"after_unknown"`
		Actions                  []string
		ReplacePaths             [][]json.RawMessage `json:"replace_paths"`
	}
}

type moduleJSON struct {
	Resources []struct {
		Address      string
		ProviderName string `json:"provider_name"`
		DeposedKey   string `json:"deposed_key"`
		Tainted      bool
		Values       json.RawMessage
		DependsOn    []string `json:"depends_on"`
	}
	ChildModules []moduleJSON `json:"child_modules"`
}

// Parse parses content, the output of `show -json PLAN`. It supports the major format versions 0 and 1.
func Parse(content []byte) (*Plan, error) {
	var file planJSON
	if err := state.Decode(content, &file); err != nil {
		return nil, err
	}
	majorVersion, _, _ := strings.Cut(file.FormatVersion, ".")
	switch {
	case majorVersion != "" && majorVersion != "0" && majorVersion != "1":
		return nil, fmt.Errorf("plan format version %.10q is not supported; expected 0.x or 1.x", file.FormatVersion)
	case majorVersion == "" || file.PlannedValues == nil && file.ResourceChanges == nil:
		return nil, errors.New("the file is not a plan; pass a saved plan or the output of `show -json PLAN`")
	}

	parsed := &Plan{Variables: map[string]json.RawMessage{}}
	for name, variable := range file.Variables {
		parsed.Variables[name] = variable.Value
	}
	for _, entry := range file.ResourceChanges {
		change, err := decodeChange(entry)
		if err != nil {
			return nil, err
		}
		parsed.Changes = append(parsed.Changes, change)
	}
	for _, output := range file.OutputChanges {
		if !slices.Equal(output.Actions, []string{"no-op"}) {
			parsed.ChangesOutputs = true
		}
	}
	parsed.IsRejectedByApply = parsed.ChangesOutputs && file.Applyable != nil && !*file.Applyable
	parsed.addPriorObjects(file.PriorState.Values.RootModule)
	return parsed, nil
}

func decodeChange(entry resourceChangeJSON) (Change, error) {
	target, ok := addr.ParseTargetString(entry.Address)
	if !ok || target.IsModule() {
		return Change{}, fmt.Errorf("%q is not a resource address", entry.Address)
	}
	change := Change{
		Target:  target,
		Deposed: entry.Deposed,
		Actions: strings.Join(entry.Change.Actions, ","),
		values:  valueChange{before: entry.Change.Before, after: entry.Change.After, unknown: entry.Change.AfterUnknown},
	}
	if entry.PreviousAddress != entry.Address {
		change.MovedFrom = entry.PreviousAddress
	}
	if !isNull(entry.Change.Importing) {
		change.Importing = entry.Change.Importing
	}
	for _, path := range entry.Change.ReplacePaths {
		change.ReplacePaths = append(change.ReplacePaths, convertPathToKey(path))
	}
	return change, nil
}

// convertPathToKey joins the string steps of path and discards its list indexes.
func convertPathToKey(path []json.RawMessage) schema.Key {
	var key schema.Key
	for _, step := range path {
		if name, ok := state.DecodeString(step); ok && step[0] == '"' {
			key = key.Child(name)
		}
	}
	return key
}

// addPriorObjects appends the objects in module and its descendants to p.Prior.
func (p *Plan) addPriorObjects(module moduleJSON) {
	for _, resource := range module.Resources {
		target, ok := addr.ParseTargetString(resource.Address)
		if !ok || target.IsModule() {
			continue
		}
		source, _ := addr.ParseProvider(resource.ProviderName)
		p.Prior = append(p.Prior, &state.Object{
			Target:       target,
			Deposed:      resource.DeposedKey,
			Tainted:      resource.Tainted,
			Provider:     state.ProviderConfig{Source: source},
			Dependencies: resource.DependsOn,
			Attributes:   state.NewAttributes(resource.Values),
		})
	}
	for _, child := range module.ChildModules {
		p.addPriorObjects(child)
	}
}

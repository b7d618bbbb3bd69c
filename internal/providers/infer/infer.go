// Package infer derives the constraints that a provider's schemas do not declare, by sending
// generated configurations to the provider binary.
//
// Each resource type passes through three phases: the relations between fields (groups.go), the values
// that each field accepts (values.go), and the planning behavior of each field (plans.go).
// A constraint is kept only if it accepts every value that the provider accepted, and if the messages for all samples
// support it (evidence.go). CorrectSchemas tests the result against examples (correct.go).
package infer

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/providers/plugin"
	"willapply/internal/schema"
)

// Options configure GenerateSchemas.
type Options struct {
	// IsIncluded selects the schemas to generate. If it is nil, all schemas are generated.
	IsIncluded func(schema.Name) bool
	// Settings are the provider's arguments, which must permit planning offline.
	// If Settings is nil, the provider is not configured.
	Settings map[string]cty.Value
	// Existing, if set, provides the schemas that IsIncluded does not select, unless the provider has other fields.
	Existing map[schema.Name]*schema.Resource
	// Planned are schemas with the provider's planning behavior. A type with the same fields is not planned again.
	Planned map[schema.Name]*schema.Resource
	// ProcessCount is the number of provider processes, each of which handles one schema at a time. The default is 1.
	ProcessCount int
	// OnUnexplained, if set, is called concurrently for the rejected values that the inferred constraints accept.
	OnUnexplained func(name schema.Name, key schema.Key, value, message string)
}

// GenerateSchemas returns the schemas of the provider binary at binaryPath, with their inferred constraints.
func GenerateSchemas(
	ctx context.Context, binaryPath string, options Options,
) (map[schema.Name]*schema.Resource, error) {
	provider, err := startProvider(ctx, binaryPath, options, nil)
	if err != nil {
		return nil, err
	}
	defer provider.Close()

	resources := map[schema.Name]*schema.Resource{}
	names := slices.SortedFunc(provider.Schemas.Names(), compareNames)
	pendingNames := make(chan schema.Name, len(names))
	for _, name := range names {
		isIncluded := options.IsIncluded == nil || options.IsIncluded(name)
		if !isIncluded && options.Existing == nil {
			continue
		}
		resources[name] = provider.Schemas.Decode(name)
		if !isIncluded && hasSameFields(options.Existing[name], resources[name]) {
			resources[name] = options.Existing[name]
		} else {
			pendingNames <- name
		}
	}
	close(pendingNames)

	errs := make([]error, max(options.ProcessCount, 1))
	var workers sync.WaitGroup
	for i := 1; i < len(errs); i++ {
		workers.Go(func() {
			worker, err := startProvider(ctx, binaryPath, options, provider.Schemas)
			if err == nil {
				err = worker.inferSchemas(pendingNames, resources)
				worker.Close()
			}
			errs[i] = err
		})
	}
	errs[0] = provider.inferSchemas(pendingNames, resources)
	workers.Wait()
	if err := cmp.Or(errs...); err != nil {
		return nil, err
	}
	extrapolateRewrites(resources)
	return resources, nil
}

// inferSchemas adds the inferred facts to the element of resources for each of names.
func (p *providerProcess) inferSchemas(names <-chan schema.Name, resources map[schema.Name]*schema.Resource) error {
	for name := range names {
		inferSchema(newSchemaInference(p, name, resources[name]))
		if p.Err() != nil {
			return fmt.Errorf("inferring the constraints of %s: %w", name, p.Err())
		}
	}
	return nil
}

// inferSchema runs the phases of inference that apply to the schema of inference.
func inferSchema(inference *schemaInference) {
	// The validity of provider arguments depends on the environment, and each call for an oversized
	// schema takes seconds.
	if inference.name.Kind == schema.Provider || len(inference.oversizedBlocks) > 0 {
		inference.pruneOversizedBlocks()
		return
	}
	inference.inferGroups()
	inference.inferValueConstraints()
	inference.removeUnconfirmedGroups()
	switch planned := inference.options.Planned[inference.name]; {
	case hasSameFields(planned, inference.resource):
		copyPlanFlags(inference.resource.Fields, planned.Fields)
	case inference.name.Kind == schema.Managed:
		inference.inferPlanFlags()
	}
}

// hasSameFields reports whether other, which may be nil, has the field names and types of resource.
func hasSameFields(other, resource *schema.Resource) bool {
	return other != nil && areFieldsEqual(other.Fields, resource.Fields)
}

func areFieldsEqual(a, b schema.Fields) bool {
	return slices.EqualFunc(a, b, func(a, b *schema.Field) bool {
		return a.Name == b.Name && a.TypeJSON == b.TypeJSON && areFieldsEqual(a.Fields, b.Fields)
	})
}

func compareNames(a, b schema.Name) int { return strings.Compare(a.String(), b.String()) }

// providerProcess is a running provider with the options of its inference.
type providerProcess struct {
	*plugin.Process
	options Options
}

// startProvider starts the binary at binaryPath with options.Settings. schemas are fetched if they are nil.
func startProvider(
	ctx context.Context, binaryPath string, options Options, schemas *plugin.Schemas,
) (*providerProcess, error) {
	processOptions := plugin.ProcessOptions{BinaryPath: binaryPath, Schemas: schemas}
	if options.Settings != nil {
		processOptions.BuildSettings = func(fields schema.Fields) cty.Value { return fields.BuildObject(options.Settings) }
	}
	process, err := plugin.StartProcess(ctx, processOptions)
	return &providerProcess{Process: process, options: options}, err
}

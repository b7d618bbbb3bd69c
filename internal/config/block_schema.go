package config

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/textfmt"
)

// blockSchema describes a block type that the language defines. JSON conversion and validateBlock both use it.
type blockSchema struct {
	labelCount        int
	arguments         argumentModes
	requiredArguments []string
	blocks            blockSchemas
	// isOpen is true if a provider or a child module defines additional arguments and blocks.
	isOpen bool
	// defaultMode applies to the additional arguments of an open block.
	defaultMode stringMode
	// features contains the first engine versions that support each argument or block type that was added later.
	features featureVersions
}

type (
	argumentModes   = map[string]stringMode
	blockSchemas    = map[string]*blockSchema
	featureVersions = map[string]engine.Since
)

var (
	openSchema          = &blockSchema{isOpen: true}
	openOneLabelSchema  = &blockSchema{labelCount: 1, isOpen: true}
	openTwoLabelSchema  = &blockSchema{labelCount: 2, isOpen: true}
	variablesFileSchema = &blockSchema{isOpen: true, defaultMode: asLiteral}
)

var conditionSchema = &blockSchema{
	arguments:         argumentModes{"condition": asTemplate, "error_message": asTemplate},
	requiredArguments: []string{"condition", "error_message"},
}

var provisionerSchema = &blockSchema{
	labelCount: 1,
	isOpen:     true,
	arguments:  argumentModes{"when": asExpression, "on_failure": asExpression},
	blocks:     blockSchemas{"connection": openSchema},
}

var dynamicSchema = &blockSchema{
	labelCount: 1,
	isOpen:     true,
	arguments:  argumentModes{"iterator": asExpression},
	blocks:     blockSchemas{"content": {isOpen: true}},
}

// init makes dynamicSchema recursive, which an initializer cannot express.
func init() {
	dynamicSchema.blocks["content"].blocks = blockSchemas{"dynamic": dynamicSchema}
}

var lifecycleSchema = &blockSchema{
	arguments: argumentModes{
		"create_before_destroy": asTemplate,
		"prevent_destroy":       asTemplate,
		"destroy":               asTemplate,
		"enabled":               asTemplate,
		"ignore_changes":        asExpression,
		"replace_triggered_by":  asExpression,
	},
	blocks: blockSchemas{
		"precondition":   conditionSchema,
		"postcondition":  conditionSchema,
		"action_trigger": {isOpen: true, defaultMode: asExpression},
	},
	features: featureVersions{
		"precondition":         engine.NewSince("1.2", "1.6"),
		"postcondition":        engine.NewSince("1.2", "1.6"),
		"replace_triggered_by": engine.NewSince("1.2", "1.6"),
		"action_trigger":       engine.NewSince("1.14", ""),
		"destroy":              engine.NewSince("1.16", "1.12"),
		"enabled":              engine.NewSince("", "1.11"),
	},
}

// dataSchema describes data and ephemeral blocks.
var dataSchema = &blockSchema{
	labelCount: 2,
	isOpen:     true,
	arguments:  resourceSchema.arguments,
	blocks: blockSchemas{
		"_":       openSchema,
		"dynamic": dynamicSchema,
		"lifecycle": {
			arguments: argumentModes{"enabled": asTemplate},
			blocks:    blockSchemas{"precondition": conditionSchema, "postcondition": conditionSchema},
			features:  lifecycleSchema.features,
		},
	},
}

var resourceSchema = &blockSchema{
	labelCount: 2,
	isOpen:     true,
	arguments: argumentModes{
		"count":      asTemplate,
		"for_each":   asTemplate,
		"provider":   asExpression,
		"depends_on": asExpression,
	},
	blocks: blockSchemas{
		"_":           openSchema,
		"dynamic":     dynamicSchema,
		"connection":  openSchema,
		"provisioner": provisionerSchema,
		"lifecycle":   lifecycleSchema,
	},
}

var terraformSchema = &blockSchema{
	arguments: argumentModes{"required_version": asLiteral, "experiments": asExpression, "language": asExpression},
	blocks: blockSchemas{
		"required_providers": {isOpen: true, defaultMode: asLiteral},
		"backend":            openOneLabelSchema,
		"state_store":        openOneLabelSchema,
		"provider_meta":      openOneLabelSchema,
		"cloud":              openSchema,
		"encryption": {
			isOpen: true,
			blocks: blockSchemas{"key_provider": openTwoLabelSchema, "method": openTwoLabelSchema},
		},
	},
	features: featureVersions{
		"provider_meta": engine.NewSince("0.13", "1.6"),
		"cloud":         engine.NewSince("1.1", "1.6"),
		"encryption":    engine.NewSince("", "1.7"),
	},
}

var variableSchema = &blockSchema{
	labelCount: 1,
	arguments: argumentModes{
		"type":        asExpression,
		"default":     asLiteral,
		"description": asLiteral,
		"deprecated":  asLiteral,
		"sensitive":   asLiteral,
		"ephemeral":   asLiteral,
		"nullable":    asLiteral,
		"const":       asLiteral,
	},
	blocks: blockSchemas{"validation": conditionSchema},
	features: featureVersions{
		"sensitive":  engine.NewSince("0.14", "1.6"),
		"nullable":   engine.NewSince("1.1", "1.6"),
		"ephemeral":  engine.NewSince("1.10", "1.11"),
		"deprecated": engine.NewSince("1.15", "1.10"),
		"const":      engine.NewSince("1.15", "1.12"),
	},
}

var outputSchema = &blockSchema{
	labelCount: 1,
	arguments: argumentModes{
		"value":       asTemplate,
		"type":        asExpression,
		"depends_on":  asExpression,
		"description": asLiteral,
		"deprecated":  asLiteral,
		"sensitive":   asLiteral,
		"ephemeral":   asLiteral,
	},
	requiredArguments: []string{"value"},
	blocks:            blockSchemas{"precondition": conditionSchema},
	features: featureVersions{
		"precondition": engine.NewSince("1.2", "1.6"),
		"ephemeral":    engine.NewSince("1.10", "1.11"),
		"deprecated":   engine.NewSince("1.15", "1.10"),
		"type":         engine.NewSince("1.15", ""),
	},
}

var moduleSchema = &blockSchema{
	labelCount: 1,
	isOpen:     true,
	arguments: argumentModes{
		"source":                     asTemplate,
		"version":                    asTemplate,
		"count":                      asTemplate,
		"for_each":                   asTemplate,
		"depends_on":                 asExpression,
		"providers":                  asExpression,
		"ignore_nested_deprecations": asLiteral,
	},
	requiredArguments: []string{"source"},
	blocks: blockSchemas{
		"_":         openSchema,
		"lifecycle": {arguments: argumentModes{"enabled": asTemplate}},
	},
	features: featureVersions{
		"count":                      engine.NewSince("0.13", "1.6"),
		"for_each":                   engine.NewSince("0.13", "1.6"),
		"depends_on":                 engine.NewSince("0.13", "1.6"),
		"ignore_nested_deprecations": engine.NewSince("1.15", ""),
		"lifecycle":                  engine.NewSince("", "1.11"),
	},
}

var languageSchema = &blockSchema{
	arguments: argumentModes{"edition": asExpression, "experiments": asExpression},
	blocks:    blockSchemas{"compatible_with": {isOpen: true, defaultMode: asLiteral}},
}

// configFileSchema describes the top level of a configuration file.
var configFileSchema = &blockSchema{
	blocks: topLevelSchemas,
	features: featureVersions{
		"moved":     engine.NewSince("1.1", "1.6"),
		"import":    engine.NewSince("1.5", "1.6"),
		"check":     engine.NewSince("1.5", "1.6"),
		"removed":   engine.NewSince("1.7", "1.7"),
		"ephemeral": engine.NewSince("1.10", "1.11"),
		"action":    engine.NewSince("1.14", ""),
		"language":  engine.NewSince("", "1.12"),
		"symbols":   engine.NewSince("", "1.13"),
	},
}

var topLevelSchemas = blockSchemas{
	"resource":  resourceSchema,
	"data":      dataSchema,
	"ephemeral": dataSchema,
	"locals":    openSchema,
	"language":  languageSchema,
	"symbols":   openOneLabelSchema,
	"action":    openTwoLabelSchema,
	"terraform": terraformSchema,
	"variable":  variableSchema,
	"output":    outputSchema,
	"module":    moduleSchema,
	"provider": {
		labelCount: 1,
		isOpen:     true,
		arguments:  argumentModes{"alias": asLiteral, "version": asLiteral, "for_each": asTemplate},
		blocks:     blockSchemas{"_": openSchema, "dynamic": dynamicSchema},
		features:   featureVersions{"for_each": engine.NewSince("", "1.9")},
	},
	"check": {
		labelCount: 1,
		blocks:     blockSchemas{"data": dataSchema, "assert": conditionSchema},
	},
	"moved": {
		arguments:         argumentModes{"from": asExpression, "to": asExpression},
		requiredArguments: []string{"from", "to"},
	},
	"removed": {
		arguments:         argumentModes{"from": asExpression},
		requiredArguments: []string{"from"},
		blocks: blockSchemas{
			"lifecycle":   {arguments: argumentModes{"destroy": asTemplate}},
			"provisioner": provisionerSchema,
			"connection":  openSchema,
		},
		features: featureVersions{
			"lifecycle":   engine.NewSince("1.7", "1.10"),
			"provisioner": engine.NewSince("1.9", "1.10"),
			"connection":  engine.NewSince("1.9", ""),
		},
	},
	"import": {
		arguments: argumentModes{
			"to":       asExpression,
			"provider": asExpression,
			"id":       asTemplate,
			"identity": asTemplate,
			"for_each": asTemplate,
		},
		requiredArguments: []string{"to"},
		features: featureVersions{
			"for_each": engine.NewSince("1.7", "1.7"),
			"identity": engine.NewSince("1.12", "1.12"),
		},
	},
}

// validateBlock reports unsupported and missing content in block, removes its invalid nested blocks, and records
// its language features. It returns false if block cannot be decoded.
func (d *decoder) validateBlock(block *hclsyntax.Block, parentSchema *blockSchema) bool {
	bodySchema := parentSchema.blocks[block.Type]
	if bodySchema == nil {
		finding := diag.Errorf(diag.InvalidConfiguration, block.TypeRange, "a %q block is not expected here", block.Type)
		d.reportFinding(finding.WithRemedy(textfmt.FormatSuggestion(block.Type, maps.Keys(parentSchema.blocks))))
		return false
	}
	if len(block.Labels) != bodySchema.labelCount {
		d.reportErrorf(block.DefRange(), "%s blocks require %s, but this block has %d",
			block.Type, textfmt.FormatCount(bodySchema.labelCount, "label"), len(block.Labels))
		return false
	}
	d.recordFeature(parentSchema.features[block.Type], "the "+block.Type+" block", block.TypeRange)
	d.validateArgumentNames(block, bodySchema)
	block.Body.Blocks = slices.DeleteFunc(block.Body.Blocks, func(nested *hclsyntax.Block) bool {
		isProviderDefined := bodySchema.isOpen && bodySchema.blocks[nested.Type] == nil
		return !isProviderDefined && !d.validateBlock(nested, bodySchema)
	})
	isComplete := true
	for _, name := range bodySchema.requiredArguments {
		if block.Body.Attributes[name] == nil {
			d.reportErrorf(block.DefRange(), "this %s block is missing the required argument %q", block.Type, name)
			isComplete = false
		}
	}
	return isComplete
}

func (d *decoder) validateArgumentNames(block *hclsyntax.Block, bodySchema *blockSchema) {
	for name, attribute := range block.Body.Attributes {
		_, isDeclared := bodySchema.arguments[name]
		_, isLifecycleArgument := lifecycleSchema.arguments[name]
		switch {
		case isDeclared:
			if since, isFeature := bodySchema.features[name]; isFeature {
				d.recordFeature(since, name+" in "+block.Type+" blocks", attribute.NameRange)
			}
		case block.Type == "lifecycle" && isLifecycleArgument:
			d.reportErrorf(attribute.NameRange, "%s is allowed only in the lifecycle block of a managed resource", name)
		case !bodySchema.isOpen:
			finding := diag.Errorf(diag.InvalidConfiguration, attribute.NameRange,
				"a %s block has no argument %q", block.Type, name)
			d.reportFinding(finding.WithRemedy(textfmt.FormatSuggestion(name, maps.Keys(bodySchema.arguments))))
		}
	}
}

package providerschema

import (
	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/addr"
	"willapply/internal/analysis"
	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/providers"
	"willapply/internal/schema"
)

// jsonCommentName is the property name that the JSON syntax reserves for comments.
const jsonCommentName = "//"

// structureChecker checks the argument and block names in one resource or provider block.
type structureChecker struct {
	*analysis.Pass
	provider   *providers.Resolved
	schemaName schema.Name
	address    string
}

// checkStructure reports unknown types, and arguments and blocks that are unknown, missing or in the wrong syntax.
// Like the engine, it includes resources that have no instances.
func checkStructure(pass *analysis.Pass, tree *config.Tree) {
	newChecker := func(providerName string, schemaName schema.Name, localAddress string) structureChecker {
		return structureChecker{
			Pass:       pass,
			provider:   pass.Providers.Lookup(tree.Module.ProviderSource(providerName)),
			schemaName: schemaName,
			address:    addr.Module(tree.Address()).Join(localAddress),
		}
	}
	for _, resource := range tree.Module.Resources.All() {
		c := newChecker(resource.Provider.Name, resource.Schema(), resource.String())
		if resourceSchema := c.provider.Schema(c.schemaName); resourceSchema != nil {
			c.checkBody(resource.Body, "", resourceSchema.Fields, resource.Range)
		} else if c.provider.Snapshot != nil || c.provider.IsInstalled() {
			finding := diag.Errorf(UnknownType, resource.Range, "there is no %s type %s", resource.Kind, resource.Type)
			c.reportUnknownName(finding, "")
		}
	}
	for _, block := range tree.Module.Providers.All() {
		c := newChecker(block.Name, schema.Name{Kind: schema.Provider}, "provider."+block.String())
		if pass.Eval.UsesProvider(block) && c.provider.Schema(c.schemaName) != nil {
			c.checkBody(block.Body, "", c.provider.Schema(c.schemaName).Fields, block.Range)
		}
	}
}

// checkBody checks the body of the block at key against fields. Missing fields are reported at header.
func (c structureChecker) checkBody(body *hclsyntax.Body, key schema.Key, fields schema.Fields, header hcl.Range) {
	hasUnknownName := false
	for _, argument := range config.SortAttributes(body.Attributes) {
		if argument.Name == jsonCommentName {
			continue
		}
		field := fields.Get(argument.Name)
		hasUnknownName = hasUnknownName || field == nil
		c.checkArgumentName(argument, key, field)
	}
	for _, block := range body.Blocks {
		field := fields.Get(config.BlockName(block))
		hasUnknownName = hasUnknownName || field == nil
		c.checkBlockName(body, block, key, field)
	}
	// If the schema is only an approximation, an unknown name may replace a required field in the selected version.
	isSchemaExact := c.provider.IsInstalled() ||
		c.provider.VersionMatch == providers.Exact && !c.provider.IsSupersetOfSnapshot()
	for _, field := range fields {
		var blocks []*hclsyntax.Block
		if acceptsBlocks(field) {
			blocks = config.ListNestedBlocks(body, field.Name, field)
			c.checkNestedBodies(blocks, key, field)
		}
		if c.isRequired(field) && len(blocks) == 0 && body.Attributes[field.Name] == nil &&
			(isSchemaExact || !hasUnknownName) {
			c.reportMissingField(key, field, header)
		}
	}
}

// checkArgumentName checks argument, which is in the block at parentKey. field is nil for an unknown name.
func (c structureChecker) checkArgumentName(argument *hclsyntax.Attribute, parentKey schema.Key, field *schema.Field) {
	key := parentKey.Child(argument.Name)
	switch {
	case field == nil:
		c.reportUnknownName(diag.Errorf(UnsupportedArgument, argument.NameRange,
			"%s has no argument %q", c.describeKey(parentKey), argument.Name), key)
	case field.Is(schema.Block) && !isJSONBlock(argument):
		rejects := func(other *schema.Field) bool { return other == nil || other.Is(schema.Block) }
		c.reportFieldError(c.newExpectedBlockError(argument), key, permanent, rejects)
	}
}

// checkBlockName checks block, which is in the body at parentKey. field is nil for an unknown name.
func (c structureChecker) checkBlockName(
	body *hclsyntax.Body, block *hclsyntax.Block, parentKey schema.Key, field *schema.Field,
) {
	name := config.BlockName(block)
	isDynamic := block.Type == "dynamic"
	dynamic, isWellFormed := config.AsDynamic(block)
	switch {
	case isDynamic && !isWellFormed:
		c.reportFinding(diag.Errorf(diag.InvalidConfiguration, block.DefRange(),
			"a dynamic block needs one label, a for_each argument and a content block"))
	case field == nil || field.Is(schema.Removed):
		c.reportUnknownName(diag.Errorf(UnsupportedArgument, block.DefRange(),
			"%s has no block %q", c.describeKey(parentKey), name), parentKey.Child(name))
	case isDynamic && isComputedObjectList(field) && (parentKey != "" || config.IsConstant(dynamic.ForEach)):
		// The engine rejects only generated blocks, which checkValues finds. The exception is a top-level block
		// with a non-constant for_each, for which validate always generates one block.
	case !acceptsBlocks(field):
		rejects := func(other *schema.Field) bool { return other == nil || !acceptsBlocks(other) }
		class := permanent
		if !field.IsSettable() {
			class = relaxable // a read-only attribute may become a block
		}
		c.reportFieldError(c.newExpectedArgumentError(body, block, field), parentKey.Child(name), class, rejects)
	}
}

func (c structureChecker) checkNestedBodies(blocks []*hclsyntax.Block, parentKey schema.Key, field *schema.Field) {
	if field.Is(schema.Pruned) {
		return
	}
	for _, block := range blocks {
		body := block.Body
		if block.Type == "dynamic" {
			dynamic, isWellFormed := config.AsDynamic(block)
			if !isWellFormed {
				continue
			}
			body = dynamic.Content
		}
		c.checkBody(body, parentKey.Child(field.Name), field.Fields, block.DefRange())
	}
}

// isRequired reports whether the configuration must set field.
// The required arguments of a provider may come from environment variables instead.
func (c structureChecker) isRequired(field *schema.Field) bool {
	return field.Is(schema.Required) && c.schemaName.Kind != schema.Provider || isRequiredBlock(field)
}

func (c structureChecker) reportMissingField(parentKey schema.Key, field *schema.Field, header hcl.Range) {
	format := "%s needs the argument %q"
	if field.Is(schema.Block) {
		format = "%s needs a %s block"
	}
	finding := diag.Errorf(MissingArgument, header, format, c.describeKey(parentKey), field.Name)
	c.reportFieldError(finding, parentKey.Child(field.Name), relaxable, func(other *schema.Field) bool {
		return other != nil && (other.Is(schema.Required) || isRequiredBlock(other))
	})
}

// reportFieldError reports a finding on the field at key. rejects reports whether another version's definition
// of the field, which may be nil, causes the same finding.
func (c structureChecker) reportFieldError(
	finding diag.Finding, key schema.Key, class rejectionClass, rejects func(*schema.Field) bool,
) {
	if c.provider.IsInstalled() {
		c.reportFinding(finding)
		return
	}
	finding, ok := rejection{
		schemaName:   c.schemaName,
		class:        class,
		isStructural: true,
		isRelaxed:    c.provider.FindRelaxations(c.schemaName).Relaxes(key),
		rejects:      func(other *schema.Resource) bool { return rejects(other.Fields.Lookup(key)) },
	}.qualify(c.Pass, c.provider, finding)
	if ok {
		c.reportFinding(finding)
	}
}

// reportUnknownName reports finding, or an unchecked item if the snapshots cannot determine whether key exists.
func (c structureChecker) reportUnknownName(finding diag.Finding, key schema.Key) {
	finding, ok := QualifyUnknownName(c.Pass, finding, c.provider, c.schemaName, key)
	if ok {
		c.reportFinding(finding)
	}
}

func (c structureChecker) reportFinding(finding diag.Finding) {
	finding.Address = c.address
	c.Report(finding)
}

// describeKey names the block at key in a message.
func (c structureChecker) describeKey(key schema.Key) string {
	switch {
	case key != "":
		return string(key)
	case c.schemaName.Kind == schema.Provider:
		return "the provider"
	}
	return c.schemaName.Type
}

// isJSONBlock reports whether argument is a JSON property that can be decoded as blocks.
func isJSONBlock(argument *hclsyntax.Attribute) bool {
	if !config.IsJSON(argument.NameRange) {
		return false
	}
	_, ok := config.DecodeJSONBlocks(argument, 0)
	return ok
}

func acceptsBlocks(field *schema.Field) bool { return field.Is(schema.Block | schema.BlockOrValue) }

func isRequiredBlock(field *schema.Field) bool { return field.Is(schema.Block) && field.MinItems > 0 }

// isObjectList reports whether field is a list or a set of objects.
func isObjectList(field *schema.Field) bool {
	fieldType := field.Type()
	return (fieldType.IsListType() || fieldType.IsSetType()) && fieldType.ElementType().IsObjectType()
}

// isComputedObjectList reports whether field is a read-only list of objects. The engine parses blocks for such a field.
func isComputedObjectList(field *schema.Field) bool {
	return !field.IsSettable() && isObjectList(field)
}

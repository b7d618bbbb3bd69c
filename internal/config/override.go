package config

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// applyOverrides merges overrides, the blocks of one override file, into blocks and returns the result.
func (d *decoder) applyOverrides(blocks, overrides []*hclsyntax.Block) []*hclsyntax.Block {
	for _, override := range overrides {
		index := slices.IndexFunc(blocks, func(base *hclsyntax.Block) bool { return isSameDeclaration(base, override) })
		isDefaultProvider := override.Type == "provider" && override.Body.Attributes["alias"] == nil
		switch {
		case override.Type == "locals":
			d.overrideLocals(blocks, override)
		case override.Type == "terraform":
			for _, base := range blocks {
				if base.Type == "terraform" {
					removeOverriddenSettings(base.Body, override.Body)
				}
			}
			blocks = append(blocks, override)
		case slices.Contains([]string{"moved", "removed", "import", "check"}, override.Type):
			d.reportErrorf(override.DefRange(), "%s blocks are not allowed in an override file", override.Type)
		case index >= 0:
			dependsOn := override.Body.Attributes["depends_on"]
			if dependsOn != nil && len(listTupleElements(dependsOn.Expr)) > 0 {
				d.reportErrorf(dependsOn.NameRange, "depends_on cannot be overridden")
			}
			mergeBodies(blocks[index].Body, override.Body)
		case isDefaultProvider, len(override.Labels) == 0:
			blocks = append(blocks, override)
		default:
			d.reportErrorf(override.DefRange(), "there is no such %s block to override", override.Type)
		}
	}
	return blocks
}

// isSameDeclaration reports whether a and b have the same type, labels and provider alias.
func isSameDeclaration(a, b *hclsyntax.Block) bool {
	if a.Type != b.Type || !slices.Equal(a.Labels, b.Labels) {
		return false
	}
	if a.Type != "provider" {
		return true
	}
	aliasA, _ := AsConstantString(findArgument(a.Body, "alias"))
	aliasB, _ := AsConstantString(findArgument(b.Body, "alias"))
	return aliasA == aliasB
}

// overrideLocals replaces each local value that override declares in the block of blocks that declares it.
func (d *decoder) overrideLocals(blocks []*hclsyntax.Block, override *hclsyntax.Block) {
	for name, attribute := range override.Body.Attributes {
		index := slices.IndexFunc(blocks, func(base *hclsyntax.Block) bool {
			return base.Type == "locals" && base.Body.Attributes[name] != nil
		})
		if index < 0 {
			d.reportErrorf(attribute.NameRange, "there is no local value %q to override", name)
			continue
		}
		blocks[index].Body.Attributes[name] = attribute
	}
}

// removeOverriddenSettings removes the required_version, backend and provider requirements that override sets from
// base. Both are bodies of terraform blocks.
func removeOverriddenSettings(base, override *hclsyntax.Body) {
	if override.Attributes["required_version"] != nil {
		delete(base.Attributes, "required_version")
	}
	for _, setting := range override.Blocks {
		if isBackendBlock(setting) {
			base.Blocks = slices.DeleteFunc(base.Blocks, isBackendBlock)
		}
		for _, baseSetting := range base.Blocks {
			if setting.Type == "required_providers" && baseSetting.Type == setting.Type {
				for name := range setting.Body.Attributes {
					delete(baseSetting.Body.Attributes, name)
				}
			}
		}
	}
}

// mergeBodies merges override into base. An argument or nested block in override replaces the argument and all
// nested blocks of the same name. Only a lifecycle block is merged argument by argument.
func mergeBodies(base, override *hclsyntax.Body) {
	isReplaced := map[string]bool{}
	for name := range override.Attributes {
		isReplaced[name] = true
	}
	lifecycleIndex := slices.IndexFunc(base.Blocks, func(block *hclsyntax.Block) bool {
		return block.Type == "lifecycle"
	})
	var addedBlocks []*hclsyntax.Block
	for _, block := range override.Blocks {
		if block.Type == "lifecycle" && lifecycleIndex >= 0 {
			maps.Copy(base.Blocks[lifecycleIndex].Body.Attributes, block.Body.Attributes)
			continue
		}
		isReplaced[BlockName(block)] = true
		addedBlocks = append(addedBlocks, block)
	}
	maps.DeleteFunc(base.Attributes, func(name string, _ *hclsyntax.Attribute) bool { return isReplaced[name] })
	maps.Copy(base.Attributes, override.Attributes)
	base.Blocks = slices.DeleteFunc(base.Blocks, func(block *hclsyntax.Block) bool {
		return isReplaced[BlockName(block)]
	})
	base.Blocks = append(base.Blocks, addedBlocks...)
}

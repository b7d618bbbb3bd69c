package azapi

import (
	"fmt"
	"strings"

	"willapply/internal/diag"
	"willapply/internal/eval"
	"willapply/internal/rules/providerschema"
)

func (c checker) findArgument(name string) node { return findArgument(c.instance.Block, name) }

func (c checker) checkTypeFormat() {
	argument := c.findArgument("type")
	if value, ok := argument.asString(); ok && strings.Count(value, "@") != 1 {
		c.report(argument, diag.Finding{
			Rule:    providerschema.InvalidValue,
			Summary: c.describeValue(argument, "not a valid"),
			Detail:  c.release.String() + " accepts RESOURCE_TYPE@API_VERSION.",
		})
	}
}

func (c checker) checkRequiredArguments() {
	if c.findArgument("name").isNull() && !c.maySetInProvider("default_name") {
		c.reportMissingArgument("name", "unless the provider block sets default_name")
	}
	if c.findArgument("parent_id").isNull() && c.armType != "" && !strings.EqualFold(c.armType, resourceGroupType) {
		c.reportMissingArgument("parent_id", "for every type except "+resourceGroupType)
	}
}

// checkUpdateTarget requires either resource_id, or name and parent_id.
func (c checker) checkUpdateTarget() {
	name := c.findArgument("name")
	parentID := c.findArgument("parent_id")
	resourceID := c.findArgument("resource_id")
	switch {
	case name.isSet() && resourceID.isSet():
		c.report(node{}, diag.Finding{
			Rule:    providerschema.ConflictingArguments,
			Summary: "name and resource_id cannot be set together",
			Detail:  c.release.String() + " accepts either resource_id, or name and parent_id.",
		})
	case name.isNull() && parentID.isSet():
		c.reportMissingArgument("name", "if parent_id is set")
	case name.isNull() && resourceID.isNull():
		c.reportMissingArgument("resource_id", "unless name and parent_id are set")
	case name.isSet() && parentID.isNull():
		c.reportMissingArgument("parent_id", "if name is set")
	}
}

func (c checker) reportMissingArgument(name, condition string) {
	c.report(c.findArgument(name), diag.Finding{
		Rule:    providerschema.MissingArgument,
		Summary: fmt.Sprintf("this %s needs the argument %q", c.instance.Resource.Config.Type, name),
		Detail:  fmt.Sprintf("%s requires %s %s.", c.release, name, condition),
	})
}

// maySetInProvider reports whether the provider block of the instance may set the named argument.
func (c checker) maySetInProvider(name string) bool {
	resource := c.instance.Resource
	if provider := resource.FindProviderInstance(); provider != nil {
		return !findArgument(provider.Block, name).isNull()
	}
	resolved, _ := resource.Module.Tree.ResolveProvider(resource.Config.Provider.ProviderConfig)
	return resolved.Block != nil || c.Eval.AsModule
}

// findIdentity returns the identity block, or nil unless exactly one exists whenever the instance does.
func (c checker) findIdentity() *eval.Block {
	blocks := c.instance.ListBlocks("identity")
	if len(blocks) != 1 || blocks[0].Condition != c.instance.Condition {
		return nil
	}
	return blocks[0]
}

// findIdentityIDs returns identity_ids, or the zero node unless that list is known to have an element.
func findIdentityIDs(identity *eval.Block) node {
	identityIDs := findArgument(identity, "identity_ids")
	if !identityIDs.hasValue() || len(eval.ListElements(identityIDs.value)) == 0 {
		return node{}
	}
	return identityIDs
}

func (c checker) checkIdentityIDs() {
	identity := c.findIdentity()
	if identity == nil || findIdentityIDs(identity).isNull() {
		return
	}
	identityType := findArgument(identity, "type")
	if value, _ := identityType.asString(); value == "None" || value == "SystemAssigned" {
		c.report(identityType, diag.Finding{
			Rule:    providerschema.ConflictingArguments,
			Summary: fmt.Sprintf("identity.identity_ids cannot be set if identity.type is %q", value),
			Detail:  c.release.String() + " accepts identity_ids only if type includes UserAssigned.",
			Remedy:  `Set type to "UserAssigned", or remove identity_ids.`,
		})
	}
}

// checkDuplicateProperties reports the properties of body and sensitive_body that an argument sets too.
func (c checker) checkDuplicateProperties(body node) {
	isSetByArgument := map[string]bool{
		"location": c.findArgument("location").isSet(),
		"tags":     c.findArgument("tags").isSet(),
		"identity": c.findIdentity() != nil,
	}
	for _, document := range []node{body, c.findArgument(sensitiveBodyName)} {
		properties, _ := document.listProperties()
		for _, name := range []string{"identity", "location", "tags"} {
			property, found := properties[name]
			if !found || !isSetByArgument[name] {
				continue
			}
			isDuplicate := property.hasValue()
			if c.release.validatesConfiguration() {
				isDuplicate = document.value.Type().IsObjectType()
			}
			if isDuplicate {
				c.report(property.selectKey(), diag.Finding{
					Rule:    providerschema.ConflictingArguments,
					Summary: fmt.Sprintf("%s and %s cannot be set together", name, property),
					Detail:  fmt.Sprintf("%s adds %s to the request body.", c.release, name),
					Remedy:  fmt.Sprintf("Remove %s.", property),
				})
			}
		}
	}
}

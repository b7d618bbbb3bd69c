resource "azurerm_role_assignment" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/authorization/resources/role_assignment/r_create.go"

  row "condition-version" {
    when     = condition_version
    require  = condition
    versions = ">= 4.11.0"
    on       = "create"
    message  = "condition_version requires condition"
    remedy   = "Set condition, or remove condition_version."
    error    = "should not be set without `condition`"
  }

  row "role-definition" {
    require  = role_definition_id || role_definition_name
    versions = ">= 3.0.0, < 4.26.0"
    on       = "create"
    message  = "a role assignment requires role_definition_id or role_definition_name"
    remedy   = "Set role_definition_id or role_definition_name."
    error    = "either role_definition_id or role_definition_name needs to be set"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.25.0/internal/services/authorization/role_assignment_resource.go"
  }

  row "role-definition-uuid" {
    when     = !name
    require  = matches(role_definition_id, "[0-9a-fA-F]{12}[}]?[ /]*$")
    versions = ">= 5.14.0"
    on       = "create"
    message  = "role_definition_id must end with the UUID of a role, but it is ${role_definition_id}"
    remedy   = "Use role_definition_name for the name of a role."
    error    = "parsing role definition ID"
  }
}

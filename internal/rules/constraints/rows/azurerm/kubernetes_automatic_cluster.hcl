resource "azurerm_kubernetes_automatic_cluster" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/containers/resources/kubernetes_automatic_cluster/r_schema.go"

  row "system-assigned-identity" {
    when     = !hosted_system && identity
    require  = identity.type == "SystemAssigned"
    versions = ">= 4.81.0"
    on       = "create"
    message  = "without hosted_system, identity.type must be \"SystemAssigned\", but it is ${identity.type}"
    remedy   = "Set identity.type to \"SystemAssigned\", or add a hosted_system block."
    error    = "`identity.type` must be `SystemAssigned`"
  }

  row "api-server-subnet" {
    when     = api_server_access.subnet_id
    require  = hosted_system
    versions = ">= 4.81.0"
    on       = "create"
    message  = "api_server_access.subnet_id requires a hosted_system block"
    remedy   = "Add a hosted_system block, or remove api_server_access.subnet_id."
    error    = "`api_server_access.subnet_id` can not be set"
  }

  row "hosted-system-identity" {
    when     = hosted_system
    require  = identity.type == "UserAssigned"
    versions = ">= 4.81.0"
    on       = "create"
    message  = "hosted_system requires identity.type \"UserAssigned\", but it is ${identity.type}"
    remedy   = "Set identity.type to \"UserAssigned\", or remove hosted_system."
    error    = "`hosted_system` requires `identity.type`"
  }

  row "hosted-system-subnet" {
    when     = hosted_system
    require  = api_server_access.subnet_id != null
    versions = ">= 4.81.0"
    on       = "create"
    message  = "hosted_system requires api_server_access.subnet_id"
    remedy   = "Set api_server_access.subnet_id."
    error    = "`hosted_system` requires `api_server_access.subnet_id`"
  }

  row "private-dns-zone-identity" {
    when     = private_cluster.private_dns_zone_id && !one_of(private_cluster.private_dns_zone_id, "System", "None")
    require  = identity.type == "UserAssigned"
    versions = ">= 4.81.0"
    on       = "plan"
    message  = "a custom private DNS zone requires identity.type \"UserAssigned\", but it is ${identity.type}"
    remedy   = "Set identity.type to \"UserAssigned\", or remove private_cluster.private_dns_zone_id."
    error    = "a user assigned identity must be used"
  }
}

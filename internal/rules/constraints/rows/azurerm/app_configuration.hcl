# The provider checks replica after its first write.
resource "azurerm_app_configuration" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/appconfiguration/resources/app_configuration/r_create.go"

  row "replica-location" {
    block       = replica
    require     = location != resource.location
    versions    = ">= 3.74.0"
    on          = "create"
    after_write = true
    message     = "a replica has the location ${location}, which is the location of the store"
    remedy      = "Remove this replica block, or change its location."
    error       = "is duplicated with original configuration store"
  }

  row "purge-protection-disabled" {
    when     = changed(purge_protection_enabled) && prior.purge_protection_enabled
    require  = purge_protection_enabled != false && purge_protection_enabled != null
    versions = ">= 3.27.0"
    on       = "update"
    message  = "purge_protection_enabled cannot change from true to false"
    remedy   = "Set purge_protection_enabled = true."
    error    = "once Purge Protection has been Enabled"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/appconfiguration/resources/app_configuration/r_update.go"
  }

  row "private-link-delegation" {
    when     = data_plane_proxy_private_link_delegation_enabled
    require  = data_plane_proxy_authentication_mode == "Pass-through"
    versions = ">= 4.19.0"
    on       = "plan"
    message  = "private link delegation requires data_plane_proxy_authentication_mode \"Pass-through\""
    remedy   = "Set data_plane_proxy_authentication_mode to \"Pass-through\"."
    error    = "`data_plane_proxy_private_link_delegation_enabled` cannot be set to `true`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/appconfiguration/resources/app_configuration/resource.go"
  }
}

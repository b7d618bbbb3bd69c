resource "azurerm_subnet" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/network/resources/subnet/resource.go"

  row "sharing-scope-outbound-access" {
    when     = sharing_scope
    require  = default_outbound_access_enabled == false
    versions = ">= 4.45.0"
    on       = "plan"
    message  = "sharing_scope requires default_outbound_access_enabled = false, and the default is true"
    remedy   = "Set default_outbound_access_enabled = false, or remove sharing_scope."
    error    = "`sharing_scope` cannot be set if `default_outbound_access_enabled`"
  }

  row "pool-addresses-decreased" {
    when     = changed(ip_address_pool.number_of_ip_addresses) && ip_address_pool.id == prior.ip_address_pool.id
    require  = ip_address_pool.number_of_ip_addresses >= prior.ip_address_pool.number_of_ip_addresses
    versions = ">= 4.77.0"
    on       = "update"
    message  = "ip_address_pool.number_of_ip_addresses cannot be decreased"
    remedy   = "Restore ip_address_pool.number_of_ip_addresses, or replace the resource."
    error    = "`number_of_ip_addresses` cannot be decreased"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/network/resources/subnet/r_update.go"
  }
}

resource "azurerm_virtual_network" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/network/resources/virtual_network/r_update.go"

  row "pool-addresses-decreased" {
    when     = changed(ip_address_pool.number_of_ip_addresses) && ip_address_pool.id == prior.ip_address_pool.id
    require  = ip_address_pool.number_of_ip_addresses >= prior.ip_address_pool.number_of_ip_addresses
    versions = ">= 4.77.0"
    on       = "update"
    message  = "ip_address_pool.number_of_ip_addresses cannot be decreased"
    remedy   = "Restore ip_address_pool.number_of_ip_addresses, or replace the resource."
    error    = "`number_of_ip_addresses` cannot be decreased"
  }

  row "subnet-security-group" {
    block    = subnet
    require  = matches(security_group, "/networkSecurityGroups/")
    versions = ">= 3.108.0"
    on       = "create"
    message  = "subnet.security_group must be a resource ID, but it is ${security_group}"
    remedy   = "Set security_group to the id attribute of an azurerm_network_security_group."
    error    = "parsing the NetworkSecurityGroup ID"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/network/resources/virtual_network/r_expand.go"
  }
}

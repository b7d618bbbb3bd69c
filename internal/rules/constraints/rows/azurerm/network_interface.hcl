resource "azurerm_network_interface" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/network/resources/network_interface/r_create.go"

  row "ipv4-subnet" {
    block    = ip_configuration
    when     = private_ip_address_version != "IPv6"
    require  = subnet_id
    versions = ">= 3.0.0"
    on       = "create"
    message  = "an IPv4 ip_configuration requires subnet_id"
    remedy   = "Set ip_configuration.subnet_id."
    error    = "Subnet ID must be specified for an IPv4 Network Interface"
  }

  row "primary-ip-configuration" {
    when     = length(ip_configuration) > 1
    require  = some(ip_configuration, primary)
    versions = ">= 3.0.0"
    on       = "create"
    message  = "with several ip_configuration blocks, one must have primary = true"
    remedy   = "Set primary = true in the first ip_configuration block."
    error    = "one must be designated as `primary`"
  }
}

resource "azurerm_network_security_group" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/network/resources/network_security_group/r_read.go"

  row "source-port-range-conflict" {
    block    = security_rule
    when     = source_port_range
    require  = !source_port_ranges
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "a security_rule cannot have both source_port_range and source_port_ranges"
    remedy   = "Remove source_port_range or source_port_ranges."
    error    = "only one of \"source_port_range\" and \"source_port_ranges\""
  }

  row "destination-port-range-conflict" {
    block    = security_rule
    when     = destination_port_range
    require  = !destination_port_ranges
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "a security_rule cannot have both destination_port_range and destination_port_ranges"
    remedy   = "Remove destination_port_range or destination_port_ranges."
    error    = "only one of \"destination_port_range\" and \"destination_port_ranges\""
  }

  row "source-address-prefix-conflict" {
    block    = security_rule
    when     = source_address_prefix
    require  = !source_address_prefixes
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "a security_rule cannot have both source_address_prefix and source_address_prefixes"
    remedy   = "Remove source_address_prefix or source_address_prefixes."
    error    = "only one of \"source_address_prefix\" and \"source_address_prefixes\""
  }

  row "destination-address-prefix-conflict" {
    block    = security_rule
    when     = destination_address_prefix
    require  = !destination_address_prefixes
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "a security_rule cannot have both destination_address_prefix and destination_address_prefixes"
    remedy   = "Remove destination_address_prefix or destination_address_prefixes."
    error    = "only one of \"destination_address_prefix\" and \"destination_address_prefixes\""
  }
}

resource "azurerm_dns_a_record" {
  also   = ["azurerm_dns_aaaa_record"]
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/dns/resources/dns_a_record/r_create.go"

  row "records-or-target" {
    require  = records || target_resource_id
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "a record set requires records or target_resource_id"
    remedy   = "Set records or target_resource_id."
    error    = "either `records` or `target_resource_id` must be specified"
  }
}

resource "azurerm_dns_cname_record" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.113.0/internal/services/dns/dns_cname_record_resource.go"

  row "record-or-target" {
    require  = record || target_resource_id
    versions = ">= 3.0.0, < 3.114.0"
    on       = "apply"
    message  = "a record set requires record or target_resource_id"
    remedy   = "Set record or target_resource_id."
    error    = "either `record` or `target_resource_id` must be specified"
  }
}

resource "azurerm_private_dns_resolver_inbound_endpoint" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/privatednsresolver/resources/private_dns_resolver_inbound_endpoint/r_create.go"

  row "dynamic-address" {
    block    = ip_configurations
    when     = private_ip_address
    require  = private_ip_allocation_method == "Static"
    versions = ">= 3.95.0"
    on       = "create"
    message  = "private_ip_address requires private_ip_allocation_method \"Static\""
    remedy   = "Set private_ip_allocation_method to \"Static\", or remove private_ip_address."
    error    = "`private_ip_address` cannot be set when"
  }

  row "private-ip-address-required" {
    block    = ip_configurations
    when     = private_ip_allocation_method == "Static"
    require  = private_ip_address
    versions = ">= 3.95.0"
    on       = "create"
    message  = "private_ip_allocation_method ${private_ip_allocation_method} requires private_ip_address"
    remedy   = "Set private_ip_address, or change private_ip_allocation_method."
    error    = "`private_ip_address` must be set when"
  }
}

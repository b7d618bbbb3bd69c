resource "azurerm_private_endpoint" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/network/resources/private_endpoint/resource.go"

  row "automatic-request-message" {
    block    = private_service_connection
    when     = request_message
    require  = is_manual_connection
    versions = ">= 4.68.0"
    on       = "plan"
    message  = "request_message requires is_manual_connection = true"
    remedy   = "Remove request_message, or set is_manual_connection = true."
    error    = "\"request_message\" attribute cannot be set"
  }

  row "manual-request-message" {
    block    = private_service_connection
    when     = is_manual_connection
    require  = request_message
    versions = ">= 4.68.0"
    on       = "plan"
    message  = "is_manual_connection = true requires request_message"
    remedy   = "Set request_message, or set is_manual_connection = false."
    error    = "\"request_message\" attribute must not be empty"
  }

  row "automatic-request-message-before-4-68" {
    block    = private_service_connection
    when     = request_message
    require  = is_manual_connection
    versions = ">= 3.0.0, < 4.68.0"
    on       = "apply"
    message  = "request_message requires is_manual_connection = true"
    remedy   = "Remove request_message, or set is_manual_connection = true."
    error    = "\"request_message\" attribute cannot be set"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.67.0/internal/services/network/private_endpoint_resource.go"
  }

  row "manual-request-message-before-4-68" {
    block    = private_service_connection
    when     = is_manual_connection
    require  = request_message
    versions = ">= 3.0.0, < 4.68.0"
    on       = "apply"
    message  = "is_manual_connection = true requires request_message"
    remedy   = "Set request_message, or set is_manual_connection = false."
    error    = "\"request_message\" attribute must not be empty"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.67.0/internal/services/network/private_endpoint_resource.go"
  }
}

resource "azurerm_private_link_service" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/network/resources/private_link_service/r_read.go"

  row "primary-subnet-changed" {
    when     = changed(nat_ip_configuration.subnet_id) && length(nat_ip_configuration) == 1
    require  = !nat_ip_configuration.primary
    versions = ">= 4.59.0"
    on       = "update"
    message  = "the subnet_id of the primary nat_ip_configuration cannot change"
    remedy   = "Restore nat_ip_configuration.subnet_id, or replace the service with -replace."
    error    = "`subnet_id` once assigned cannot be changed"
  }
}

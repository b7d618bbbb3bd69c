resource "azurerm_virtual_network_gateway" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/networkgateway/resources/virtual_network_gateway/r_read.go"

  row "express-route-public-ip" {
    block    = ip_configuration
    when     = resource.type == "ExpressRoute"
    require  = !public_ip_address_id
    versions = ">= 4.59.0"
    on       = "plan"
    message  = "type \"ExpressRoute\" conflicts with ip_configuration.public_ip_address_id"
    remedy   = "Remove ip_configuration.public_ip_address_id."
    error    = "public_ip_address_id` cannot be set when `type` is set to `ExpressRoute`"
  }

  row "scale-units-required" {
    when     = sku == "ErGwScale"
    require  = minimum_scale_unit && maximum_scale_unit
    versions = ">= 5.0.0"
    on       = "plan"
    message  = "sku \"ErGwScale\" requires minimum_scale_unit and maximum_scale_unit"
    remedy   = "Set minimum_scale_unit and maximum_scale_unit."
    error    = "`maximum_scale_unit` must be set when `sku` is"
  }

  row "scale-units-sku" {
    when     = minimum_scale_unit || maximum_scale_unit
    require  = sku == "ErGwScale"
    versions = ">= 4.79.0"
    on       = "plan"
    message  = "minimum_scale_unit and maximum_scale_unit require sku \"ErGwScale\", but it is ${sku}"
    remedy   = "Set sku to \"ErGwScale\", or remove minimum_scale_unit and maximum_scale_unit."
    error    = "are only supported when `sku` is set to"
  }

  row "scale-units-order" {
    require  = minimum_scale_unit <= maximum_scale_unit
    versions = ">= 4.79.0"
    on       = "plan"
    message  = "minimum_scale_unit ${minimum_scale_unit} exceeds maximum_scale_unit ${maximum_scale_unit}"
    remedy   = "Decrease minimum_scale_unit, or increase maximum_scale_unit."
    error    = "cannot be greater than `maximum_scale_unit`"
  }

  row "peering-configuration-name" {
    when     = length(ip_configuration) > 1
    require  = every(bgp_settings.peering_addresses, ip_configuration_name || !apipa_addresses)
    versions = ">= 3.0.0"
    on       = "create"
    message  = "with several ip_configuration blocks, peering_addresses requires ip_configuration_name"
    remedy   = "Set ip_configuration_name in each peering_addresses block."
    error    = "`ip_configuration_name` has to be set"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/networkgateway/resources/virtual_network_gateway/r_expand.go"
  }
}

resource "azurerm_virtual_network_gateway_connection" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/networkgateway/resources/virtual_network_gateway_connection/r_expand.go"

  row "express-route-circuit-id-required" {
    when     = type == "ExpressRoute"
    require  = express_route_circuit_id
    versions = ">= 3.0.0"
    on       = "create"
    message  = "type ${type} requires express_route_circuit_id"
    remedy   = "Set express_route_circuit_id, or change type."
    error    = "`express_route_circuit_id` must be specified when"
  }

  row "local-network-gateway-id-required" {
    when     = type == "IPsec"
    require  = local_network_gateway_id
    versions = ">= 3.0.0"
    on       = "create"
    message  = "type ${type} requires local_network_gateway_id"
    remedy   = "Set local_network_gateway_id, or change type."
    error    = "`local_network_gateway_id` must be specified when"
  }

  row "peer-virtual-network-gateway-id-required" {
    when     = type == "Vnet2Vnet"
    require  = peer_virtual_network_gateway_id
    versions = ">= 3.0.0"
    on       = "create"
    message  = "type ${type} requires peer_virtual_network_gateway_id"
    remedy   = "Set peer_virtual_network_gateway_id, or change type."
    error    = "`peer_virtual_network_gateway_id` must be specified when"
  }

  row "fast-path-gateway-bypass" {
    when     = type == "ExpressRoute" && private_link_fast_path_enabled
    require  = express_route_gateway_bypass
    versions = ">= 3.100.0"
    on       = "create"
    message  = "private_link_fast_path_enabled requires express_route_gateway_bypass = true"
    remedy   = "Set express_route_gateway_bypass = true, or remove private_link_fast_path_enabled."
    error    = "`express_route_gateway_bypass` must be enabled"
  }
}

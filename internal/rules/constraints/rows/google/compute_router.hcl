resource "google_compute_router" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/compute/resource_compute_router.go"

  row "advertised-groups-mode" {
    block    = bgp
    when     = advertise_mode == null || advertise_mode == "DEFAULT"
    require  = !advertised_groups
    versions = ">= 3.11.0"
    on       = "plan"
    message  = "bgp.advertised_groups requires advertise_mode \"CUSTOM\", but the mode is \"DEFAULT\""
    remedy   = "Set bgp.advertise_mode to \"CUSTOM\", or remove bgp.advertised_groups."
    error    = "advertised_groups cannot be specified when using advertise_mode DEFAULT"
  }

  row "advertised-ip-ranges-mode" {
    block    = bgp
    when     = advertise_mode == null || advertise_mode == "DEFAULT"
    require  = !advertised_ip_ranges
    versions = ">= 3.11.0"
    on       = "plan"
    message  = "bgp.advertised_ip_ranges requires advertise_mode \"CUSTOM\", but the mode is \"DEFAULT\""
    remedy   = "Set bgp.advertise_mode to \"CUSTOM\", or remove bgp.advertised_ip_ranges."
    error    = "advertised_ip_ranges cannot be specified when using advertise_mode DEFAULT"
  }
}

resource "google_compute_router_nat" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/compute/resource_compute_router_nat.go"

  row "drain-on-create" {
    require = !drain_nat_ips
    on      = "create"
    message = "drain_nat_ips cannot be set when the resource is created"
    remedy  = "Remove drain_nat_ips. To drain an address, move it there from nat_ips in a later apply."
    error   = "New RouterNat cannot have drain_nat_ips"
  }

  row "drain-without-prior-addresses" {
    when    = !prior.nat_ips && !prior.drain_nat_ips
    require = !drain_nat_ips
    on      = "update"
    message = "drain_nat_ips accepts only addresses that were in nat_ips, and nat_ips is empty in the state"
    remedy  = "Remove drain_nat_ips."
    error   = "was not previously set in nat_ips"
  }

  row "private-rule-ranges" {
    block    = rules
    when     = resource.type == "PRIVATE"
    require  = action.source_nat_active_ranges
    versions = ">= 6.30.0"
    on       = "apply"
    message  = "a rule of a NAT with type \"PRIVATE\" requires action.source_nat_active_ranges"
    remedy   = "Set action.source_nat_active_ranges to subnetworks with purpose \"PRIVATE_NAT\"."
    error    = "The rule for PRIVATE nat type must contain an action with source_nat_active_ranges set"
  }
}

resource "google_compute_router_nat_address" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/compute/resource_compute_router_nat_address.go"

  row "drain-on-create" {
    require  = !drain_nat_ips
    versions = ">= 6.5.0"
    on       = "create"
    message  = "drain_nat_ips cannot be set when the resource is created"
    remedy   = "Remove drain_nat_ips. To drain an address, move it there from nat_ips in a later apply."
    error    = "New RouterNat cannot have drain_nat_ips"
  }
}

resource "google_compute_router_peer" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/compute/resource_compute_router_peer.go"

  row "zero-advertised-route-priority" {
    when     = zero_advertised_route_priority
    require  = !advertised_route_priority
    versions = ">= 6.19.0"
    on       = "apply"
    message  = "zero_advertised_route_priority is true, but advertised_route_priority is ${advertised_route_priority}"
    remedy   = "Set advertised_route_priority to 0, or remove zero_advertised_route_priority."
    error    = "advertised_route_priority cannot be set to value other than zero"
  }

  row "zero-custom-learned-route-priority" {
    when     = zero_custom_learned_route_priority
    require  = !custom_learned_route_priority
    versions = ">= 6.18.0"
    on       = "apply"
    message  = "zero_custom_learned_route_priority is true, but custom_learned_route_priority is ${custom_learned_route_priority}"
    remedy   = "Set custom_learned_route_priority to 0, or remove zero_custom_learned_route_priority."
    error    = "custom_learned_route_priority cannot be set to value other than zero"
  }
}

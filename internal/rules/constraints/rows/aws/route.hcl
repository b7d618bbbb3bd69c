resource "aws_route_table" {
  also   = ["aws_default_route_table"]
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/ec2/vpc_route_table.go"

  row "destination-missing" {
    block       = route
    require     = cidr_block || ipv6_cidr_block || destination_prefix_list_id
    versions    = ">= 3.64.0"
    on          = "apply"
    after_write = true
    message     = "a route requires cidr_block, ipv6_cidr_block or destination_prefix_list_id"
    remedy      = "Set the destination of the route in one of these arguments."
    error       = "destination_prefix_list_id` must be specified"
  }

  row "two-destinations" {
    block       = route
    require     = !(cidr_block && ipv6_cidr_block) && !(destination_prefix_list_id && (cidr_block || ipv6_cidr_block))
    versions    = ">= 3.64.0"
    on          = "apply"
    after_write = true
    message     = "a route accepts only one of cidr_block, ipv6_cidr_block and destination_prefix_list_id"
    remedy      = "Write a separate route for each destination."
    error       = "destination_prefix_list_id` can be specified"
  }

  row "gateway-id-with-other-target" {
    block = route
    when  = gateway_id
    require = (
      !nat_gateway_id && !transit_gateway_id && !vpc_peering_connection_id && !vpc_endpoint_id &&
      !network_interface_id && !egress_only_gateway_id
    )
    versions    = ">= 3.64.0"
    on          = "apply"
    after_write = true
    message     = "a route accepts one target, but this one sets gateway_id and another"
    remedy      = "Remove gateway_id or the other target from the route."
    error       = "vpc_peering_connection_id` can be specified"
  }

  row "nat-gateway-id-with-other-target" {
    block = route
    when  = nat_gateway_id
    require = (
      !transit_gateway_id && !vpc_peering_connection_id && !vpc_endpoint_id && !network_interface_id &&
      !egress_only_gateway_id
    )
    versions    = ">= 3.64.0"
    on          = "apply"
    after_write = true
    message     = "a route accepts one target, but this one sets nat_gateway_id and another"
    remedy      = "Remove nat_gateway_id or the other target from the route."
    error       = "vpc_peering_connection_id` can be specified"
  }

  row "transit-gateway-id-with-other-target" {
    block       = route
    when        = transit_gateway_id
    require     = !vpc_peering_connection_id && !vpc_endpoint_id && !network_interface_id && !egress_only_gateway_id
    versions    = ">= 3.64.0"
    on          = "apply"
    after_write = true
    message     = "a route accepts one target, but this one sets transit_gateway_id and another"
    remedy      = "Remove transit_gateway_id or the other target from the route."
    error       = "vpc_peering_connection_id` can be specified"
  }

  row "vpc-peering-connection-id-with-other-target" {
    block       = route
    when        = vpc_peering_connection_id
    require     = !vpc_endpoint_id && !network_interface_id && !egress_only_gateway_id
    versions    = ">= 3.64.0"
    on          = "apply"
    after_write = true
    message     = "a route accepts one target, but this one sets vpc_peering_connection_id and another"
    remedy      = "Remove vpc_peering_connection_id or the other target from the route."
    error       = "vpc_peering_connection_id` can be specified"
  }

  row "vpc-endpoint-id-with-other-target" {
    block       = route
    when        = vpc_endpoint_id
    require     = !network_interface_id && !egress_only_gateway_id
    versions    = ">= 3.64.0"
    on          = "apply"
    after_write = true
    message     = "a route accepts one target, but this one sets vpc_endpoint_id and another"
    remedy      = "Remove vpc_endpoint_id or the other target from the route."
    error       = "vpc_peering_connection_id` can be specified"
  }

  row "network-interface-id-with-other-target" {
    block       = route
    when        = network_interface_id
    require     = !egress_only_gateway_id
    versions    = ">= 3.64.0"
    on          = "apply"
    after_write = true
    message     = "a route accepts one target, but this one sets network_interface_id and another"
    remedy      = "Remove network_interface_id or the other target from the route."
    error       = "vpc_peering_connection_id` can be specified"
  }
}

resource "aws_route_table" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.46.0/internal/service/ec2/vpc_route_table.go"

  row "target-missing" {
    block = route
    require = (
      gateway_id || nat_gateway_id || transit_gateway_id || vpc_peering_connection_id || vpc_endpoint_id ||
      network_interface_id || egress_only_gateway_id || carrier_gateway_id || local_gateway_id || core_network_arn ||
      instance_id
    )
    versions    = ">= 3.64.0, < 6.47.0"
    on          = "apply"
    after_write = true
    message     = "a route requires a target, such as gateway_id, nat_gateway_id or transit_gateway_id"
    remedy      = "Set the argument for the target of the route, or remove the route."
    error       = "vpc_peering_connection_id` must be specified"
  }
}

resource "aws_route" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/ec2/vpc_route.go"

  row "empty-target" {
    when = (
      gateway_id != null || nat_gateway_id != null || transit_gateway_id != null ||
      vpc_peering_connection_id != null || vpc_endpoint_id != null || network_interface_id != null ||
      egress_only_gateway_id != null
    )
    require = (
      gateway_id || nat_gateway_id || transit_gateway_id || vpc_peering_connection_id || vpc_endpoint_id ||
      network_interface_id || egress_only_gateway_id || carrier_gateway_id || local_gateway_id || core_network_arn ||
      instance_id
    )
    versions = ">= 3.34.0, < 6.47.0"
    on       = "create"
    message  = "the target of the route is an empty string"
    remedy   = "Set the target to an ID, or omit the route with count."
    error    = "route target attribute not specified"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.46.0/internal/service/ec2/vpc_route.go"
  }

  row "local-target" {
    require     = gateway_id != "local"
    versions    = ">= 4.64.0"
    on          = "create"
    after_write = true
    message     = "a route with gateway_id \"local\" cannot be created, because the VPC owns it"
    remedy      = "Import the existing route with an import block, or remove the resource."
    error       = "cannot create local Route"
  }
}

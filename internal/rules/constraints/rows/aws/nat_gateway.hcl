resource "aws_nat_gateway" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/ec2/vpc_nat_gateway.go"

  row "private-allocation-id" {
    when     = connectivity_type == "private"
    require  = !allocation_id
    versions = ">= 5.10.0"
    on       = "plan"
    message  = "allocation_id conflicts with connectivity_type \"private\""
    remedy   = "Remove allocation_id, or set connectivity_type to \"public\"."
    error    = "allocation_id is not supported with connectivity_type"
  }

  row "private-secondary-allocation-ids" {
    when     = connectivity_type == "private"
    require  = !secondary_allocation_ids
    versions = ">= 5.10.0"
    on       = "plan"
    message  = "secondary_allocation_ids conflicts with connectivity_type \"private\""
    remedy   = "Remove secondary_allocation_ids, or set connectivity_type to \"public\"."
    error    = "secondary_allocation_ids is not supported with connectivity_type"
  }

  row "public-address-count" {
    when     = connectivity_type == null || connectivity_type == "public"
    require  = secondary_private_ip_address_count == null
    versions = ">= 5.10.0"
    on       = "plan"
    message  = "secondary_private_ip_address_count conflicts with connectivity_type \"public\", which is the default"
    remedy   = "Remove secondary_private_ip_address_count, and add addresses with secondary_allocation_ids."
    error    = "secondary_private_ip_address_count is not supported with connectivity_type"
  }

  row "regional-address-zone" {
    block    = availability_zone_address
    when     = resource.availability_mode == "regional"
    require  = availability_zone || availability_zone_id
    versions = ">= 6.24.0"
    on       = "plan"
    message  = "availability_zone_address requires availability_zone or availability_zone_id"
    remedy   = "Set availability_zone or availability_zone_id in the block."
    error    = "At least one of availability_zone or availability_zone_id must be specified"
  }
}

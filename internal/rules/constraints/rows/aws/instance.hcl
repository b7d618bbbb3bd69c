resource "aws_instance" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/ec2/ec2_instance.go"

  row "root-block-device-iops" {
    block   = root_block_device
    when    = iops > 0 && volume_type
    require = one_of_ignoring_case(volume_type, "io1", "io2", "gp3")
    on      = "create"
    message = "iops requires volume_type \"io1\", \"io2\" or \"gp3\", but volume_type is ${volume_type}"
    remedy  = "Remove iops, or set volume_type to \"gp3\"."
    error   = "iops attribute not supported for root_block_device"
  }

  row "root-block-device-throughput" {
    block    = root_block_device
    when     = throughput > 0 && volume_type
    require  = one_of_ignoring_case(volume_type, "gp3")
    versions = ">= 3.22.0"
    on       = "create"
    message  = "throughput requires volume_type \"gp3\", but volume_type is ${volume_type}"
    remedy   = "Remove throughput, or set volume_type to \"gp3\"."
    error    = "throughput attribute not supported for root_block_device"
  }

  row "ebs-block-device-iops" {
    block   = ebs_block_device
    when    = iops > 0 && volume_type
    require = one_of_ignoring_case(volume_type, "io1", "io2", "gp3")
    on      = "create"
    message = "iops requires volume_type \"io1\", \"io2\" or \"gp3\", but volume_type is ${volume_type}"
    remedy  = "Remove iops, or set volume_type to \"gp3\"."
    error   = "iops attribute not supported for ebs_block_device"
  }

  row "ebs-block-device-throughput" {
    block    = ebs_block_device
    when     = throughput > 0 && volume_type
    require  = one_of_ignoring_case(volume_type, "gp3")
    versions = ">= 3.22.0"
    on       = "create"
    message  = "throughput requires volume_type \"gp3\", but volume_type is ${volume_type}"
    remedy   = "Remove throughput, or set volume_type to \"gp3\"."
    error    = "throughput attribute not supported for ebs_block_device"
  }

  row "root-iops-change" {
    when    = changed(root_block_device.iops) && root_block_device.iops && root_block_device.volume_type
    require = one_of(root_block_device.volume_type, "io1", "io2", "gp3")
    on      = "update"
    message = "root_block_device.iops can change only with volume_type \"io1\", \"io2\" or \"gp3\""
    remedy  = "Remove iops, or set volume_type to \"gp3\"."
    error   = "iops attribute not supported for type"
  }

  row "root-throughput-change" {
    when     = changed(root_block_device.throughput) && root_block_device.throughput && root_block_device.volume_type
    require  = root_block_device.volume_type == "gp3"
    versions = ">= 3.22.0"
    on       = "update"
    message  = "root_block_device.throughput can change only with volume_type \"gp3\""
    remedy   = "Remove throughput, or set volume_type to \"gp3\"."
    error    = "throughput attribute not supported for type"
  }

  row "ephemeral-virtual-name" {
    block   = ephemeral_block_device
    when    = !no_device
    require = virtual_name
    on      = "create"
    message = "ephemeral_block_device requires virtual_name unless no_device is true"
    remedy  = "Set virtual_name, such as \"ephemeral0\", or set no_device to true."
    error   = "virtual_name cannot be empty when no_device is false"
  }

  row "ipv6-count-with-addresses" {
    when     = ipv6_addresses && !network_interface
    require  = !ipv6_address_count
    versions = "< 4.11.0"
    on       = "create"
    message  = "ipv6_address_count and ipv6_addresses are mutually exclusive"
    remedy   = "Remove ipv6_address_count."
    error    = "Only 1 of `ipv6_address_count` or `ipv6_addresses` can be specified"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v4.10.0/internal/service/ec2/instance.go"
  }
}

resource "aws_placement_group" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/ec2/ec2_placement_group.go"

  row "partition-count-strategy" {
    when     = partition_count > 0
    require  = strategy == "partition"
    versions = ">= 3.63.0"
    on       = "create"
    message  = "partition_count requires strategy \"partition\", but strategy is ${strategy}"
    remedy   = "Remove partition_count, or set strategy to \"partition\"."
    error    = "partition_count must not be set when strategy"
  }

  row "spread-level-strategy" {
    when     = spread_level
    require  = strategy == "spread"
    versions = ">= 4.22.0"
    on       = "create"
    message  = "spread_level requires strategy \"spread\", but strategy is ${strategy}"
    remedy   = "Remove spread_level, or set strategy to \"spread\"."
    error    = "spread_level must not be set when strategy"
  }
}

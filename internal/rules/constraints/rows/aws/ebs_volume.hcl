resource "aws_ebs_volume" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/ec2/ebs_volume.go"

  row "iops-missing" {
    when     = one_of(type, "io1", "io2")
    require  = iops
    versions = ">= 3.25.0"
    on       = "create"
    message  = "type ${type} requires iops"
    remedy   = "Set iops, or set type to \"gp3\"."
    error    = "'iops' must be set when 'type' is"
  }

  row "iops-type" {
    when     = iops
    require  = one_of(type, "io1", "io2", "gp3")
    versions = ">= 3.25.0"
    on       = "create"
    message  = "iops requires type \"io1\", \"io2\" or \"gp3\""
    remedy   = "Remove iops, or set type to \"gp3\"."
    error    = "'iops' must not be set when 'type' is"
  }

  row "multi-attach-type" {
    when     = multi_attach_enabled
    require  = one_of(type, "io1", "io2")
    versions = ">= 3.25.0"
    on       = "create"
    message  = "multi_attach_enabled requires type \"io1\" or \"io2\""
    remedy   = "Set type to \"io2\" and set iops, or remove multi_attach_enabled."
    error    = "'multi_attach_enabled' must not be set when 'type' is"
  }

  row "throughput-type" {
    when     = throughput > 0
    require  = type == "gp3"
    versions = ">= 3.25.0"
    on       = "create"
    message  = "throughput requires type \"gp3\""
    remedy   = "Set type to \"gp3\", or remove throughput."
    error    = "'throughput' must not be set when 'type' is"
  }

  row "initialization-rate-snapshot" {
    when     = volume_initialization_rate != null
    require  = snapshot_id != null
    versions = ">= 6.7.0"
    on       = "create"
    message  = "volume_initialization_rate requires snapshot_id"
    remedy   = "Set snapshot_id, or remove volume_initialization_rate."
    error    = "'volume_initialization_rate' must not be set unless 'snapshot_id' is set"
  }
}

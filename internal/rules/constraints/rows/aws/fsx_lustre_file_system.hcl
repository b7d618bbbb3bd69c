resource "aws_fsx_lustre_file_system" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/fsx/lustre_file_system.go"

  row "metadata-deployment-type" {
    when     = metadata_configuration.mode
    require  = deployment_type == "PERSISTENT_2"
    versions = ">= 5.53.0"
    on       = "plan"
    message  = "metadata_configuration requires deployment_type \"PERSISTENT_2\""
    remedy   = "Set deployment_type to \"PERSISTENT_2\", or remove metadata_configuration."
    error    = "metadata_configuration can only be set when deployment type is"
  }

  row "intelligent-tiering-throughput" {
    when     = storage_type == "INTELLIGENT_TIERING"
    require  = throughput_capacity
    versions = ">= 6.8.0"
    on       = "plan"
    message  = "storage_type \"INTELLIGENT_TIERING\" requires throughput_capacity"
    remedy   = "Set throughput_capacity to a multiple of 4000."
    error    = "ThroughputCapacity is a required parameter"
  }
}

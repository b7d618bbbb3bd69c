resource "google_spanner_instance" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/spanner/resource_spanner_instance.go"

  row "free-instance-capacity" {
    when = instance_type == "FREE_INSTANCE"
    require = (
      !num_nodes && !processing_units && !autoscaling_config.autoscaling_limits.max_nodes &&
      !autoscaling_config.autoscaling_limits.max_processing_units
    )
    versions = ">= 6.37.0"
    on       = "create"
    message  = "instance_type \"FREE_INSTANCE\" conflicts with num_nodes, processing_units and autoscaling_config"
    remedy   = "Remove the capacity argument, or set instance_type to \"PROVISIONED\"."
    error    = "cannot be specified when instance_type is FREE_INSTANCE"
  }
}

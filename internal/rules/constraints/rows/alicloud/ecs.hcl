resource "alicloud_ecs_key_pair_attachment" {
  also   = ["alicloud_key_pair_attachment"]
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_ecs_key_pair_attachment.go"

  row "name-missing" {
    require  = key_pair_name || key_name
    versions = ">= 1.274.0"
    on       = "create"
    message  = "an attachment requires key_pair_name"
    remedy   = "Set key_pair_name."
    error    = "\"key_pair_name\" or \"key_name\" must be set"
  }
}

resource "alicloud_ecs_launch_template" {
  also   = ["alicloud_launch_template"]
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_ecs_launch_template.go"

  row "name-missing" {
    require  = launch_template_name || name
    versions = ">= 1.120.0"
    on       = "create"
    message  = "a launch template requires launch_template_name"
    remedy   = "Set launch_template_name."
    error    = "\"name\" or \"launch_template_name\" must be set"
  }
}

resource "alicloud_ess_scaling_configuration" {
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_ess_scaling_configuration.go"

  row "security-group-missing" {
    when     = !network_interfaces
    require  = security_group_id || security_group_ids
    versions = ">= 1.151.0"
    on       = "create"
    message  = "a scaling configuration requires security_group_id or security_group_ids"
    remedy   = "Set security_group_ids."
    error    = "security_group_id or security_group_ids must be assigned"
  }

  row "instance-type-missing" {
    require  = instance_type || instance_types || instance_type_override || instance_pattern_info
    versions = ">= 1.151.0"
    on       = "create"
    message  = "a scaling configuration requires instance_type, instance_types, instance_type_override or instance_pattern_info"
    remedy   = "Set instance_types."
    error    = "must be assigned"
  }
}

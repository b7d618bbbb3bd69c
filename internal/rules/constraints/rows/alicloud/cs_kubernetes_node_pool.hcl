resource "alicloud_cs_kubernetes_node_pool" {
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_cs_kubernetes_node_pool.go"

  row "upgrade-image-id" {
    when     = changed(image_id) || changed(upgrade_policy.image_id)
    require  = upgrade_policy.image_id == image_id
    versions = ">= 1.269.0"
    on       = "update"
    message  = "upgrade_policy.image_id is ${upgrade_policy.image_id}, but must equal image_id, which is ${image_id}"
    remedy   = "Set image_id and upgrade_policy.image_id to the same value."
    error    = "image_id is not equal to upgrade_policy.image_id"
  }

  row "upgrade-runtime" {
    when     = changed(runtime_name) || changed(upgrade_policy.runtime)
    require  = upgrade_policy.runtime == runtime_name
    versions = ">= 1.269.0"
    on       = "update"
    message  = "upgrade_policy.runtime is ${upgrade_policy.runtime}, but must equal runtime_name, which is ${runtime_name}"
    remedy   = "Set runtime_name and upgrade_policy.runtime to the same value."
    error    = "runtime_name is not equal to upgrade_policy.runtime"
  }

  row "upgrade-runtime-version" {
    when     = changed(runtime_version) || changed(upgrade_policy.runtime_version)
    require  = upgrade_policy.runtime_version == runtime_version
    versions = ">= 1.269.0"
    on       = "update"
    message  = "upgrade_policy.runtime_version is ${upgrade_policy.runtime_version}, but must equal runtime_version, which is ${runtime_version}"
    remedy   = "Set runtime_version and upgrade_policy.runtime_version to the same value."
    error    = "runtime_version is not equal to upgrade_policy.runtime_version"
  }
}

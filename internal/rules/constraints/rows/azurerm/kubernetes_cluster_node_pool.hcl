resource "azurerm_kubernetes_cluster_node_pool" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/containers/resources/kubernetes_cluster_node_pool/r_update.go"

  row "rotation-vm-size" {
    when     = changed(vm_size)
    require  = temporary_name_for_rotation
    versions = ">= 4.16.0"
    on       = "update"
    message  = "a change of vm_size requires temporary_name_for_rotation"
    remedy   = "Set temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-zones" {
    when     = changed(zones)
    require  = temporary_name_for_rotation
    versions = ">= 4.16.0"
    on       = "update"
    message  = "a change of zones requires temporary_name_for_rotation"
    remedy   = "Set temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-max-pods" {
    when     = changed(max_pods) && max_pods >= 10
    require  = temporary_name_for_rotation
    versions = ">= 4.16.0"
    on       = "update"
    message  = "a change of max_pods requires temporary_name_for_rotation"
    remedy   = "Set temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-os-disk-size-gb" {
    when     = changed(os_disk_size_gb)
    require  = temporary_name_for_rotation
    versions = ">= 4.16.0"
    on       = "update"
    message  = "a change of os_disk_size_gb requires temporary_name_for_rotation"
    remedy   = "Set temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-os-disk-type" {
    when     = changed(os_disk_type)
    require  = temporary_name_for_rotation
    versions = ">= 4.16.0"
    on       = "update"
    message  = "a change of os_disk_type requires temporary_name_for_rotation"
    remedy   = "Set temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-vnet-subnet-id" {
    when     = changed(vnet_subnet_id)
    require  = temporary_name_for_rotation
    versions = ">= 4.16.0"
    on       = "update"
    message  = "a change of vnet_subnet_id requires temporary_name_for_rotation"
    remedy   = "Set temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-pod-subnet-id" {
    when     = changed(pod_subnet_id)
    require  = temporary_name_for_rotation
    versions = ">= 4.16.0"
    on       = "update"
    message  = "a change of pod_subnet_id requires temporary_name_for_rotation"
    remedy   = "Set temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-ultra-ssd" {
    when     = changed(ultra_ssd_enabled)
    require  = temporary_name_for_rotation
    versions = ">= 4.16.0"
    on       = "update"
    message  = "a change of ultra_ssd_enabled requires temporary_name_for_rotation"
    remedy   = "Set temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-kubelet-config" {
    when     = changed(kubelet_config)
    require  = temporary_name_for_rotation
    versions = ">= 4.16.0"
    on       = "update"
    message  = "a change of kubelet_config requires temporary_name_for_rotation"
    remedy   = "Set temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-linux-os-config" {
    when     = changed(linux_os_config)
    require  = temporary_name_for_rotation
    versions = ">= 4.16.0"
    on       = "update"
    message  = "a change of linux_os_config requires temporary_name_for_rotation"
    remedy   = "Set temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-snapshot-id" {
    when     = changed(snapshot_id)
    require  = temporary_name_for_rotation
    versions = ">= 4.16.0"
    on       = "update"
    message  = "a change of snapshot_id requires temporary_name_for_rotation"
    remedy   = "Set temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-fips" {
    when     = changed(fips_enabled)
    require  = temporary_name_for_rotation
    versions = ">= 4.16.0"
    on       = "update"
    message  = "a change of fips_enabled requires temporary_name_for_rotation"
    remedy   = "Set temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-host-encryption" {
    when     = changed(host_encryption_enabled)
    require  = temporary_name_for_rotation
    versions = ">= 4.16.0"
    on       = "update"
    message  = "a change of host_encryption_enabled requires temporary_name_for_rotation"
    remedy   = "Set temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-node-public-ip" {
    when     = changed(node_public_ip_enabled)
    require  = temporary_name_for_rotation
    versions = ">= 4.16.0"
    on       = "update"
    message  = "a change of node_public_ip_enabled requires temporary_name_for_rotation"
    remedy   = "Set temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-kubelet-disk-type" {
    when     = changed(kubelet_disk_type)
    require  = temporary_name_for_rotation
    versions = ">= 4.25.0"
    on       = "update"
    message  = "a change of kubelet_disk_type requires temporary_name_for_rotation"
    remedy   = "Set temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "upgrade-settings-strategy" {
    block    = upgrade_settings
    when     = drain_timeout_in_minutes || node_soak_duration_in_minutes || undrainable_node_behavior
    require  = max_surge || max_unavailable || resource.priority == "Spot"
    versions = ">= 4.65.0"
    on       = "plan"
    message  = "upgrade_settings requires max_surge or max_unavailable unless priority is \"Spot\""
    remedy   = "Set upgrade_settings.max_surge, for example to \"10%\"."
    error    = "either `max_surge` or `max_unavailable` must be specified"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/containers/resources/kubernetes_cluster_node_pool/resource.go"
  }

  row "spot-max-unavailable" {
    when     = priority == "Spot"
    require  = !upgrade_settings.max_unavailable
    versions = ">= 4.65.0"
    on       = "plan"
    message  = "priority \"Spot\" conflicts with upgrade_settings.max_unavailable"
    remedy   = "Remove upgrade_settings.max_unavailable."
    error    = "`max_unavailable` cannot be set when `priority` is set to `Spot`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/containers/resources/kubernetes_cluster_node_pool/resource.go"
  }

  row "autoscaling-max-count" {
    when     = changed(auto_scaling_enabled) && auto_scaling_enabled && !prior.max_count
    require  = max_count
    versions = ">= 4.0.0"
    on       = "update"
    message  = "auto_scaling_enabled requires a max_count of at least 1"
    remedy   = "Set max_count."
    error    = "`max_count` must be configured when"
  }

  row "autoscaling-max-count-v3" {
    when     = changed(enable_auto_scaling) && enable_auto_scaling && !prior.max_count
    require  = max_count
    versions = ">= 3.0.0, < 4.0.0"
    on       = "update"
    message  = "enable_auto_scaling requires a max_count of at least 1"
    remedy   = "Set max_count."
    error    = "`max_count` must be configured when"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/internal/services/containers/kubernetes_cluster_node_pool_resource.go"
  }
}

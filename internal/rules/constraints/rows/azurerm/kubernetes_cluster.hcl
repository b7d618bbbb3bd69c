resource "azurerm_kubernetes_cluster" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/containers/resources/kubernetes_cluster/r_update.go"

  row "rotation-vm-size" {
    when     = changed(default_node_pool.vm_size)
    require  = default_node_pool.temporary_name_for_rotation
    versions = ">= 3.47.0"
    on       = "update"
    message  = "a change of default_node_pool.vm_size requires temporary_name_for_rotation"
    remedy   = "Set default_node_pool.temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-zones" {
    when     = changed(default_node_pool.zones)
    require  = default_node_pool.temporary_name_for_rotation
    versions = ">= 3.59.0"
    on       = "update"
    message  = "a change of default_node_pool.zones requires temporary_name_for_rotation"
    remedy   = "Set default_node_pool.temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-max-pods" {
    when     = changed(default_node_pool.max_pods) && default_node_pool.max_pods >= 10
    require  = default_node_pool.temporary_name_for_rotation
    versions = ">= 3.59.0"
    on       = "update"
    message  = "a change of default_node_pool.max_pods requires temporary_name_for_rotation"
    remedy   = "Set default_node_pool.temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-os-disk-size-gb" {
    when     = changed(default_node_pool.os_disk_size_gb)
    require  = default_node_pool.temporary_name_for_rotation
    versions = ">= 3.59.0"
    on       = "update"
    message  = "a change of default_node_pool.os_disk_size_gb requires temporary_name_for_rotation"
    remedy   = "Set default_node_pool.temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-os-disk-type" {
    when     = changed(default_node_pool.os_disk_type)
    require  = default_node_pool.temporary_name_for_rotation
    versions = ">= 3.59.0"
    on       = "update"
    message  = "a change of default_node_pool.os_disk_type requires temporary_name_for_rotation"
    remedy   = "Set default_node_pool.temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-vnet-subnet-id" {
    when     = changed(default_node_pool.vnet_subnet_id)
    require  = default_node_pool.temporary_name_for_rotation
    versions = ">= 3.59.0"
    on       = "update"
    message  = "a change of default_node_pool.vnet_subnet_id requires temporary_name_for_rotation"
    remedy   = "Set default_node_pool.temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-pod-subnet-id" {
    when     = changed(default_node_pool.pod_subnet_id)
    require  = default_node_pool.temporary_name_for_rotation
    versions = ">= 3.59.0"
    on       = "update"
    message  = "a change of default_node_pool.pod_subnet_id requires temporary_name_for_rotation"
    remedy   = "Set default_node_pool.temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-only-critical-addons" {
    when     = changed(default_node_pool.only_critical_addons_enabled)
    require  = default_node_pool.temporary_name_for_rotation
    versions = ">= 3.59.0"
    on       = "update"
    message  = "a change of default_node_pool.only_critical_addons_enabled requires temporary_name_for_rotation"
    remedy   = "Set default_node_pool.temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-ultra-ssd" {
    when     = changed(default_node_pool.ultra_ssd_enabled)
    require  = default_node_pool.temporary_name_for_rotation
    versions = ">= 3.59.0"
    on       = "update"
    message  = "a change of default_node_pool.ultra_ssd_enabled requires temporary_name_for_rotation"
    remedy   = "Set default_node_pool.temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-kubelet-config" {
    when     = changed(default_node_pool.kubelet_config)
    require  = default_node_pool.temporary_name_for_rotation
    versions = ">= 3.59.0"
    on       = "update"
    message  = "a change of default_node_pool.kubelet_config requires temporary_name_for_rotation"
    remedy   = "Set default_node_pool.temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-linux-os-config" {
    when     = changed(default_node_pool.linux_os_config)
    require  = default_node_pool.temporary_name_for_rotation
    versions = ">= 3.59.0"
    on       = "update"
    message  = "a change of default_node_pool.linux_os_config requires temporary_name_for_rotation"
    remedy   = "Set default_node_pool.temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-snapshot-id" {
    when     = changed(default_node_pool.snapshot_id)
    require  = default_node_pool.temporary_name_for_rotation
    versions = ">= 3.69.0"
    on       = "update"
    message  = "a change of default_node_pool.snapshot_id requires temporary_name_for_rotation"
    remedy   = "Set default_node_pool.temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-fips" {
    when     = changed(default_node_pool.fips_enabled)
    require  = default_node_pool.temporary_name_for_rotation
    versions = ">= 3.80.0"
    on       = "update"
    message  = "a change of default_node_pool.fips_enabled requires temporary_name_for_rotation"
    remedy   = "Set default_node_pool.temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-host-encryption" {
    when     = changed(default_node_pool.host_encryption_enabled)
    require  = default_node_pool.temporary_name_for_rotation
    versions = ">= 4.0.0"
    on       = "update"
    message  = "a change of default_node_pool.host_encryption_enabled requires temporary_name_for_rotation"
    remedy   = "Set default_node_pool.temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-node-public-ip" {
    when     = changed(default_node_pool.node_public_ip_enabled)
    require  = default_node_pool.temporary_name_for_rotation
    versions = ">= 4.0.0"
    on       = "update"
    message  = "a change of default_node_pool.node_public_ip_enabled requires temporary_name_for_rotation"
    remedy   = "Set default_node_pool.temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-kubelet-disk-type" {
    when     = changed(default_node_pool.kubelet_disk_type)
    require  = default_node_pool.temporary_name_for_rotation
    versions = ">= 4.25.0"
    on       = "update"
    message  = "a change of default_node_pool.kubelet_disk_type requires temporary_name_for_rotation"
    remedy   = "Set default_node_pool.temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
  }

  row "rotation-enable-host-encryption" {
    when     = changed(default_node_pool.enable_host_encryption)
    require  = default_node_pool.temporary_name_for_rotation
    versions = ">= 3.59.0, < 4.0.0"
    on       = "update"
    message  = "a change of default_node_pool.enable_host_encryption requires temporary_name_for_rotation"
    remedy   = "Set default_node_pool.temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/internal/services/containers/kubernetes_cluster_resource.go"
  }

  row "rotation-enable-node-public-ip" {
    when     = changed(default_node_pool.enable_node_public_ip)
    require  = default_node_pool.temporary_name_for_rotation
    versions = ">= 3.59.0, < 4.0.0"
    on       = "update"
    message  = "a change of default_node_pool.enable_node_public_ip requires temporary_name_for_rotation"
    remedy   = "Set default_node_pool.temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/internal/services/containers/kubernetes_cluster_resource.go"
  }

  row "rotation-os-sku" {
    when     = changed(default_node_pool.os_sku)
    require  = default_node_pool.temporary_name_for_rotation
    versions = ">= 3.59.0, < 3.111.0"
    on       = "update"
    message  = "a change of default_node_pool.os_sku requires temporary_name_for_rotation"
    remedy   = "Set default_node_pool.temporary_name_for_rotation to an unused pool name, such as \"temp\"."
    error    = "`temporary_name_for_rotation` must be specified when updating"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.110.0/internal/services/containers/kubernetes_cluster_resource.go"
  }

  row "node-count-with-autoscaling" {
    when     = changed(default_node_pool.node_count) && default_node_pool.node_count
    require  = !default_node_pool.auto_scaling_enabled
    versions = ">= 4.0.0"
    on       = "update"
    message  = "default_node_pool.node_count cannot change while auto_scaling_enabled is true"
    remedy   = "Remove default_node_pool.node_count, or add default_node_pool[0].node_count to ignore_changes."
    error    = "cannot change `node_count` when"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/containers/helpers/kubernetes_nodepool.go"
  }

  row "node-count-with-autoscaling-v3" {
    when     = changed(default_node_pool.node_count) && default_node_pool.node_count
    require  = !default_node_pool.enable_auto_scaling
    versions = ">= 3.0.0, < 4.0.0"
    on       = "update"
    message  = "default_node_pool.node_count cannot change while enable_auto_scaling is true"
    remedy   = "Remove default_node_pool.node_count, or add default_node_pool[0].node_count to ignore_changes."
    error    = "cannot change `node_count` when"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/internal/services/containers/kubernetes_nodepool.go"
  }

  row "upgrade-override-removed" {
    when     = changed(upgrade_override) && prior.upgrade_override
    require  = upgrade_override
    versions = ">= 4.21.0"
    on       = "update"
    message  = "the upgrade_override block cannot be removed from an existing cluster"
    remedy   = "Keep the upgrade_override block, with force_upgrade_enabled = false."
    error    = "`upgrade_override` cannot be unset"
  }

  row "advanced-networking-data-plane" {
    block    = network_profile
    when     = advanced_networking
    require  = network_data_plane == "cilium"
    versions = ">= 4.45.0, < 4.67.0"
    on       = "plan"
    message  = "advanced_networking requires network_data_plane \"cilium\", but it is ${network_data_plane}"
    remedy   = "Set network_data_plane to \"cilium\", or remove advanced_networking."
    error    = "advanced_networking` is set, `network_profile.0.network_data_plane` must be set"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.66.0/internal/services/containers/kubernetes_cluster_resource.go"
  }

  row "advanced-networking-plugin" {
    block    = network_profile
    when     = advanced_networking
    require  = network_plugin == "azure"
    versions = ">= 4.45.0, < 4.67.0"
    on       = "plan"
    message  = "advanced_networking requires network_plugin \"azure\", but it is ${network_plugin}"
    remedy   = "Set network_plugin to \"azure\", or remove advanced_networking."
    error    = "advanced_networking` is set, `network_profile.0.network_plugin` must be set"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.66.0/internal/services/containers/kubernetes_cluster_resource.go"
  }

  row "pod-security-policy" {
    require  = !enable_pod_security_policy
    versions = ">= 3.0.0, < 4.0.0"
    on       = "create"
    message  = "enable_pod_security_policy is true, but AKS no longer supports pod security policies"
    remedy   = "Remove enable_pod_security_policy."
    error    = "set `enable_pod_security_policy` to `false`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/internal/services/containers/kubernetes_cluster_resource.go"
  }

  row "pod-security-policy-update" {
    when     = changed(enable_pod_security_policy)
    require  = !enable_pod_security_policy
    versions = ">= 3.0.0, < 4.0.0"
    on       = "update"
    message  = "enable_pod_security_policy is true, but AKS no longer supports pod security policies"
    remedy   = "Remove enable_pod_security_policy."
    error    = "set `enable_pod_security_policy` to `false`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/internal/services/containers/kubernetes_cluster_resource.go"
  }

  row "default-pool-taints" {
    require  = !default_node_pool.node_taints
    versions = ">= 3.0.0, < 4.0.0"
    on       = "create"
    message  = "the default node pool cannot have node_taints"
    remedy   = "Remove default_node_pool.node_taints, and set only_critical_addons_enabled or taint another pool."
    error    = "removed support for tainting all nodes in the default node pool"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/internal/services/containers/kubernetes_nodepool.go"
  }

  row "managed-entra-applications" {
    block    = azure_active_directory_role_based_access_control
    when     = managed
    require  = !client_app_id && !server_app_id && !server_app_secret
    versions = ">= 3.0.0, < 4.0.0"
    on       = "create"
    message  = "managed = true conflicts with client_app_id, server_app_id and server_app_secret"
    remedy   = "Remove client_app_id, server_app_id and server_app_secret."
    error    = "specify client_app_id or server_app_id or server_app_secret"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/internal/services/containers/kubernetes_cluster_resource.go"
  }

  row "legacy-entra-admin-groups" {
    block    = azure_active_directory_role_based_access_control
    when     = admin_group_object_ids
    require  = managed
    versions = ">= 3.0.0, < 4.0.0"
    on       = "create"
    message  = "admin_group_object_ids requires managed = true"
    remedy   = "Set managed = true in azure_active_directory_role_based_access_control."
    error    = "specify admin_group_object_ids when using managed aad rbac"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/internal/services/containers/kubernetes_cluster_resource.go"
  }

  row "legacy-entra-applications" {
    block    = azure_active_directory_role_based_access_control
    when     = !managed && !admin_group_object_ids
    require  = client_app_id && server_app_id && server_app_secret
    versions = ">= 3.0.0, < 4.0.0"
    on       = "create"
    message  = "without managed = true, client_app_id, server_app_id and server_app_secret are required"
    remedy   = "Set managed = true in azure_active_directory_role_based_access_control."
    error    = "must specify client_app_id and server_app_id and server_app_secret"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/internal/services/containers/kubernetes_cluster_resource.go"
  }

  row "legacy-entra-azure-rbac" {
    block    = azure_active_directory_role_based_access_control
    when     = azure_rbac_enabled && client_app_id && server_app_id && server_app_secret
    require  = managed
    versions = ">= 3.0.0, < 4.0.0"
    on       = "create"
    message  = "azure_rbac_enabled requires managed = true"
    remedy   = "Set managed = true, and remove client_app_id, server_app_id and server_app_secret."
    error    = "must enable Managed AAD before Azure RBAC can be enabled"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/internal/services/containers/kubernetes_cluster_resource.go"
  }
}

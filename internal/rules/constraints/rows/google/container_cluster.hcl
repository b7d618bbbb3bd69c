resource "google_container_cluster" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/container/resource_container_cluster.go"

  row "auto-config-tags" {
    when     = node_pool_auto_config.network_tags.tags
    require  = enable_autopilot || cluster_autoscaling.enabled
    versions = ">= 4.84.0"
    on       = "create"
    message  = "node_pool_auto_config.network_tags requires Autopilot or node auto-provisioning"
    remedy   = "Set cluster_autoscaling.enabled or enable_autopilot to true, or move the tags to node_config.tags."
    error    = "node_pool_auto_config network tags can only be set if enable_autopilot or cluster_autoscaling is enabled"
  }

  row "auto-provisioning-max-surge" {
    block    = cluster_autoscaling.auto_provisioning_defaults.upgrade_settings
    when     = strategy && strategy != "SURGE"
    require  = !max_surge
    versions = ">= 4.47.0"
    on       = "plan"
    message  = "max_surge requires strategy \"SURGE\", but strategy is ${strategy}"
    remedy   = "Remove max_surge, or set strategy to \"SURGE\"."
    error    = "max_surge/max_unavailable can only be used when strategy is set to SURGE"
  }

  row "auto-provisioning-max-unavailable" {
    block    = cluster_autoscaling.auto_provisioning_defaults.upgrade_settings
    when     = strategy && strategy != "SURGE"
    require  = !max_unavailable
    versions = ">= 4.47.0"
    on       = "plan"
    message  = "max_unavailable requires strategy \"SURGE\", but strategy is ${strategy}"
    remedy   = "Remove max_unavailable, or set strategy to \"SURGE\"."
    error    = "max_surge/max_unavailable can only be used when strategy is set to SURGE"
  }

  row "skip-refresh-with-inline-pools" {
    when     = node_pool
    require  = !skip_node_pool_refresh
    versions = ">= 7.38.0"
    on       = "plan"
    message  = "skip_node_pool_refresh conflicts with node_pool blocks"
    remedy   = "Remove skip_node_pool_refresh, or declare the pools as google_container_node_pool resources."
    error    = "skip_node_pool_refresh cannot be true when inline node_pool blocks are defined"
  }

  row "vpc-native-allocation-policy" {
    when     = networking_mode == "VPC_NATIVE" && !enable_autopilot
    require  = ip_allocation_policy
    versions = ">= 3.63.0, < 5.0.0"
    on       = "create"
    message  = "networking_mode \"VPC_NATIVE\" requires an ip_allocation_policy block in this provider version"
    remedy   = "Add an ip_allocation_policy block. If it is empty, GKE chooses the ranges."
    error    = "`ip_allocation_policy` block is required for VPC_NATIVE clusters"
    source   = "https://github.com/hashicorp/terraform-provider-google/blob/v4.85.0/google/services/container/resource_container_cluster.go"
  }

  row "control-plane-range-public-nodes" {
    block    = private_cluster_config
    when     = master_ipv4_cidr_block
    require  = enable_private_nodes
    versions = ">= 3.52.0, < 6.11.0"
    on       = "create"
    message  = "master_ipv4_cidr_block requires enable_private_nodes in this provider version"
    remedy   = "Set enable_private_nodes to true, or remove master_ipv4_cidr_block."
    error    = "master_ipv4_cidr_block can only be set if enable_private_nodes is true"
    source   = "https://github.com/hashicorp/terraform-provider-google/blob/v6.10.0/google/services/container/resource_container_cluster.go"
  }

  row "private-nodes-control-plane-range" {
    block    = private_cluster_config
    when     = enable_private_nodes && !resource.enable_autopilot
    require  = master_ipv4_cidr_block || private_endpoint_subnetwork
    versions = ">= 3.52.0, < 6.11.0"
    on       = "create"
    message  = "enable_private_nodes requires master_ipv4_cidr_block in this provider version"
    remedy   = "Set master_ipv4_cidr_block to an unused /28 range, such as \"172.16.0.0/28\"."
    error    = "master_ipv4_cidr_block must be set if enable_private_nodes is true"
    source   = "https://github.com/hashicorp/terraform-provider-google/blob/v6.10.0/google/services/container/resource_container_cluster.go"
  }

  row "pool-minimum-provision-nodes" {
    block    = node_pool
    when     = best_effort_provisioning.min_provision_nodes > 0
    require  = best_effort_provisioning.enabled
    versions = ">= 8.7.0"
    on       = "plan"
    message  = "min_provision_nodes requires best_effort_provisioning.enabled"
    remedy   = "Set best_effort_provisioning.enabled to true, or remove min_provision_nodes."
    error    = "min_provision_nodes can only be set when"
    source   = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/container/resource_container_node_pool.go"
  }
}

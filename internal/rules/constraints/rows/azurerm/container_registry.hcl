resource "azurerm_container_registry" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/containers/resources/container_registry/resource.go"

  row "zone-redundancy-sku" {
    when     = zone_redundancy_enabled
    require  = one_of_ignoring_case(sku, "Premium")
    versions = ">= 3.0.0"
    on       = "plan"
    message  = "zone_redundancy_enabled requires sku \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Premium\", or remove zone_redundancy_enabled."
    error    = "zone redundancy can only be applied when using the Premium Sku"
  }

  row "georeplications-sku" {
    when     = georeplications
    require  = one_of_ignoring_case(sku, "Premium")
    versions = ">= 3.0.0"
    on       = "plan"
    message  = "georeplications requires sku \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Premium\", or remove georeplications."
    error    = "geo-replication can only be applied when using the Premium Sku"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/containers/resources/container_registry/r_update.go"
  }

  row "quarantine-policy-sku" {
    when     = quarantine_policy_enabled
    require  = one_of_ignoring_case(sku, "Premium")
    versions = ">= 3.0.0"
    on       = "plan"
    message  = "quarantine_policy_enabled requires sku \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Premium\", or remove quarantine_policy_enabled."
    error    = "quarantine policy can only be applied when using the Premium Sku"
  }

  row "retention-policy-in-days-sku" {
    when     = retention_policy_in_days > 0
    require  = one_of_ignoring_case(sku, "Premium")
    versions = ">= 4.0.0"
    on       = "plan"
    message  = "retention_policy_in_days requires sku \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Premium\", or remove retention_policy_in_days."
    error    = "retention policy can only be applied when using the Premium Sku"
  }

  row "retention-policy-sku" {
    when     = retention_policy.enabled
    require  = one_of_ignoring_case(sku, "Premium")
    versions = ">= 3.0.0, < 4.0.0"
    on       = "plan"
    message  = "retention_policy requires sku \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Premium\", or remove retention_policy."
    error    = "retention policy can only be applied when using the Premium Sku"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/internal/services/containers/container_registry_resource.go"
  }

  row "trust-policy-sku" {
    when     = trust_policy_enabled
    require  = one_of_ignoring_case(sku, "Premium")
    versions = ">= 4.0.0, < 5.0.0"
    on       = "plan"
    message  = "trust_policy_enabled requires sku \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Premium\", or remove trust_policy_enabled."
    error    = "trust policy can only be applied when using the Premium Sku"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.81.0/internal/services/containers/container_registry_resource.go"
  }

  row "trust-policy-sku-v3" {
    when     = trust_policy.enabled
    require  = one_of_ignoring_case(sku, "Premium")
    versions = ">= 3.0.0, < 4.0.0"
    on       = "plan"
    message  = "trust_policy requires sku \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Premium\", or remove trust_policy."
    error    = "trust policy can only be applied when using the Premium Sku"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/internal/services/containers/container_registry_resource.go"
  }

  row "export-policy-sku" {
    when     = export_policy_enabled == false
    require  = one_of_ignoring_case(sku, "Premium")
    versions = ">= 3.0.0"
    on       = "plan"
    message  = "export_policy_enabled = false requires sku \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Premium\", or remove export_policy_enabled."
    error    = "export policy can only be disabled when using the Premium Sku"
  }

  row "encryption-sku" {
    when     = encryption
    require  = one_of_ignoring_case(sku, "Premium")
    versions = ">= 4.0.0"
    on       = "plan"
    message  = "encryption requires sku \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Premium\", or remove encryption."
    error    = "encryption can only be applied when using the Premium Sku"
  }

  row "encryption-sku-v3" {
    when     = encryption.enabled
    require  = one_of_ignoring_case(sku, "Premium")
    versions = ">= 3.0.0, < 4.0.0"
    on       = "plan"
    message  = "encryption requires sku \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Premium\", or remove encryption."
    error    = "encryption can only be applied when using the Premium Sku"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/internal/services/containers/container_registry_resource.go"
  }

  row "data-endpoint-sku" {
    when     = data_endpoint_enabled
    require  = one_of_ignoring_case(sku, "Premium")
    versions = ">= 3.0.0"
    on       = "plan"
    message  = "data_endpoint_enabled requires sku \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Premium\", or remove data_endpoint_enabled."
    error    = "`data_endpoint_enabled` can only be applied when using the Premium Sku"
  }

  row "public-network-access-sku" {
    when     = public_network_access_enabled == false
    require  = one_of_ignoring_case(sku, "Premium")
    versions = ">= 3.106.0"
    on       = "create"
    message  = "public_network_access_enabled = false requires sku \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Premium\", or remove public_network_access_enabled."
    error    = "can only be disabled for a Premium Sku"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/containers/resources/container_registry/r_create.go"
  }

  row "public-network-access-sku-update" {
    when     = changed(public_network_access_enabled) && public_network_access_enabled == false
    require  = one_of_ignoring_case(sku, "Premium")
    versions = ">= 3.106.0"
    on       = "update"
    message  = "public_network_access_enabled = false requires sku \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Premium\", or remove public_network_access_enabled."
    error    = "can only be disabled for a Premium Sku"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/containers/resources/container_registry/r_update.go"
  }

  row "network-rule-set-sku" {
    when     = network_rule_set
    require  = one_of_ignoring_case(sku, "Premium")
    versions = ">= 3.0.0"
    on       = "create"
    message  = "network_rule_set requires sku \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Premium\", or remove network_rule_set."
    error    = "can only be specified for a Premium Sku"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/containers/resources/container_registry/r_create.go"
  }

  row "network-rule-set-sku-update" {
    when     = changed(network_rule_set) && network_rule_set
    require  = !one_of_ignoring_case(sku, "Basic")
    versions = ">= 3.0.0"
    on       = "update"
    message  = "network_rule_set requires sku \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Premium\", or set network_rule_set = []."
    error    = "can only be specified for a Premium Sku"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/containers/resources/container_registry/r_update.go"
  }

  row "anonymous-pull-sku" {
    when     = anonymous_pull_enabled
    require  = one_of_ignoring_case(sku, "Standard", "Premium")
    versions = ">= 3.0.0"
    on       = "plan"
    message  = "anonymous_pull_enabled requires sku \"Standard\" or \"Premium\", but it is ${sku}"
    remedy   = "Set sku to \"Standard\" or \"Premium\", or remove anonymous_pull_enabled."
    error    = "can only be applied when using the Standard/Premium Sku"
  }

  row "export-policy-public-access" {
    when     = export_policy_enabled == false && one_of_ignoring_case(sku, "Premium")
    require  = public_network_access_enabled == false
    versions = ">= 3.0.0"
    on       = "plan"
    message  = "export_policy_enabled = false requires public_network_access_enabled = false"
    remedy   = "Set public_network_access_enabled = false, or remove export_policy_enabled."
    error    = "`public_network_access_enabled` must also be `false`"
  }

  row "georeplication-location" {
    block    = georeplications
    require  = location != resource.location
    versions = ">= 3.0.0"
    on       = "plan"
    message  = "georeplications has the location ${location}, which is the location of the registry"
    remedy   = "Remove this georeplications block, or change its location."
    error    = "list cannot contain the location where the Container Registry exists"
  }
}

resource "azurerm_container_registry_task" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/containers/resources/container_registry_task/r_schema.go"

  row "platform" {
    when     = !is_system_task
    require  = platform
    versions = ">= 3.0.0"
    on       = "plan"
    message  = "a task requires a platform block unless is_system_task is true"
    remedy   = "Add a platform block."
    error    = "non-system task have to specify `platform`"
  }

  row "step" {
    when     = !is_system_task
    require  = docker_step || file_step || encoded_step
    versions = ">= 3.0.0"
    on       = "plan"
    message  = "a task requires docker_step, file_step or encoded_step unless is_system_task is true"
    remedy   = "Add a docker_step, file_step or encoded_step block."
    error    = "non-system task have to specify one of"
  }

  row "system-task-blocks" {
    when = is_system_task
    require = (
      !(
        platform || docker_step || file_step || encoded_step || base_image_trigger || source_trigger || timer_trigger
      )
    )
    versions = ">= 5.16.0"
    on       = "plan"
    message  = "is_system_task conflicts with platform and with all step and trigger blocks"
    remedy   = "Remove is_system_task, or the platform, step and trigger blocks."
    error    = "system task cannot specify"
  }

  row "system-task-blocks-before-5-16" {
    when = is_system_task
    require = (
      !(
        platform || docker_step || file_step || encoded_step || base_image_trigger || source_trigger || timer_trigger
      )
    )
    versions = ">= 3.0.0, < 5.16.0"
    on       = "plan"
    message  = "is_system_task conflicts with platform and with all step and trigger blocks"
    remedy   = "Remove is_system_task, or the platform, step and trigger blocks."
    error    = "system task can't specify"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.15.0/internal/services/containers/resources/container_registry_task/r_schema.go"
  }
}

resource "azurerm_linux_virtual_machine_scale_set" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/compute/resources/linux_virtual_machine_scale_set/r_create.go"

  row "eviction-policy-priority" {
    when     = eviction_policy
    require  = priority == "Spot"
    versions = ">= 3.0.0"
    on       = "create"
    message  = "eviction_policy requires priority \"Spot\", but it is ${priority}"
    remedy   = "Set priority to \"Spot\", or remove eviction_policy."
    error    = "`eviction_policy` can only be specified when"
  }

  row "eviction-policy-required" {
    when     = priority == "Spot"
    require  = eviction_policy
    versions = ">= 3.0.0"
    on       = "create"
    message  = "priority ${priority} requires eviction_policy"
    remedy   = "Set eviction_policy, or change priority."
    error    = "`eviction_policy` must be specified when"
  }

  row "max-bid-price-priority" {
    when     = max_bid_price > 0
    require  = priority == "Spot"
    versions = ">= 3.0.0"
    on       = "create"
    message  = "max_bid_price requires priority \"Spot\", but it is ${priority}"
    remedy   = "Set priority to \"Spot\", or remove max_bid_price."
    error    = "`max_bid_price` can only be configured when"
  }

  row "diff-disk-settings-caching" {
    block    = os_disk
    when     = diff_disk_settings
    require  = caching == "ReadOnly"
    versions = ">= 3.14.0"
    on       = "create"
    message  = "diff_disk_settings requires caching \"ReadOnly\", but it is ${caching}"
    remedy   = "Set caching to \"ReadOnly\", or remove diff_disk_settings."
    error    = "`diff_disk_settings` can only be set when"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/compute/helpers/virtual_machine_scale_set.go"
  }

  row "secure-disk-encryption-set" {
    block    = os_disk
    when     = secure_vm_disk_encryption_set_id
    require  = security_encryption_type == "DiskWithVMGuestState"
    versions = ">= 3.8.0"
    on       = "create"
    message  = "secure_vm_disk_encryption_set_id requires security_encryption_type \"DiskWithVMGuestState\""
    remedy   = "Set security_encryption_type to \"DiskWithVMGuestState\", or remove secure_vm_disk_encryption_set_id."
    error    = "`secure_vm_disk_encryption_set_id` can only be specified when"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/compute/helpers/virtual_machine_scale_set.go"
  }

  row "guest-state-secure-boot" {
    when     = os_disk.security_encryption_type == "DiskWithVMGuestState"
    require  = secure_boot_enabled
    versions = ">= 3.8.0"
    on       = "create"
    message  = "security_encryption_type \"DiskWithVMGuestState\" requires secure_boot_enabled = true"
    remedy   = "Set secure_boot_enabled = true."
    error    = "`secure_boot_enabled` must be set to `true` when"
  }

  row "guest-state-host-encryption" {
    when     = os_disk.security_encryption_type == "DiskWithVMGuestState"
    require  = !encryption_at_host_enabled
    versions = ">= 3.8.0, < 5.0.0"
    on       = "create"
    message  = "security_encryption_type \"DiskWithVMGuestState\" conflicts with encryption_at_host_enabled"
    remedy   = "Remove encryption_at_host_enabled."
    error    = "`encryption_at_host_enabled` cannot be set to `true` when"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.81.0/internal/services/compute/linux_virtual_machine_scale_set_resource.go"
  }

  row "security-encryption-vtpm" {
    when     = os_disk.security_encryption_type
    require  = vtpm_enabled
    versions = ">= 3.8.0"
    on       = "create"
    message  = "os_disk.security_encryption_type requires vtpm_enabled = true"
    remedy   = "Set vtpm_enabled = true."
    error    = "`vtpm_enabled` must be set to `true` when"
  }

  row "automatic-os-upgrade-policy-upgrade-mode" {
    when     = automatic_os_upgrade_policy
    require  = one_of(upgrade_mode, "Automatic", "Rolling")
    versions = ">= 3.0.0"
    on       = "create"
    message  = "automatic_os_upgrade_policy requires upgrade_mode \"Automatic\" or \"Rolling\", not ${upgrade_mode}"
    remedy   = "Set upgrade_mode to \"Automatic\" or \"Rolling\", or remove automatic_os_upgrade_policy."
    error    = "`automatic_os_upgrade_policy` block cannot be specified"
  }

  row "rolling-upgrade-policy-upgrade-mode" {
    when     = rolling_upgrade_policy
    require  = one_of(upgrade_mode, "Automatic", "Rolling")
    versions = ">= 3.0.0"
    on       = "create"
    message  = "rolling_upgrade_policy requires upgrade_mode \"Automatic\" or \"Rolling\", but it is ${upgrade_mode}"
    remedy   = "Set upgrade_mode to \"Automatic\" or \"Rolling\", or remove rolling_upgrade_policy."
    error    = "`rolling_upgrade_policy` block cannot be specified"
  }

  row "rolling-upgrade-policy-required" {
    when     = upgrade_mode == "Rolling"
    require  = rolling_upgrade_policy
    versions = ">= 3.0.0"
    on       = "create"
    message  = "upgrade_mode ${upgrade_mode} requires rolling_upgrade_policy"
    remedy   = "Set rolling_upgrade_policy, or change upgrade_mode."
    error    = "`rolling_upgrade_policy` block must be specified"
  }

  row "rolling-upgrade-health" {
    when     = upgrade_mode == "Rolling"
    require  = health_probe_id || some(extension, matches(type, "^ApplicationHealth"))
    versions = ">= 3.0.0"
    on       = "create"
    message  = "upgrade_mode \"Rolling\" requires health_probe_id or a health extension"
    remedy   = "Set health_probe_id, or add an extension block with type \"ApplicationHealthLinux\"."
    error    = "`health_probe_id` must be set or a health extension"
  }

  row "instance-repair-health" {
    when     = automatic_instance_repair.enabled
    require  = health_probe_id || some(extension, matches(type, "^ApplicationHealth"))
    versions = ">= 3.115.0"
    on       = "create"
    message  = "automatic_instance_repair requires health_probe_id or a health extension"
    remedy   = "Set health_probe_id, or add an extension block with type \"ApplicationHealthLinux\"."
    error    = "`automatic_instance_repair` can only be set if"
  }

  row "zone-balance" {
    when     = zone_balance
    require  = zones
    versions = ">= 3.0.0"
    on       = "create"
    message  = "zone_balance requires zones"
    remedy   = "Set zones, or remove zone_balance."
    error    = "`zone_balance` can only be set to `true` when"
  }

  row "cross-zone-upgrades" {
    when     = rolling_upgrade_policy.cross_zone_upgrades_enabled
    require  = zones
    versions = ">= 3.21.0"
    on       = "create"
    message  = "rolling_upgrade_policy.cross_zone_upgrades_enabled requires zones"
    remedy   = "Set zones, or remove rolling_upgrade_policy.cross_zone_upgrades_enabled."
    error    = "cross_zone_upgrades_enabled` can only be set to `true` when"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/compute/helpers/virtual_machine_scale_set.go"
  }

  row "zone-rebalancing" {
    when     = automatic_zone_rebalancing_enabled
    require  = zones
    versions = ">= 5.13.0"
    on       = "plan"
    message  = "automatic_zone_rebalancing_enabled requires zones"
    remedy   = "Set zones, or remove automatic_zone_rebalancing_enabled."
    error    = "`zones` must be specified when"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/compute/helpers/virtual_machine_scale_set.go"
  }

  row "surge-overprovision" {
    when     = rolling_upgrade_policy.maximum_surge_instances_enabled
    require  = overprovision == false
    versions = ">= 3.103.0"
    on       = "create"
    message  = "maximum_surge_instances_enabled requires overprovision = false"
    remedy   = "Set overprovision = false, or remove maximum_surge_instances_enabled."
    error    = "when `overprovision` is disabled"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/compute/helpers/virtual_machine_scale_set.go"
  }

  row "extension-operations-agent" {
    when     = provision_vm_agent == false
    require  = extension_operations_enabled == false
    versions = ">= 4.0.0"
    on       = "create"
    message  = "provision_vm_agent = false requires extension_operations_enabled = false"
    remedy   = "Set extension_operations_enabled = false, or remove provision_vm_agent."
    error    = "`extension_operations_enabled` cannot be set to `true`"
  }

  row "credentials" {
    when     = disable_password_authentication != false
    require  = admin_ssh_key || admin_password
    versions = ">= 3.0.0"
    on       = "create"
    message  = "admin_ssh_key is required unless disable_password_authentication is false"
    remedy   = "Add an admin_ssh_key block, or set disable_password_authentication = false and admin_password."
    error    = "at least one SSH key must be specified"
  }

  row "default-computer-name-prefix" {
    when     = !computer_name_prefix
    require  = length(name) <= 58 && !matches(name, "_")
    versions = ">= 3.0.0"
    on       = "create"
    message  = "name ${name} is not a valid computer name prefix, which has at most 58 characters and no underscore"
    remedy   = "Set computer_name_prefix."
    error    = "unable to assume default computer name prefix"
  }

  row "capacity-reservation-placement" {
    when     = capacity_reservation_group_id
    require  = single_placement_group == false
    versions = ">= 3.14.0"
    on       = "create"
    message  = "capacity_reservation_group_id requires single_placement_group = false"
    remedy   = "Set single_placement_group = false."
    error    = "`single_placement_group` must be set to `false` when"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/compute/resources/linux_virtual_machine_scale_set/resource.go"
  }

  row "single-placement-group-enabled" {
    when     = changed(single_placement_group)
    require  = !single_placement_group
    versions = ">= 3.21.0"
    on       = "update"
    message  = "single_placement_group cannot change from false to true"
    remedy   = "Set single_placement_group = false."
    error    = "once it has been set to"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/compute/resources/linux_virtual_machine_scale_set/r_update.go"
  }

  row "primary-ipv6" {
    block    = network_interface
    require  = !some(ip_configuration, primary && version == "IPv6")
    versions = ">= 3.0.0"
    on       = "create"
    message  = "the primary ip_configuration cannot have version \"IPv6\""
    remedy   = "Add an IPv4 ip_configuration block, and move primary = true to it."
    error    = "IPv6 Primary IP Configuration is unsupported"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/compute/helpers/virtual_machine_scale_set.go"
  }

  row "auxiliary-mode" {
    block    = network_interface
    when     = auxiliary_mode
    require  = auxiliary_sku
    versions = ">= 4.36.0"
    on       = "plan"
    message  = "auxiliary_mode requires auxiliary_sku"
    remedy   = "Set auxiliary_sku, or remove auxiliary_mode."
    error    = "`auxiliary_sku` must also be set"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/compute/resources/linux_virtual_machine_scale_set/resource.go"
  }

  row "auxiliary-sku" {
    block    = network_interface
    when     = auxiliary_sku
    require  = auxiliary_mode
    versions = ">= 4.36.0"
    on       = "plan"
    message  = "auxiliary_sku requires auxiliary_mode"
    remedy   = "Set auxiliary_mode, or remove auxiliary_sku."
    error    = "`auxiliary_mode` must also be set"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/compute/resources/linux_virtual_machine_scale_set/resource.go"
  }

  row "protected-settings-conflict" {
    block    = extension
    when     = protected_settings
    require  = !protected_settings_from_key_vault
    versions = ">= 3.30.0"
    on       = "create"
    message  = "an extension cannot have both protected_settings and protected_settings_from_key_vault"
    remedy   = "Remove protected_settings or protected_settings_from_key_vault."
    error    = "`protected_settings_from_key_vault` cannot be used with"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/compute/helpers/virtual_machine_scale_set.go"
  }
}

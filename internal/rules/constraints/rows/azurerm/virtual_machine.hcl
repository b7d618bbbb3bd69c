resource "azurerm_linux_virtual_machine" {
  also   = ["azurerm_windows_virtual_machine"]
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/compute/resources/linux_virtual_machine/r_create.go"

  row "patch-mode-agent" {
    when     = patch_mode == "AutomaticByPlatform"
    require  = provision_vm_agent != false
    versions = ">= 3.0.0"
    on       = "create"
    message  = "patch_mode \"AutomaticByPlatform\" conflicts with provision_vm_agent = false"
    remedy   = "Remove provision_vm_agent, or change patch_mode."
    error    = "cannot be set to \"AutomaticByPlatform\" when \"provision_vm_agent\" is set to \"false\""
  }

  row "assessment-mode-agent" {
    when     = patch_assessment_mode == "AutomaticByPlatform"
    require  = provision_vm_agent != false
    versions = ">= 3.24.0"
    on       = "create"
    message  = "patch_assessment_mode \"AutomaticByPlatform\" conflicts with provision_vm_agent = false"
    remedy   = "Remove provision_vm_agent, or change patch_assessment_mode."
    error    = "`provision_vm_agent` must be set to `true` when"
  }

  row "extension-operations-agent" {
    when     = provision_vm_agent == false
    require  = allow_extension_operations == false
    versions = ">= 3.0.0"
    on       = "create"
    message  = "provision_vm_agent = false requires allow_extension_operations = false"
    remedy   = "Set allow_extension_operations = false, or remove provision_vm_agent."
    error    = "`allow_extension_operations` cannot be set to `true`"
  }

  row "bypass-safety-checks-patch-mode" {
    when     = !os_managed_disk_id && bypass_platform_safety_checks_on_user_schedule_enabled
    require  = patch_mode == "AutomaticByPlatform"
    versions = ">= 3.67.0"
    on       = "create"
    message  = "bypass_platform_safety_checks_on_user_schedule_enabled requires patch_mode \"AutomaticByPlatform\""
    remedy   = "Set patch_mode to \"AutomaticByPlatform\"."
    error    = "must be set to `AutomaticByPlatform` when `bypass_platform_safety_checks_on_user_schedule_enabled`"
  }

  row "reboot-setting-patch-mode" {
    when     = !os_managed_disk_id && reboot_setting
    require  = patch_mode == "AutomaticByPlatform"
    versions = ">= 3.67.0"
    on       = "create"
    message  = "reboot_setting requires patch_mode \"AutomaticByPlatform\""
    remedy   = "Set patch_mode to \"AutomaticByPlatform\", or remove reboot_setting."
    error    = "must be set to `AutomaticByPlatform` when `reboot_setting`"
  }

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
    versions = ">= 3.6.0"
    on       = "create"
    message  = "diff_disk_settings requires caching \"ReadOnly\", but it is ${caching}"
    remedy   = "Set caching to \"ReadOnly\", or remove diff_disk_settings."
    error    = "`diff_disk_settings` can only be set when"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/compute/helpers/virtual_machine.go"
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
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/compute/helpers/virtual_machine.go"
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
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.81.0/internal/services/compute/linux_virtual_machine_resource.go"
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
}

resource "azurerm_linux_virtual_machine" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/compute/resources/linux_virtual_machine/r_create.go"

  row "ssh-key-required" {
    when     = !os_managed_disk_id && disable_password_authentication != false
    require  = admin_ssh_key
    versions = ">= 3.0.0"
    on       = "create"
    message  = "admin_ssh_key is required unless disable_password_authentication is false"
    remedy   = "Add an admin_ssh_key block, or set disable_password_authentication = false and admin_password."
    error    = "least one `admin_ssh_key` must be specified"
  }

  row "password-required" {
    when     = !os_managed_disk_id && disable_password_authentication == false
    require  = admin_password
    versions = ">= 3.0.0"
    on       = "create"
    message  = "disable_password_authentication = false requires admin_password"
    remedy   = "Set admin_password, or remove disable_password_authentication."
    error    = "`admin_password` must be specified if"
  }

  row "default-computer-name" {
    when     = !os_managed_disk_id && !computer_name
    require  = length(name) <= 64 && !matches(name, "_")
    versions = ">= 3.0.0"
    on       = "create"
    message  = "name ${name} is not a valid computer name, which has at most 64 characters and no underscore"
    remedy   = "Set computer_name."
    error    = "unable to assume default computer name"
  }
}

resource "azurerm_windows_virtual_machine" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/compute/resources/windows_virtual_machine/r_create.go"

  row "default-computer-name" {
    when     = !os_managed_disk_id && !computer_name
    require  = matches(name, "^[a-zA-Z0-9-]{1,15}$") && !matches(name, "^[0-9]+$")
    versions = ">= 3.0.0"
    on       = "create"
    message  = "name ${name} is not a valid computer name: at most 15 letters, digits and hyphens, not only digits"
    remedy   = "Set computer_name."
    error    = "unable to assume default computer name"
  }

  row "hotpatching-patch-mode" {
    when     = !os_managed_disk_id && hotpatching_enabled
    require  = patch_mode == "AutomaticByPlatform"
    versions = ">= 3.0.0"
    on       = "create"
    message  = "hotpatching_enabled requires patch_mode \"AutomaticByPlatform\", but it is ${patch_mode}"
    remedy   = "Set patch_mode to \"AutomaticByPlatform\", or remove hotpatching_enabled."
    error    = "\"hotpatching_enabled\" cannot be set to \"true\" when \"patch_mode\" is set to"
  }

  row "hotpatching-image-id" {
    when     = hotpatching_enabled && patch_mode == "AutomaticByPlatform"
    require  = !source_image_id
    versions = ">= 3.0.0"
    on       = "create"
    message  = "hotpatching_enabled conflicts with source_image_id"
    remedy   = "Select a hotpatch image with source_image_reference, or remove hotpatching_enabled."
    error    = "field is not supported if referencing the image via"
  }

  row "hotpatching-image-sku" {
    when     = hotpatching_enabled && patch_mode == "AutomaticByPlatform"
    require  = matches(source_image_reference.sku, "^202[25]-datacenter-azure-edition")
    versions = ">= 3.0.0"
    on       = "create"
    message  = "hotpatching_enabled requires an Azure Edition image, but the sku is ${source_image_reference.sku}"
    remedy   = "Set source_image_reference.sku to \"2022-datacenter-azure-edition-core\"."
    error    = "\"hotpatching_enabled\" is currently only supported on"
  }

  row "hotpatch-image-patch-mode" {
    when = (
      source_image_reference.publisher == "MicrosoftWindowsServer" &&
      source_image_reference.offer == "WindowsServer" &&
      matches(source_image_reference.sku, "^(2022-datacenter-azure-edition-(core|hotpatch)|2025-datacenter-azure-edition(-core)?)(-smalldisk)?$")
    )
    require  = patch_mode == "AutomaticByPlatform"
    versions = ">= 4.14.0"
    on       = "create"
    message  = "the hotpatch image ${source_image_reference.sku} requires patch_mode \"AutomaticByPlatform\""
    remedy   = "Set patch_mode to \"AutomaticByPlatform\"."
    error    = "points to a hotpatch enabled image"
  }
}

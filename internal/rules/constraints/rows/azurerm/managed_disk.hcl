resource "azurerm_managed_disk" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/compute/resources/managed_disk/r_create.go"

  row "disk-iops-read-write-type" {
    when     = disk_iops_read_write
    require  = one_of_ignoring_case(storage_account_type, "UltraSSD_LRS", "PremiumV2_LRS")
    versions = ">= 3.0.0"
    on       = "create"
    message  = "disk_iops_read_write requires storage_account_type \"UltraSSD_LRS\" or \"PremiumV2_LRS\""
    remedy   = "Set storage_account_type to \"UltraSSD_LRS\" or \"PremiumV2_LRS\", or remove disk_iops_read_write."
    error    = "are only available for UltraSSD disks"
  }

  row "disk-mbps-read-write-type" {
    when     = disk_mbps_read_write
    require  = one_of_ignoring_case(storage_account_type, "UltraSSD_LRS", "PremiumV2_LRS")
    versions = ">= 3.0.0"
    on       = "create"
    message  = "disk_mbps_read_write requires storage_account_type \"UltraSSD_LRS\" or \"PremiumV2_LRS\""
    remedy   = "Set storage_account_type to \"UltraSSD_LRS\" or \"PremiumV2_LRS\", or remove disk_mbps_read_write."
    error    = "are only available for UltraSSD disks"
  }

  row "disk-iops-read-only-type" {
    when     = disk_iops_read_only
    require  = one_of_ignoring_case(storage_account_type, "UltraSSD_LRS", "PremiumV2_LRS")
    versions = ">= 3.0.0"
    on       = "create"
    message  = "disk_iops_read_only requires storage_account_type \"UltraSSD_LRS\" or \"PremiumV2_LRS\""
    remedy   = "Set storage_account_type to \"UltraSSD_LRS\" or \"PremiumV2_LRS\", or remove disk_iops_read_only."
    error    = "are only available for UltraSSD disks"
  }

  row "disk-iops-read-only-shares" {
    when     = disk_iops_read_only && one_of(storage_account_type, "UltraSSD_LRS", "PremiumV2_LRS")
    require  = max_shares
    versions = ">= 3.29.0"
    on       = "create"
    message  = "disk_iops_read_only requires a shared disk"
    remedy   = "Set max_shares, or remove disk_iops_read_only."
    error    = "disk_iops_read_only is only available for UltraSSD disks"
  }

  row "disk-mbps-read-only-type" {
    when     = disk_mbps_read_only
    require  = one_of_ignoring_case(storage_account_type, "UltraSSD_LRS", "PremiumV2_LRS")
    versions = ">= 3.0.0"
    on       = "create"
    message  = "disk_mbps_read_only requires storage_account_type \"UltraSSD_LRS\" or \"PremiumV2_LRS\""
    remedy   = "Set storage_account_type to \"UltraSSD_LRS\" or \"PremiumV2_LRS\", or remove disk_mbps_read_only."
    error    = "are only available for UltraSSD disks"
  }

  row "disk-mbps-read-only-shares" {
    when     = disk_mbps_read_only && one_of(storage_account_type, "UltraSSD_LRS", "PremiumV2_LRS")
    require  = max_shares
    versions = ">= 3.29.0"
    on       = "create"
    message  = "disk_mbps_read_only requires a shared disk"
    remedy   = "Set max_shares, or remove disk_mbps_read_only."
    error    = "disk_mbps_read_only is only available for UltraSSD disks"
  }

  row "logical-sector-size-type" {
    when     = logical_sector_size
    require  = one_of_ignoring_case(storage_account_type, "UltraSSD_LRS", "PremiumV2_LRS")
    versions = ">= 3.0.0"
    on       = "create"
    message  = "logical_sector_size requires storage_account_type \"UltraSSD_LRS\" or \"PremiumV2_LRS\""
    remedy   = "Set storage_account_type to \"UltraSSD_LRS\" or \"PremiumV2_LRS\", or remove logical_sector_size."
    error    = "are only available for UltraSSD disks"
  }

  row "source-uri-required" {
    when     = one_of(create_option, "Import", "ImportSecure")
    require  = source_uri
    versions = ">= 3.0.0"
    on       = "create"
    message  = "create_option ${create_option} requires source_uri"
    remedy   = "Set source_uri, or change create_option."
    error    = "`source_uri` must be specified when"
  }

  row "storage-account-id-required" {
    when     = one_of(create_option, "Import", "ImportSecure")
    require  = storage_account_id
    versions = ">= 3.0.0"
    on       = "create"
    message  = "create_option ${create_option} requires storage_account_id"
    remedy   = "Set storage_account_id, or change create_option."
    error    = "`storage_account_id` must be specified when"
  }

  row "source-resource-id-required" {
    when     = one_of(create_option, "Copy", "Restore")
    require  = source_resource_id
    versions = ">= 3.0.0"
    on       = "create"
    message  = "create_option ${create_option} requires source_resource_id"
    remedy   = "Set source_resource_id, or change create_option."
    error    = "`source_resource_id` must be specified when"
  }

  row "upload-size-bytes-required" {
    when     = create_option == "Upload"
    require  = upload_size_bytes
    versions = ">= 3.34.0"
    on       = "create"
    message  = "create_option ${create_option} requires upload_size_bytes"
    remedy   = "Set upload_size_bytes, or change create_option."
    error    = "`upload_size_bytes` must be specified when"
  }

  row "image-required" {
    when     = create_option == "FromImage"
    require  = image_reference_id || gallery_image_reference_id
    versions = ">= 3.0.0"
    on       = "create"
    message  = "create_option \"FromImage\" requires image_reference_id or gallery_image_reference_id"
    remedy   = "Set image_reference_id or gallery_image_reference_id."
    error    = "`gallery_image_reference_id` must be specified when"
  }

  row "disk-access-policy" {
    when     = disk_access_id
    require  = network_access_policy == "AllowPrivate"
    versions = ">= 3.0.0"
    on       = "create"
    message  = "disk_access_id requires network_access_policy \"AllowPrivate\", but it is ${network_access_policy}"
    remedy   = "Set network_access_policy to \"AllowPrivate\", or remove disk_access_id."
    error    = "disk_access_id is only available when"
  }

  row "tier-type" {
    when     = tier
    require  = one_of(storage_account_type, "Premium_LRS", "Premium_ZRS")
    versions = ">= 3.0.0"
    on       = "create"
    message  = "tier requires storage_account_type \"Premium_LRS\" or \"Premium_ZRS\", not ${storage_account_type}"
    remedy   = "Set storage_account_type to \"Premium_LRS\" or \"Premium_ZRS\", or remove tier."
    error    = "`tier` can only be specified when"
  }

  row "tier-type-update" {
    when     = changed(tier) && tier
    require  = one_of(storage_account_type, "Premium_LRS", "Premium_ZRS")
    versions = ">= 3.0.0"
    on       = "update"
    message  = "tier requires storage_account_type \"Premium_LRS\" or \"Premium_ZRS\", not ${storage_account_type}"
    remedy   = "Set storage_account_type to \"Premium_LRS\" or \"Premium_ZRS\", or remove tier."
    error    = "`tier` can only be specified when"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/compute/resources/managed_disk/r_update.go"
  }

  row "trusted-launch-create-option" {
    when     = trusted_launch_enabled
    require  = one_of(create_option, "FromImage", "Import", "ImportSecure")
    versions = ">= 3.0.0"
    on       = "create"
    message  = "trusted_launch_enabled requires create_option \"FromImage\", \"Import\" or \"ImportSecure\""
    remedy   = "Set create_option to \"FromImage\", \"Import\" or \"ImportSecure\", or remove trusted_launch_enabled."
    error    = "trusted_launch_enabled cannot be set to true with create_option"
  }

  row "security-type-create-option" {
    when     = security_type
    require  = one_of(create_option, "FromImage", "Import", "ImportSecure")
    versions = ">= 3.8.0"
    on       = "create"
    message  = "security_type requires create_option \"FromImage\", \"Import\" or \"ImportSecure\""
    remedy   = "Set create_option to \"FromImage\", \"Import\" or \"ImportSecure\", or remove security_type."
    error    = "`security_type` can only be specified when"
  }

  row "security-type-conflict" {
    when     = security_type
    require  = !trusted_launch_enabled
    versions = ">= 3.8.0"
    on       = "create"
    message  = "a disk cannot have both security_type and trusted_launch_enabled"
    remedy   = "Remove security_type or trusted_launch_enabled."
    error    = "`security_type` cannot be specified when"
  }

  row "secure-encryption-set-required" {
    when     = security_type == "ConfidentialVM_DiskEncryptedWithCustomerKey"
    require  = secure_vm_disk_encryption_set_id
    versions = ">= 3.8.0"
    on       = "create"
    message  = "security_type ${security_type} requires secure_vm_disk_encryption_set_id"
    remedy   = "Set secure_vm_disk_encryption_set_id, or change security_type."
    error    = "`secure_vm_disk_encryption_set_id` must be specified when"
  }

  row "secure-encryption-set-type" {
    when     = secure_vm_disk_encryption_set_id
    require  = security_type == "ConfidentialVM_DiskEncryptedWithCustomerKey"
    versions = ">= 3.8.0"
    on       = "create"
    message  = "secure_vm_disk_encryption_set_id requires security_type \"ConfidentialVM_DiskEncryptedWithCustomerKey\""
    remedy   = "Set security_type to \"ConfidentialVM_DiskEncryptedWithCustomerKey\"."
    error    = "`secure_vm_disk_encryption_set_id` can only be specified when"
  }

  row "bursting-type" {
    when     = on_demand_bursting_enabled
    require  = one_of(storage_account_type, "Premium_LRS", "Premium_ZRS")
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "on_demand_bursting_enabled requires storage_account_type \"Premium_LRS\" or \"Premium_ZRS\""
    remedy   = "Set storage_account_type to \"Premium_LRS\" or \"Premium_ZRS\", or remove on_demand_bursting_enabled."
    error    = "can only be set to true when `storage_account_type`"
  }

  row "bursting-size" {
    when     = on_demand_bursting_enabled && disk_size_gb
    require  = disk_size_gb > 512
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "on_demand_bursting_enabled requires a disk_size_gb above 512, but it is ${disk_size_gb}"
    remedy   = "Increase disk_size_gb, or remove on_demand_bursting_enabled."
    error    = "`disk_size_gb` is larger than 512GB"
  }

  row "size-decreased" {
    when     = changed(disk_size_gb) && disk_size_gb
    require  = disk_size_gb >= prior.disk_size_gb
    versions = ">= 3.0.0"
    on       = "update"
    message  = "disk_size_gb cannot be decreased to ${disk_size_gb}"
    remedy   = "Restore disk_size_gb, or replace the disk with -replace."
    error    = "Shrinking disks is not supported"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/compute/resources/managed_disk/r_update.go"
  }
}

resource "azurerm_disk_encryption_set" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/compute/resources/disk_encryption_set/r_read.go"

  row "rotation-versionless-key" {
    when     = auto_key_rotation_enabled
    require  = !matches(key_vault_key_id, "^https://[^/]+/keys/[^/]+/[^/]+$")
    versions = ">= 3.70.0"
    on       = "create"
    message  = "auto_key_rotation_enabled requires a key_vault_key_id without a version"
    remedy   = "Set key_vault_key_id to the versionless_id of the key."
    error    = "expected a key vault key with a versionless ID"
  }

  row "versioned-key" {
    when     = !auto_key_rotation_enabled
    require  = !matches(key_vault_key_id, "^https://[^/]+/keys/[^/]+/?$")
    versions = ">= 3.70.0"
    on       = "create"
    message  = "key_vault_key_id requires a version unless auto_key_rotation_enabled is true"
    remedy   = "Set auto_key_rotation_enabled = true, or set key_vault_key_id to the id of the key."
    error    = "expected a key vault key with a versioned ID"
  }
}

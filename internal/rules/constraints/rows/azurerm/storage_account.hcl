# The provider checks blob_properties, share_properties, queue_properties and static_website after its first write.
resource "azurerm_storage_account" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/storage/resources/storage_account/r_expand.go"

  row "blob-storage-zrs" {
    when     = account_kind == "BlobStorage" && account_tier == "Standard"
    require  = account_replication_type != "ZRS"
    versions = ">= 3.0.0"
    on       = "create"
    message  = "account_kind \"BlobStorage\" does not support account_replication_type \"ZRS\""
    remedy   = "Set account_kind to \"StorageV2\", or change account_replication_type."
    error    = "supported for Blob Storage accounts"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/storage/resources/storage_account/r_create.go"
  }

  row "access-tier-kind" {
    when     = access_tier
    require  = !account_kind || one_of(account_kind, "BlobStorage", "FileStorage", "StorageV2")
    versions = ">= 3.90.0"
    on       = "plan"
    message  = "access_tier requires account_kind \"BlobStorage\", \"FileStorage\" or \"StorageV2\""
    remedy   = "Set account_kind to \"BlobStorage\", \"FileStorage\" or \"StorageV2\", or remove access_tier."
    error    = "`access_tier` is only available for accounts"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/storage/resources/storage_account/r_create.go"
  }

  row "is-hns-kind" {
    when     = is_hns_enabled
    require  = !account_kind || one_of(account_kind, "BlobStorage", "BlockBlobStorage", "StorageV2")
    versions = ">= 4.68.0"
    on       = "plan"
    message  = "is_hns_enabled requires account_kind \"BlobStorage\", \"BlockBlobStorage\" or \"StorageV2\""
    remedy   = "Set account_kind to \"BlobStorage\", \"BlockBlobStorage\" or \"StorageV2\", or remove is_hns_enabled."
    error    = "`is_hns_enabled` can only be used"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/storage/resources/storage_account/resource.go"
  }

  row "is-hns-kind-before-4-68" {
    when     = is_hns_enabled
    require  = !account_kind || one_of(account_kind, "BlobStorage", "BlockBlobStorage", "StorageV2")
    versions = ">= 3.90.0, < 4.68.0"
    on       = "create"
    message  = "is_hns_enabled requires account_kind \"BlobStorage\", \"BlockBlobStorage\" or \"StorageV2\""
    remedy   = "Set account_kind to \"BlobStorage\", \"BlockBlobStorage\" or \"StorageV2\", or remove is_hns_enabled."
    error    = "`is_hns_enabled` can only be used"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.67.0/internal/services/storage/storage_account_resource.go"
  }

  row "large-file-share-kind" {
    when     = large_file_share_enabled
    require  = !account_kind || one_of(account_kind, "FileStorage", "StorageV2")
    versions = ">= 3.113.0"
    on       = "create"
    message  = "large_file_share_enabled requires account_kind \"FileStorage\" or \"StorageV2\", not ${account_kind}"
    remedy   = "Set account_kind to \"FileStorage\" or \"StorageV2\", or remove large_file_share_enabled."
    error    = "`large_file_shares_enabled` can only be set to `true`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/storage/resources/storage_account/r_create.go"
  }

  row "nfsv3-hierarchical-namespace" {
    when     = nfsv3_enabled
    require  = is_hns_enabled
    versions = ">= 3.0.0"
    on       = "create"
    message  = "nfsv3_enabled requires is_hns_enabled = true"
    remedy   = "Set is_hns_enabled = true, or remove nfsv3_enabled."
    error    = "`nfsv3_enabled` can only be used when `is_hns_enabled`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/storage/resources/storage_account/r_create.go"
  }

  row "nfsv3-kind" {
    when = nfsv3_enabled && is_hns_enabled
    require = (
      account_tier == "Standard" && (!account_kind || account_kind == "StorageV2") ||
      account_tier == "Premium" && account_kind == "BlockBlobStorage"
    )
    versions = ">= 3.0.0"
    on       = "create"
    message  = "nfsv3_enabled requires a Standard StorageV2 account or a Premium BlockBlobStorage account"
    remedy   = "Change account_tier or account_kind, or remove nfsv3_enabled."
    error    = "`nfsv3_enabled` can only be used with account tier"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/storage/resources/storage_account/r_create.go"
  }

  row "infrastructure-encryption-kind" {
    when = infrastructure_encryption_enabled
    require = (
      !one_of(account_kind, "Storage", "BlobStorage") &&
      !(account_kind == "BlockBlobStorage" && account_tier == "Standard")
    )
    versions = ">= 3.0.0"
    on       = "create"
    message  = "infrastructure_encryption_enabled requires StorageV2, or Premium BlockBlobStorage or FileStorage"
    remedy   = "Set account_kind to \"StorageV2\", or remove infrastructure_encryption_enabled."
    error    = "`infrastructure_encryption_enabled` can only be used with"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/storage/resources/storage_account/r_create.go"
  }

  row "blob-properties-kind" {
    when        = blob_properties
    require     = account_kind != "FileStorage"
    versions    = ">= 3.28.0"
    on          = "create"
    after_write = true
    message     = "account_kind \"FileStorage\" does not support blob_properties"
    remedy      = "Remove blob_properties, or change account_kind."
    error       = "supported for account kind"
    source      = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/storage/resources/storage_account/r_create.go"
  }

  row "share-properties-kind" {
    when = share_properties
    require = (
      account_kind == "FileStorage" ||
      account_tier == "Standard" && !one_of(account_kind, "BlobStorage", "BlockBlobStorage")
    )
    versions    = ">= 3.28.0"
    on          = "create"
    after_write = true
    message     = "share_properties requires a FileStorage account, or a Standard StorageV2 or Storage account"
    remedy      = "Remove share_properties, or change account_kind or account_tier."
    error       = "supported for account kind"
    source      = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/storage/resources/storage_account/r_create.go"
  }

  row "queue-properties-kind" {
    when = queue_properties
    require = (
      account_kind == "Storage" ||
      account_tier == "Standard" && !one_of(account_kind, "BlobStorage", "BlockBlobStorage", "FileStorage")
    )
    versions    = ">= 3.28.0, < 5.0.0"
    on          = "create"
    after_write = true
    message     = "queue_properties requires a Standard StorageV2 or Storage account"
    remedy      = "Remove queue_properties, or change account_kind or account_tier."
    error       = "`queue_properties` aren't supported for account kind"
    source      = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.81.0/internal/services/storage/storage_account_resource.go"
  }

  row "static-website-kind" {
    when        = static_website
    require     = !account_kind || one_of(account_kind, "BlockBlobStorage", "StorageV2")
    versions    = ">= 3.28.0, < 5.0.0"
    on          = "create"
    after_write = true
    message     = "static_website requires account_kind \"BlockBlobStorage\" or \"StorageV2\", but it is ${account_kind}"
    remedy      = "Set account_kind to \"BlockBlobStorage\" or \"StorageV2\", or remove static_website."
    error       = "`static_website` aren't supported for account kind"
    source      = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.81.0/internal/services/storage/storage_account_resource.go"
  }

  row "multichannel-tier" {
    when        = share_properties.smb.multichannel_enabled
    require     = account_tier == "Premium"
    versions    = ">= 3.28.0"
    on          = "apply"
    after_write = true
    message     = "multichannel_enabled requires account_tier \"Premium\", but it is ${account_tier}"
    remedy      = "Set account_tier to \"Premium\", or remove share_properties.smb.multichannel_enabled."
    error       = "supported for Standard tier Storage accounts"
    source      = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/storage/resources/storage_account/r_create.go"
  }

  row "versioning-hierarchical-namespace" {
    when        = is_hns_enabled
    require     = !blob_properties.versioning_enabled
    versions    = ">= 3.33.0"
    on          = "apply"
    after_write = true
    message     = "blob_properties.versioning_enabled conflicts with is_hns_enabled"
    remedy      = "Remove blob_properties.versioning_enabled or is_hns_enabled."
    error       = "be true when `is_hns_enabled` is true"
    source      = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/storage/resources/storage_account/r_create.go"
  }

  row "restore-policy-change-feed" {
    block       = blob_properties
    when        = restore_policy
    require     = change_feed_enabled
    versions    = ">= 3.39.0"
    on          = "apply"
    after_write = true
    message     = "restore_policy requires change_feed_enabled = true"
    remedy      = "Set blob_properties.change_feed_enabled = true, or remove restore_policy."
    error       = "`change_feed_enabled` must be `true` when `restore_policy` is set"
  }

  row "restore-policy-versioning" {
    block       = blob_properties
    when        = restore_policy
    require     = versioning_enabled
    versions    = ">= 3.39.0"
    on          = "apply"
    after_write = true
    message     = "restore_policy requires versioning_enabled = true"
    remedy      = "Set blob_properties.versioning_enabled = true, or remove restore_policy."
    error       = "`versioning_enabled` must be `true` when `restore_policy` is set"
  }

  row "restore-policy-dns-endpoint" {
    when        = blob_properties.restore_policy
    require     = dns_endpoint_type != "AzureDnsZone"
    versions    = ">= 3.100.0"
    on          = "create"
    after_write = true
    message     = "blob_properties.restore_policy conflicts with dns_endpoint_type \"AzureDnsZone\""
    remedy      = "Remove blob_properties.restore_policy or dns_endpoint_type."
    error       = "be set when `dns_endpoint_type` is set to"
    source      = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/storage/resources/storage_account/r_create.go"
  }

  row "immutability-policy-versioning" {
    when        = immutability_policy && blob_properties
    require     = blob_properties.versioning_enabled
    versions    = ">= 3.93.0"
    on          = "create"
    after_write = true
    message     = "immutability_policy requires blob_properties.versioning_enabled = true"
    remedy      = "Set blob_properties.versioning_enabled = true, or remove immutability_policy."
    error       = "be set when `versioning_enabled` is false"
    source      = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/storage/resources/storage_account/r_create.go"
  }

  row "immutability-policy-initial-state" {
    require  = immutability_policy.state != "Locked"
    versions = ">= 4.21.0"
    on       = "create"
    message  = "a new account cannot have immutability_policy.state \"Locked\""
    remedy   = "Create the account with the state \"Unlocked\", and lock it in a later apply."
    error    = "initial value of `immutability_policy.0.state`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/storage/resources/storage_account/resource.go"
  }

  row "immutability-policy-locked" {
    when     = changed(immutability_policy.state) && prior.immutability_policy.state == "Disabled"
    require  = immutability_policy.state != "Locked"
    versions = ">= 4.21.0"
    on       = "update"
    message  = "immutability_policy.state cannot change from \"Disabled\" to \"Locked\""
    remedy   = "Apply the state \"Unlocked\" first."
    error    = "can only be set to Locked from Unlocked"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/storage/resources/storage_account/resource.go"
  }

  row "v1-last-access-time" {
    when        = account_kind == "Storage"
    require     = !blob_properties.last_access_time_enabled
    versions    = ">= 3.74.0"
    on          = "create"
    after_write = true
    message     = "account_kind \"Storage\" does not support blob_properties.last_access_time_enabled"
    remedy      = "Set account_kind to \"StorageV2\", or remove last_access_time_enabled."
    error       = "`last_access_time_enabled` can not be configured when `kind`"
  }

  row "v1-change-feed" {
    when        = account_kind == "Storage"
    require     = !blob_properties.change_feed_enabled
    versions    = ">= 3.74.0"
    on          = "create"
    after_write = true
    message     = "account_kind \"Storage\" does not support blob_properties.change_feed_enabled"
    remedy      = "Set account_kind to \"StorageV2\", or remove change_feed_enabled."
    error       = "`change_feed_enabled` can not be configured when `kind`"
  }

  row "v1-change-feed-retention-in-days" {
    when        = account_kind == "Storage"
    require     = !blob_properties.change_feed_retention_in_days
    versions    = ">= 3.74.0"
    on          = "create"
    after_write = true
    message     = "account_kind \"Storage\" does not support blob_properties.change_feed_retention_in_days"
    remedy      = "Set account_kind to \"StorageV2\", or remove change_feed_retention_in_days."
    error       = "`change_feed_retention_in_days` can not be configured when `kind`"
  }

  row "v1-restore-policy" {
    when        = account_kind == "Storage"
    require     = !blob_properties.restore_policy
    versions    = ">= 3.74.0"
    on          = "create"
    after_write = true
    message     = "account_kind \"Storage\" does not support blob_properties.restore_policy"
    remedy      = "Set account_kind to \"StorageV2\", or remove restore_policy."
    error       = "`restore_policy` can not be configured when `kind`"
  }

  row "v1-versioning" {
    when        = account_kind == "Storage"
    require     = !blob_properties.versioning_enabled
    versions    = ">= 3.74.0"
    on          = "create"
    after_write = true
    message     = "account_kind \"Storage\" does not support blob_properties.versioning_enabled"
    remedy      = "Set account_kind to \"StorageV2\", or remove versioning_enabled."
    error       = "`versioning_enabled` can not be configured when `kind`"
  }

  row "queue-encryption-key-type" {
    when     = queue_encryption_key_type == "Account"
    require  = account_kind != "Storage"
    versions = ">= 3.0.0"
    on       = "create"
    message  = "account_kind \"Storage\" does not support queue_encryption_key_type \"Account\""
    remedy   = "Set account_kind to \"StorageV2\", or remove queue_encryption_key_type."
    error    = "be used with account kind"
  }

  row "table-encryption-key-type" {
    when     = table_encryption_key_type == "Account"
    require  = account_kind != "Storage"
    versions = ">= 3.0.0"
    on       = "create"
    message  = "account_kind \"Storage\" does not support table_encryption_key_type \"Account\""
    remedy   = "Set account_kind to \"StorageV2\", or remove table_encryption_key_type."
    error    = "be used with account kind"
  }

  row "customer-managed-key-kind" {
    when     = customer_managed_key && account_tier == "Standard"
    require  = !one_of(account_kind, "Storage", "BlobStorage", "BlockBlobStorage")
    versions = ">= 3.0.0"
    on       = "create"
    message  = "customer_managed_key requires account_kind \"StorageV2\" or account_tier \"Premium\""
    remedy   = "Set account_kind to \"StorageV2\", or remove customer_managed_key."
    error    = "customer managed key can only be used with account kind"
  }

  row "customer-managed-key-identity" {
    when     = customer_managed_key
    require  = identity && identity.type != "SystemAssigned"
    versions = ">= 3.113.0"
    on       = "create"
    message  = "customer_managed_key requires a user-assigned identity"
    remedy   = "Add an identity block with type \"UserAssigned\" and identity_ids."
    error    = "customer managed key can only be configured when the storage account uses"
  }

  row "active-directory-required" {
    block    = azure_files_authentication
    when     = directory_type == "AD"
    require  = active_directory
    versions = ">= 3.74.0"
    on       = "create"
    message  = "directory_type ${directory_type} requires active_directory"
    remedy   = "Set active_directory, or change directory_type."
    error    = "`active_directory` is required when"
  }

  row "active-directory-storage-sid" {
    block    = azure_files_authentication
    when     = directory_type == "AD" && active_directory
    require  = active_directory.storage_sid
    versions = ">= 3.74.0"
    on       = "create"
    message  = "directory_type \"AD\" requires active_directory.storage_sid"
    remedy   = "Set active_directory.storage_sid."
    error    = "`active_directory.0.storage_sid` is required when"
  }

  row "active-directory-domain-sid" {
    block    = azure_files_authentication
    when     = directory_type == "AD" && active_directory
    require  = active_directory.domain_sid
    versions = ">= 3.74.0"
    on       = "create"
    message  = "directory_type \"AD\" requires active_directory.domain_sid"
    remedy   = "Set active_directory.domain_sid."
    error    = "`active_directory.0.domain_sid` is required when"
  }

  row "active-directory-forest-name" {
    block    = azure_files_authentication
    when     = directory_type == "AD" && active_directory
    require  = active_directory.forest_name
    versions = ">= 3.74.0"
    on       = "create"
    message  = "directory_type \"AD\" requires active_directory.forest_name"
    remedy   = "Set active_directory.forest_name."
    error    = "`active_directory.0.forest_name` is required when"
  }

  row "active-directory-netbios-domain-name" {
    block    = azure_files_authentication
    when     = directory_type == "AD" && active_directory
    require  = active_directory.netbios_domain_name
    versions = ">= 3.74.0"
    on       = "create"
    message  = "directory_type \"AD\" requires active_directory.netbios_domain_name"
    remedy   = "Set active_directory.netbios_domain_name."
    error    = "`active_directory.0.netbios_domain_name` is required when"
  }

  row "hour-metrics-include-apis" {
    block       = queue_properties.hour_metrics
    when        = include_apis
    require     = enabled != false
    versions    = ">= 3.0.0, < 5.0.0"
    on          = "create"
    after_write = true
    message     = "hour_metrics.include_apis conflicts with enabled = false"
    remedy      = "Remove include_apis, or set enabled = true."
    error       = "`include_apis` may only be set when"
    source      = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.81.0/internal/services/storage/storage_account_resource.go"
  }

  row "minute-metrics-include-apis" {
    block       = queue_properties.minute_metrics
    when        = include_apis
    require     = enabled != false
    versions    = ">= 3.0.0, < 5.0.0"
    on          = "create"
    after_write = true
    message     = "minute_metrics.include_apis conflicts with enabled = false"
    remedy      = "Remove include_apis, or set enabled = true."
    error       = "`include_apis` may only be set when"
    source      = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.81.0/internal/services/storage/storage_account_resource.go"
  }

  row "customer-managed-key-identity-before-3-113" {
    when     = customer_managed_key
    require  = identity && identity.type != "SystemAssigned"
    versions = ">= 3.0.0, < 3.113.0"
    on       = "create"
    message  = "customer_managed_key requires a user-assigned identity"
    remedy   = "Add an identity block with type \"UserAssigned\" and identity_ids."
    error    = "customer managed key can only be used with identity type"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.112.0/internal/services/storage/storage_account_resource.go"
  }
}

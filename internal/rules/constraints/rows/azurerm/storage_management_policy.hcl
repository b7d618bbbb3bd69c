resource "azurerm_storage_management_policy" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/storage/resources/storage_management_policy/r_expand.go"

  row "index-tag-filter" {
    block    = rule
    when     = filters.match_blob_index_tag
    require  = !actions.snapshot && !actions.version
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "filters.match_blob_index_tag conflicts with the actions snapshot and version"
    remedy   = "Move the snapshot and version actions to a rule without match_blob_index_tag."
    error    = "`match_blob_index_tag` is not supported as a filter"
  }

  row "auto-tier-to-hot" {
    block = rule
    require = (
      !some(actions.base_blob,
        auto_tier_to_hot_from_cool_enabled &&
        (
          tier_to_cool_after_days_since_last_access_time_greater_than == null ||
          tier_to_cool_after_days_since_last_access_time_greater_than == -1
        )
      )
    )
    versions = ">= 3.46.0"
    on       = "apply"
    message  = "auto_tier_to_hot_from_cool_enabled requires tier_to_cool_after_days_since_last_access_time_greater_than"
    remedy   = "Set tier_to_cool_after_days_since_last_access_time_greater_than."
    error    = "`auto_tier_to_hot_from_cool_enabled` must be used together with"
  }

  row "tier-to-cool-conditions" {
    block = rule
    require = (
      !some(actions.base_blob,
        tier_to_cool_after_days_since_modification_greater_than >= 0 &&
        (
          tier_to_cool_after_days_since_last_access_time_greater_than >= 0 ||
          tier_to_cool_after_days_since_creation_greater_than >= 0
        ) ||
        tier_to_cool_after_days_since_last_access_time_greater_than >= 0 &&
        tier_to_cool_after_days_since_creation_greater_than >= 0
      )
    )
    versions = ">= 3.34.0"
    on       = "apply"
    message  = "base_blob can have only one of the three tier_to_cool_after_days_since arguments"
    remedy   = "Keep one tier_to_cool_after_days_since argument, and move the others to separate rules."
    error    = "one of `tier_to_cool_after_days_since_modification_greater_than`"
  }

  row "tier-to-cold-conditions" {
    block = rule
    require = (
      !some(actions.base_blob,
        tier_to_cold_after_days_since_modification_greater_than >= 0 &&
        (
          tier_to_cold_after_days_since_last_access_time_greater_than >= 0 ||
          tier_to_cold_after_days_since_creation_greater_than >= 0
        ) ||
        tier_to_cold_after_days_since_last_access_time_greater_than >= 0 &&
        tier_to_cold_after_days_since_creation_greater_than >= 0
      )
    )
    versions = ">= 3.79.0"
    on       = "apply"
    message  = "base_blob can have only one of the three tier_to_cold_after_days_since arguments"
    remedy   = "Keep one tier_to_cold_after_days_since argument, and move the others to separate rules."
    error    = "one of `tier_to_cold_after_days_since_modification_greater_than`"
  }

  row "tier-to-archive-conditions" {
    block = rule
    require = (
      !some(actions.base_blob,
        tier_to_archive_after_days_since_modification_greater_than >= 0 &&
        (
          tier_to_archive_after_days_since_last_access_time_greater_than >= 0 ||
          tier_to_archive_after_days_since_creation_greater_than >= 0
        ) ||
        tier_to_archive_after_days_since_last_access_time_greater_than >= 0 &&
        tier_to_archive_after_days_since_creation_greater_than >= 0
      )
    )
    versions = ">= 3.34.0"
    on       = "apply"
    message  = "base_blob can have only one of the three tier_to_archive_after_days_since arguments"
    remedy   = "Keep one tier_to_archive_after_days_since argument, and move the others to separate rules."
    error    = "one of `tier_to_archive_after_days_since_modification_greater_than`"
  }

  row "delete-conditions" {
    block = rule
    require = (
      !some(actions.base_blob,
        delete_after_days_since_modification_greater_than >= 0 &&
        (
          delete_after_days_since_last_access_time_greater_than >= 0 ||
          delete_after_days_since_creation_greater_than >= 0
        ) ||
        delete_after_days_since_last_access_time_greater_than >= 0 &&
        delete_after_days_since_creation_greater_than >= 0
      )
    )
    versions = ">= 3.34.0"
    on       = "apply"
    message  = "base_blob can have only one of the three delete_after_days_since arguments"
    remedy   = "Keep one delete_after_days_since argument, and move the others to separate rules."
    error    = "one of `delete_after_days_since_modification_greater_than`"
  }
}

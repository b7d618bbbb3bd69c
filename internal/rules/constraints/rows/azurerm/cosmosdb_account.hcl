resource "azurerm_cosmosdb_account" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/cosmos/resources/cosmosdb_account/r_expand.go"

  row "create-mode-backup" {
    when     = create_mode
    require  = backup
    versions = ">= 3.0.0"
    on       = "create"
    message  = "create_mode requires backup.type \"Continuous\""
    remedy   = "Add a backup block with type \"Continuous\", or remove create_mode."
    error    = "`create_mode` only works when `backup.type` is `Continuous`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/cosmos/resources/cosmosdb_account/r_create.go"
  }

  row "max-staleness-prefix" {
    when     = some(geo_location, failover_priority > 0) && consistency_policy.consistency_level == "BoundedStaleness"
    require  = consistency_policy.max_staleness_prefix && consistency_policy.max_staleness_prefix >= 100000
    versions = ">= 3.92.0"
    on       = "create"
    message  = "with several geo_location blocks, max_staleness_prefix must be at least 100000"
    remedy   = "Set consistency_policy.max_staleness_prefix to 100000 or more."
    error    = "when more then one geo_location is used"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/cosmos/resources/cosmosdb_account/r_create.go"
  }

  row "max-interval-in-seconds" {
    when     = some(geo_location, failover_priority > 0) && consistency_policy.consistency_level == "BoundedStaleness"
    require  = consistency_policy.max_interval_in_seconds && consistency_policy.max_interval_in_seconds >= 300
    versions = ">= 3.92.0"
    on       = "create"
    message  = "with several geo_location blocks, max_interval_in_seconds must be at least 300"
    remedy   = "Set consistency_policy.max_interval_in_seconds to 300 or more."
    error    = "when more then one geo_location is used"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/cosmos/resources/cosmosdb_account/r_create.go"
  }

  row "failover-priority" {
    block    = geo_location
    require  = failover_priority < length(resource.geo_location)
    versions = ">= 3.0.0"
    on       = "create"
    message  = "failover_priority ${failover_priority} must be less than the number of geo_location blocks"
    remedy   = "Number the failover_priority arguments consecutively from 0."
    error    = "maximum value for a failover priority"
  }

  row "backup-interval-in-minutes" {
    block    = backup
    when     = interval_in_minutes
    require  = type == "Periodic"
    versions = ">= 3.92.0"
    on       = "create"
    message  = "backup.interval_in_minutes requires type \"Periodic\", but it is ${type}"
    remedy   = "Set type to \"Periodic\", or remove interval_in_minutes."
    error    = "`interval_in_minutes` cannot be defined when"
  }

  row "backup-retention-in-hours" {
    block    = backup
    when     = retention_in_hours
    require  = type == "Periodic"
    versions = ">= 3.92.0"
    on       = "create"
    message  = "backup.retention_in_hours requires type \"Periodic\", but it is ${type}"
    remedy   = "Set type to \"Periodic\", or remove retention_in_hours."
    error    = "`retention_in_hours` cannot be defined when"
  }

  row "backup-storage-redundancy" {
    block    = backup
    when     = storage_redundancy
    require  = type == "Periodic"
    versions = ">= 3.92.0"
    on       = "create"
    message  = "backup.storage_redundancy requires type \"Periodic\", but it is ${type}"
    remedy   = "Set type to \"Periodic\", or remove storage_redundancy."
    error    = "`storage_redundancy` cannot be defined when"
  }

  row "backup-tier" {
    block    = backup
    when     = tier
    require  = type == "Continuous"
    versions = ">= 3.93.0"
    on       = "create"
    message  = "backup.tier requires type \"Continuous\", but it is ${type}"
    remedy   = "Set type to \"Continuous\", or remove tier."
    error    = "`tier` can not be set when"
  }

  row "mongo-capability" {
    when     = kind == "MongoDB" && some(capabilities, name == "MongoDBv3.4")
    require  = some(capabilities, one_of_ignoring_case(name, "EnableMongo"))
    versions = ">= 3.0.0"
    on       = "plan"
    message  = "the capability \"MongoDBv3.4\" requires the capability \"EnableMongo\""
    remedy   = "Add a capabilities block with name \"EnableMongo\"."
    error    = "capability EnableMongo must be enabled"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/cosmos/resources/cosmosdb_account/resource.go"
  }

  row "create-mode-periodic-backup" {
    when     = create_mode
    require  = backup.type != "Periodic"
    versions = ">= 3.92.0"
    on       = "create"
    message  = "create_mode requires backup.type \"Continuous\", but it is ${backup.type}"
    remedy   = "Set backup.type to \"Continuous\", or remove create_mode."
    error    = "`create_mode` can only be defined when"
  }
}

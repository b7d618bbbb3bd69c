resource "azurerm_postgresql_flexible_server" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/postgres/resources/postgresql_flexible_server/resource.go"

  row "replication-role" {
    require  = !replication_role
    versions = ">= 3.43.0"
    on       = "create"
    message  = "a new server cannot have replication_role"
    remedy   = "Remove replication_role until the replica exists."
    error    = "`replication_role` cannot be set while creating"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/postgres/resources/postgresql_flexible_server/r_create.go"
  }

  row "source-server-id-required" {
    when     = one_of(create_mode, "PointInTimeRestore", "GeoRestore", "Replica")
    require  = source_server_id
    versions = ">= 3.0.0"
    on       = "create"
    message  = "create_mode ${create_mode} requires source_server_id"
    remedy   = "Set source_server_id, or change create_mode."
    error    = "`source_server_id` is required when"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/postgres/resources/postgresql_flexible_server/r_create.go"
  }

  row "restore-time-required" {
    when     = one_of(create_mode, "PointInTimeRestore", "GeoRestore")
    require  = point_in_time_restore_time_in_utc
    versions = ">= 3.0.0"
    on       = "create"
    message  = "create_mode ${create_mode} requires point_in_time_restore_time_in_utc"
    remedy   = "Set point_in_time_restore_time_in_utc, or change create_mode."
    error    = "`point_in_time_restore_time_in_utc` is required when"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/postgres/resources/postgresql_flexible_server/r_create.go"
  }

  row "administrator-login-required" {
    when     = (!create_mode || create_mode == "Default") && authentication.password_auth_enabled != false
    require  = administrator_login
    versions = ">= 3.0.0"
    on       = "create"
    message  = "a server with create_mode \"Default\" requires administrator_login"
    remedy   = "Set administrator_login."
    error    = "`administrator_login` is required when"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/postgres/resources/postgresql_flexible_server/r_create.go"
  }

  row "administrator-password-required" {
    when     = (!create_mode || create_mode == "Default") && authentication.password_auth_enabled != false
    require  = administrator_password || administrator_password_wo != null
    versions = ">= 3.0.0"
    on       = "create"
    message  = "a server with create_mode \"Default\" requires administrator_password"
    remedy   = "Set administrator_password."
    error    = "is required when `create_mode` is `Default`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/postgres/resources/postgresql_flexible_server/r_create.go"
  }

  row "password-authentication-disabled" {
    when     = (!create_mode || create_mode == "Default") && authentication.password_auth_enabled == false
    require  = !administrator_login && !administrator_password
    versions = ">= 3.45.0"
    on       = "create"
    message  = "password_auth_enabled = false conflicts with administrator_login and administrator_password"
    remedy   = "Remove administrator_login and administrator_password."
    error    = "when `authentication.password_auth_enabled` is set to `false`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/postgres/resources/postgresql_flexible_server/r_create.go"
  }

  row "sku-name-required" {
    when     = !create_mode || create_mode == "Default"
    require  = sku_name
    versions = ">= 3.0.0"
    on       = "create"
    message  = "a server with create_mode \"Default\" requires sku_name"
    remedy   = "Set sku_name."
    error    = "`sku_name` is required when"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/postgres/resources/postgresql_flexible_server/r_create.go"
  }

  row "version-required" {
    when     = !create_mode || create_mode == "Default"
    require  = version
    versions = ">= 3.0.0"
    on       = "create"
    message  = "a server with create_mode \"Default\" requires version"
    remedy   = "Set version."
    error    = "`version` is required when"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/postgres/resources/postgresql_flexible_server/r_create.go"
  }

  row "storage-mb-required" {
    when     = !create_mode || create_mode == "Default"
    require  = storage_mb
    versions = ">= 3.0.0, < 3.93.0"
    on       = "create"
    message  = "a server with create_mode \"Default\" requires storage_mb"
    remedy   = "Set storage_mb."
    error    = "`storage_mb` is required when"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.92.0/internal/services/postgres/postgresql_flexible_server_resource.go"
  }

  row "zone-changed" {
    when = (
      zone &&
      (
        !high_availability.standby_availability_zone && !prior.high_availability.standby_availability_zone ||
        high_availability.standby_availability_zone == prior.high_availability.standby_availability_zone
      )
    )
    require  = !changed(zone)
    versions = ">= 3.2.0"
    on       = "update"
    message  = "zone can change only by an exchange with high_availability.standby_availability_zone"
    remedy   = "Restore zone, or add zone to ignore_changes."
    error    = "`zone` can only be changed when exchanged"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/postgres/resources/postgresql_flexible_server/r_update.go"
  }

  row "zone-removed" {
    when = (
      changed(zone) &&
      prior.zone &&
      (
        !high_availability.standby_availability_zone && !prior.high_availability.standby_availability_zone ||
        high_availability.standby_availability_zone == prior.high_availability.standby_availability_zone
      )
    )
    require  = zone
    versions = ">= 3.2.0"
    on       = "update"
    message  = "zone is omitted, but the server has a zone, which cannot be removed"
    remedy   = "Set zone to the current zone of the server, or add zone to ignore_changes."
    error    = "`zone` can only be changed when exchanged"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/postgres/resources/postgresql_flexible_server/r_update.go"
  }

  row "standby-zone-changed" {
    when = (
      changed(high_availability.standby_availability_zone) &&
      zone == prior.zone &&
      high_availability.mode == "ZoneRedundant"
    )
    require  = prior.high_availability.mode != "ZoneRedundant"
    versions = ">= 3.2.0"
    on       = "update"
    message  = "high_availability.standby_availability_zone can change only by an exchange with zone"
    remedy   = "Restore standby_availability_zone, or add it to ignore_changes."
    error    = "standby_availability_zone` can only be changed when exchanged"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/postgres/resources/postgresql_flexible_server/r_update.go"
  }

  row "replication-role-update" {
    when     = changed(replication_role) && replication_role
    require  = create_mode == "Replica"
    versions = ">= 3.43.0"
    on       = "update"
    message  = "replication_role requires create_mode \"Replica\", but it is ${create_mode}"
    remedy   = "Set create_mode to \"Replica\", or remove replication_role."
    error    = "`replication_role` only can be updated to `None`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/postgres/resources/postgresql_flexible_server/r_update.go"
  }

  row "storage-tier-32768" {
    when     = storage_tier && storage_mb == 32768
    require  = one_of(storage_tier, "P4", "P6", "P10", "P15", "P20", "P30", "P40", "P50")
    versions = ">= 3.93.0"
    on       = "plan"
    message  = "storage_mb ${storage_mb} requires storage_tier P4 to P50, but it is ${storage_tier}"
    remedy   = "Set storage_tier to \"P4\", or remove it."
    error    = "invalid 'storage_tier'"
  }

  row "storage-tier-65536" {
    when     = storage_tier && storage_mb == 65536
    require  = one_of(storage_tier, "P6", "P10", "P15", "P20", "P30", "P40", "P50")
    versions = ">= 3.93.0"
    on       = "plan"
    message  = "storage_mb ${storage_mb} requires storage_tier P6 to P50, but it is ${storage_tier}"
    remedy   = "Set storage_tier to \"P6\", or remove it."
    error    = "invalid 'storage_tier'"
  }

  row "storage-tier-131072" {
    when     = storage_tier && storage_mb == 131072
    require  = one_of(storage_tier, "P10", "P15", "P20", "P30", "P40", "P50")
    versions = ">= 3.93.0"
    on       = "plan"
    message  = "storage_mb ${storage_mb} requires storage_tier P10 to P50, but it is ${storage_tier}"
    remedy   = "Set storage_tier to \"P10\", or remove it."
    error    = "invalid 'storage_tier'"
  }

  row "storage-tier-262144" {
    when     = storage_tier && storage_mb == 262144
    require  = one_of(storage_tier, "P15", "P20", "P30", "P40", "P50")
    versions = ">= 3.93.0"
    on       = "plan"
    message  = "storage_mb ${storage_mb} requires storage_tier P15 to P50, but it is ${storage_tier}"
    remedy   = "Set storage_tier to \"P15\", or remove it."
    error    = "invalid 'storage_tier'"
  }

  row "storage-tier-524288" {
    when     = storage_tier && storage_mb == 524288
    require  = one_of(storage_tier, "P20", "P30", "P40", "P50")
    versions = ">= 3.93.0"
    on       = "plan"
    message  = "storage_mb ${storage_mb} requires storage_tier P20 to P50, but it is ${storage_tier}"
    remedy   = "Set storage_tier to \"P20\", or remove it."
    error    = "invalid 'storage_tier'"
  }

  row "storage-tier-1048576" {
    when     = storage_tier && storage_mb == 1048576
    require  = one_of(storage_tier, "P30", "P40", "P50")
    versions = ">= 3.93.0"
    on       = "plan"
    message  = "storage_mb ${storage_mb} requires storage_tier P30 to P50, but it is ${storage_tier}"
    remedy   = "Set storage_tier to \"P30\", or remove it."
    error    = "invalid 'storage_tier'"
  }

  row "storage-tier-2097152" {
    when     = storage_tier && storage_mb == 2097152
    require  = one_of(storage_tier, "P40", "P50")
    versions = ">= 3.93.0"
    on       = "plan"
    message  = "storage_mb ${storage_mb} requires storage_tier P40 to P50, but it is ${storage_tier}"
    remedy   = "Set storage_tier to \"P40\", or remove it."
    error    = "invalid 'storage_tier'"
  }

  row "storage-tier-4193280" {
    when     = storage_tier && one_of(storage_mb, 4193280, 4194304)
    require  = storage_tier == "P50"
    versions = ">= 3.93.0"
    on       = "plan"
    message  = "storage_mb ${storage_mb} requires storage_tier P50, but it is ${storage_tier}"
    remedy   = "Set storage_tier to \"P50\", or remove it."
    error    = "invalid 'storage_tier'"
  }

  row "storage-tier-8388608" {
    when     = storage_tier && storage_mb == 8388608
    require  = one_of(storage_tier, "P60", "P70", "P80")
    versions = ">= 3.93.0"
    on       = "plan"
    message  = "storage_mb ${storage_mb} requires storage_tier P60 to P80, but it is ${storage_tier}"
    remedy   = "Set storage_tier to \"P60\", or remove it."
    error    = "invalid 'storage_tier'"
  }

  row "storage-tier-16777216" {
    when     = storage_tier && storage_mb == 16777216
    require  = one_of(storage_tier, "P70", "P80")
    versions = ">= 3.93.0"
    on       = "plan"
    message  = "storage_mb ${storage_mb} requires storage_tier P70 to P80, but it is ${storage_tier}"
    remedy   = "Set storage_tier to \"P70\", or remove it."
    error    = "invalid 'storage_tier'"
  }

  row "storage-tier-33553408" {
    when     = storage_tier && storage_mb == 33553408
    require  = storage_tier == "P80"
    versions = ">= 3.93.0"
    on       = "plan"
    message  = "storage_mb ${storage_mb} requires storage_tier P80, but it is ${storage_tier}"
    remedy   = "Set storage_tier to \"P80\", or remove it."
    error    = "invalid 'storage_tier'"
  }

  row "premium-v2-version" {
    when     = storage_type == "PremiumV2_LRS"
    require  = !one_of(version, "11", "12", "13")
    versions = ">= 5.4.0"
    on       = "plan"
    message  = "storage_type \"PremiumV2_LRS\" does not support version ${version}"
    remedy   = "Set version to \"14\" or later, or remove storage_type."
    error    = "is not supported when `storage_type` is `PremiumV2_LRS`"
  }

  row "premium-v2-burstable" {
    when     = storage_type == "PremiumV2_LRS"
    require  = !matches(sku_name, "^B_")
    versions = ">= 5.4.0"
    on       = "plan"
    message  = "storage_type \"PremiumV2_LRS\" does not support the burstable sku_name ${sku_name}"
    remedy   = "Use a GP or MO sku_name, or remove storage_type."
    error    = "burstable compute tier is not supported"
  }

  row "premium-v2-storage-tier" {
    when     = storage_type == "PremiumV2_LRS"
    require  = !storage_tier
    versions = ">= 5.4.0"
    on       = "plan"
    message  = "storage_type \"PremiumV2_LRS\" does not support storage_tier"
    remedy   = "Remove storage_tier."
    error    = "`storage_tier` is not supported when"
  }

  row "premium-v2-auto-grow" {
    when     = storage_type == "PremiumV2_LRS"
    require  = !auto_grow_enabled
    versions = ">= 5.4.0"
    on       = "plan"
    message  = "storage_type \"PremiumV2_LRS\" does not support auto_grow_enabled"
    remedy   = "Remove auto_grow_enabled."
    error    = "`auto_grow_enabled` is not supported when"
  }

  row "premium-v2-geo-redundant-key" {
    when     = storage_type == "PremiumV2_LRS"
    require  = !(geo_redundant_backup_enabled && customer_managed_key)
    versions = ">= 5.4.0"
    on       = "plan"
    message  = "storage_type \"PremiumV2_LRS\" does not support geo_redundant_backup_enabled with customer_managed_key"
    remedy   = "Remove geo_redundant_backup_enabled or customer_managed_key."
    error    = "with `customer_managed_key` is not supported"
  }

  row "storage-iops-required" {
    when     = storage_type == "PremiumV2_LRS" && (!create_mode || create_mode == "Default")
    require  = storage_iops != null
    versions = ">= 5.4.0"
    on       = "plan"
    message  = "storage_type \"PremiumV2_LRS\" requires storage_iops"
    remedy   = "Set storage_iops."
    error    = "`storage_iops` is required when"
  }

  row "storage-iops-type" {
    when     = storage_iops
    require  = storage_type == "PremiumV2_LRS"
    versions = ">= 5.4.0"
    on       = "plan"
    message  = "storage_iops requires storage_type \"PremiumV2_LRS\", but it is ${storage_type}"
    remedy   = "Set storage_type to \"PremiumV2_LRS\", or remove storage_iops."
    error    = "`storage_iops` is only supported when"
  }

  row "storage-throughput-required" {
    when     = storage_type == "PremiumV2_LRS" && (!create_mode || create_mode == "Default")
    require  = storage_throughput != null
    versions = ">= 5.4.0"
    on       = "plan"
    message  = "storage_type \"PremiumV2_LRS\" requires storage_throughput"
    remedy   = "Set storage_throughput."
    error    = "`storage_throughput` is required when"
  }

  row "storage-throughput-type" {
    when     = storage_throughput
    require  = storage_type == "PremiumV2_LRS"
    versions = ">= 5.4.0"
    on       = "plan"
    message  = "storage_throughput requires storage_type \"PremiumV2_LRS\", but it is ${storage_type}"
    remedy   = "Set storage_type to \"PremiumV2_LRS\", or remove storage_throughput."
    error    = "`storage_throughput` is only supported when"
  }

  row "storage-size" {
    when = storage_mb && storage_type != "PremiumV2_LRS"
    require = (
      one_of(storage_mb,
        32768, 65536, 131072, 262144, 524288, 1048576, 2097152, 4193280, 4194304, 8388608, 16777216, 33553408,
      )
    )
    versions = ">= 5.8.0"
    on       = "plan"
    message  = "storage_mb is ${storage_mb}, expected a power of 2 from 32768 to 16777216, 4193280 or 33553408"
    remedy   = "Set storage_mb to one of these sizes, such as 32768 or 65536."
    error    = "`storage_mb` must be one of"
  }

  row "cluster-create-mode" {
    when     = cluster
    require  = !create_mode || create_mode == "Default"
    versions = ">= 4.60.0"
    on       = "plan"
    message  = "cluster requires create_mode \"Default\", but it is ${create_mode}"
    remedy   = "Set create_mode to \"Default\", or remove cluster."
    error    = "`cluster` is only supported when `create_mode`"
  }

  row "cluster-version" {
    when     = cluster
    require  = version >= 17
    versions = ">= 4.60.0"
    on       = "plan"
    message  = "cluster requires version 17 or later, but it is ${version}"
    remedy   = "Set version to \"17\" or later, or remove cluster."
    error    = "`cluster` is only supported for PostgreSQL major version"
  }

  row "system-assigned-identity-ids" {
    when     = identity.type == "SystemAssigned"
    require  = !identity.identity_ids
    versions = ">= 4.60.0"
    on       = "create"
    message  = "identity.type \"SystemAssigned\" conflicts with identity_ids"
    remedy   = "Remove identity.identity_ids, or set identity.type to \"UserAssigned\"."
    error    = "expanding `identity`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/postgres/resources/postgresql_flexible_server/r_create.go"
  }
}

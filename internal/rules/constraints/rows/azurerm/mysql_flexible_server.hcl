resource "azurerm_mysql_flexible_server" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/mysql/resources/mysql_flexible_server/r_create.go"

  row "replication-role" {
    require  = !replication_role
    versions = ">= 3.0.0"
    on       = "create"
    message  = "a new server cannot have replication_role"
    remedy   = "Remove replication_role until the replica exists."
    error    = "`replication_role` cannot be set while creating"
  }

  row "source-server-id-required" {
    when     = one_of(create_mode, "PointInTimeRestore", "GeoRestore", "Replica")
    require  = source_server_id
    versions = ">= 3.0.0"
    on       = "create"
    message  = "create_mode ${create_mode} requires source_server_id"
    remedy   = "Set source_server_id, or change create_mode."
    error    = "`source_server_id` is required when"
  }

  row "restore-time-required" {
    when     = create_mode == "PointInTimeRestore"
    require  = point_in_time_restore_time_in_utc
    versions = ">= 3.0.0"
    on       = "create"
    message  = "create_mode ${create_mode} requires point_in_time_restore_time_in_utc"
    remedy   = "Set point_in_time_restore_time_in_utc, or change create_mode."
    error    = "`point_in_time_restore_time_in_utc` is required when"
  }

  row "administrator-login-required" {
    when     = !create_mode || create_mode == "Default"
    require  = administrator_login
    versions = ">= 3.0.0"
    on       = "create"
    message  = "a server with create_mode \"Default\" requires administrator_login"
    remedy   = "Set administrator_login."
    error    = "`administrator_login` is required when"
  }

  row "administrator-password-required" {
    when     = !create_mode || create_mode == "Default"
    require  = administrator_password || administrator_password_wo != null
    versions = ">= 3.0.0"
    on       = "create"
    message  = "a server with create_mode \"Default\" requires administrator_password"
    remedy   = "Set administrator_password."
    error    = "`administrator_password` is required when"
  }

  row "sku-name-required" {
    when     = !create_mode || create_mode == "Default"
    require  = sku_name
    versions = ">= 3.0.0"
    on       = "create"
    message  = "a server with create_mode \"Default\" requires sku_name"
    remedy   = "Set sku_name."
    error    = "`sku_name` is required when"
  }

  row "iops-conflict" {
    block    = storage
    when     = iops
    require  = !io_scaling_enabled
    versions = ">= 3.75.0"
    on       = "create"
    message  = "storage cannot have both iops and io_scaling_enabled"
    remedy   = "Remove iops or io_scaling_enabled."
    error    = "`iops` can not be set if `io_scaling_enabled`"
  }

  row "zone-changed" {
    when     = changed(zone) && zone && !high_availability
    require  = prior.high_availability
    versions = ">= 3.0.0"
    on       = "update"
    message  = "zone can change only by an exchange with high_availability.standby_availability_zone"
    remedy   = "Restore zone, or add zone to ignore_changes."
    error    = "`zone` cannot be changed independently"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/mysql/resources/mysql_flexible_server/r_update.go"
  }
}

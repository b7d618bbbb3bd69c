resource "azurerm_mssql_server" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/mssql/resources/mssql_server/r_create.go"

  row "administrator-password" {
    when     = administrator_login
    require  = administrator_login_password || administrator_login_password_wo != null
    versions = ">= 4.21.0"
    on       = "create"
    message  = "administrator_login requires a password"
    remedy   = "Set administrator_login_password or administrator_login_password_wo."
    error    = "to be set when `administrator_login` is specified"
  }

  row "minimum-tls-version-disabled" {
    when     = changed(minimum_tls_version) && one_of(prior.minimum_tls_version, "1.0", "1.1", "1.2")
    require  = minimum_tls_version != "Disabled"
    versions = ">= 3.19.0, < 5.0.0"
    on       = "update"
    message  = "minimum_tls_version cannot change to \"Disabled\" after it has been set"
    remedy   = "Set minimum_tls_version to \"1.2\"."
    error    = "`minimum_tls_version` cannot be removed once set"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.81.0/internal/services/mssql/mssql_server_resource.go"
  }

  row "password-with-entra-only" {
    when     = prior.azuread_administrator.azuread_authentication_only
    require  = !changed(administrator_login_password)
    versions = ">= 3.0.0"
    on       = "update"
    message  = "administrator_login_password cannot change while the server has azuread_authentication_only = true"
    remedy   = "Apply azuread_authentication_only = false first, or restore administrator_login_password."
    error    = "`administrator_login_password` cannot be changed once"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/mssql/resources/mssql_server/r_read.go"
  }
}

resource "azurerm_mssql_database" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/mssql/resources/mssql_database/r_create.go"

  row "serverless-license-type" {
    when     = matches(sku_name, "^GP_S_")
    require  = !license_type
    versions = ">= 3.0.0"
    on       = "apply"
    message  = "the serverless sku_name ${sku_name} conflicts with license_type"
    remedy   = "Remove license_type."
    error    = "serverless databases do not support license type"
  }

  row "creation-source-database-id-required" {
    when     = one_of(create_mode, "Copy", "PointInTimeRestore", "Secondary")
    require  = creation_source_database_id
    versions = ">= 3.0.0"
    on       = "create"
    message  = "create_mode ${create_mode} requires creation_source_database_id"
    remedy   = "Set creation_source_database_id, or change create_mode."
    error    = "'creation_source_database_id' is required for"
  }

  row "online-secondary-source-required" {
    when     = create_mode == "OnlineSecondary"
    require  = creation_source_database_id
    versions = ">= 3.84.0"
    on       = "create"
    message  = "create_mode ${create_mode} requires creation_source_database_id"
    remedy   = "Set creation_source_database_id, or change create_mode."
    error    = "'creation_source_database_id' is required for"
  }

  row "recover-database-id-required" {
    when     = create_mode == "Recovery"
    require  = recover_database_id
    versions = ">= 3.0.0"
    on       = "create"
    message  = "create_mode ${create_mode} requires recover_database_id"
    remedy   = "Set recover_database_id, or change create_mode."
    error    = "'recover_database_id' is required for"
  }

  row "restore-dropped-database-id-required" {
    when     = create_mode == "Restore"
    require  = restore_dropped_database_id
    versions = ">= 3.0.0"
    on       = "create"
    message  = "create_mode ${create_mode} requires restore_dropped_database_id"
    remedy   = "Set restore_dropped_database_id, or change create_mode."
    error    = "'restore_dropped_database_id' is required for"
  }

  row "restore-long-term-retention-backup-id-required" {
    when     = create_mode == "RestoreLongTermRetentionBackup"
    require  = restore_long_term_retention_backup_id
    versions = ">= 3.95.0"
    on       = "create"
    message  = "create_mode ${create_mode} requires restore_long_term_retention_backup_id"
    remedy   = "Set restore_long_term_retention_backup_id, or change create_mode."
    error    = "'restore_long_term_retention_backup_id' is required for"
  }

  row "secondary-max-size" {
    when     = one_of(create_mode, "Secondary", "OnlineSecondary")
    require  = !max_size_gb
    versions = ">= 3.0.0"
    on       = "create"
    message  = "create_mode ${create_mode} conflicts with max_size_gb"
    remedy   = "Remove max_size_gb."
    error    = "it is not possible to change maximum size"
  }

  row "restore-point-in-time-create-mode" {
    when     = restore_point_in_time
    require  = create_mode == "PointInTimeRestore"
    versions = ">= 3.0.0"
    on       = "create"
    message  = "restore_point_in_time requires create_mode \"PointInTimeRestore\", but it is ${create_mode}"
    remedy   = "Set create_mode to \"PointInTimeRestore\", or remove restore_point_in_time."
    error    = "'restore_point_in_time' is supported only for"
  }

  row "max-size" {
    when     = max_size_gb
    require  = has_format(max_size_gb, "whole") || max_size_gb < 0.55
    versions = ">= 4.38.0"
    on       = "create"
    message  = "max_size_gb is ${max_size_gb}, expected 0.1, 0.5 or an integer"
    remedy   = "Set max_size_gb to an integer."
    error    = "`max_size_gb` allows `0.1`, `0.5` and positive integers"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/mssql/resources/mssql_database/r_read.go"
  }

  row "encryption-disabled" {
    when     = transparent_data_encryption_enabled == false
    require  = matches(sku_name, "(?i)^dw")
    versions = ">= 3.0.0"
    on       = "plan"
    message  = "transparent_data_encryption_enabled = false requires a DW sku_name, but it is ${sku_name}"
    remedy   = "Remove transparent_data_encryption_enabled."
    error    = "transparent data encryption can only be disabled on Data Warehouse SKUs"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/mssql/resources/mssql_database/resource.go"
  }

  row "enclave-sku" {
    when     = enclave_type == "VBS"
    require  = !matches(sku_name, "(?i)^dw|_dc_")
    versions = ">= 3.84.0"
    on       = "plan"
    message  = "sku_name ${sku_name} does not support enclave_type \"VBS\""
    remedy   = "Remove enclave_type, or change sku_name."
    error    = "enclaves are not supported for the"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/mssql/resources/mssql_database/resource.go"
  }

  row "warehouse-key" {
    when     = matches(sku_name, "(?i)^dw")
    require  = !transparent_data_encryption_key_vault_key_id
    versions = ">= 3.103.0"
    on       = "plan"
    message  = "sku_name ${sku_name} does not support transparent_data_encryption_key_vault_key_id"
    remedy   = "Remove transparent_data_encryption_key_vault_key_id."
    error    = "database-level CMK is not supported"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/mssql/resources/mssql_database/resource.go"
  }

  row "warehouse-key-rotation" {
    when     = matches(sku_name, "(?i)^dw")
    require  = !transparent_data_encryption_key_automatic_rotation_enabled
    versions = ">= 3.103.0"
    on       = "plan"
    message  = "sku_name ${sku_name} does not support transparent_data_encryption_key_automatic_rotation_enabled"
    remedy   = "Remove transparent_data_encryption_key_automatic_rotation_enabled."
    error    = "should not be specified when using Data Warehouse SKUs"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/mssql/resources/mssql_database/resource.go"
  }

  row "min-capacity-sku" {
    when     = min_capacity > 0
    require  = matches(sku_name, "^(GP|HS)_S_")
    versions = ">= 4.48.0"
    on       = "plan"
    message  = "min_capacity requires a serverless sku_name, but it is ${sku_name}"
    remedy   = "Remove min_capacity, or use a serverless sku_name such as \"GP_S_Gen5_2\"."
    error    = "`min_capacity` should only be specified when"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/mssql/resources/mssql_database/resource.go"
  }

  row "auto-pause-delay-in-minutes-sku" {
    when     = auto_pause_delay_in_minutes > 0
    require  = matches(sku_name, "^(GP|HS)_S_")
    versions = ">= 4.48.0"
    on       = "plan"
    message  = "auto_pause_delay_in_minutes requires a serverless sku_name, but it is ${sku_name}"
    remedy   = "Remove auto_pause_delay_in_minutes, or use a serverless sku_name such as \"GP_S_Gen5_2\"."
    error    = "`auto_pause_delay_in_minutes` should only be specified when"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/mssql/resources/mssql_database/resource.go"
  }
}

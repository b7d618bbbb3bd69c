resource "azurerm_redis_cache" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/redis/resources/redis_cache/r_expand.go"

  row "rdb-backup-sku-name" {
    when     = redis_configuration.rdb_backup_enabled
    require  = one_of_ignoring_case(sku_name, "Premium")
    versions = ">= 3.66.0"
    on       = "create"
    message  = "redis_configuration.rdb_backup_enabled requires sku_name \"Premium\", but it is ${sku_name}"
    remedy   = "Set sku_name to \"Premium\", or remove redis_configuration.rdb_backup_enabled."
    error    = "`rdb_backup_enabled` property requires a `Premium` sku"
  }

  row "rdb-backup-storage" {
    when     = sku_name == "Premium" && redis_configuration.rdb_backup_enabled
    require  = redis_configuration.rdb_storage_connection_string
    versions = ">= 3.0.0"
    on       = "create"
    message  = "rdb_backup_enabled requires rdb_storage_connection_string"
    remedy   = "Set redis_configuration.rdb_storage_connection_string."
    error    = "rdb_storage_connection_string property must be set"
  }

  row "authentication-subnet" {
    when     = redis_configuration.authentication_enabled == false
    require  = subnet_id
    versions = ">= 4.0.0"
    on       = "create"
    message  = "redis_configuration.authentication_enabled = false requires subnet_id"
    remedy   = "Set subnet_id, or remove authentication_enabled."
    error    = "to `false` when `subnet_id` is not set"
  }

  row "enable-authentication-subnet" {
    when     = redis_configuration.enable_authentication == false
    require  = subnet_id
    versions = ">= 3.0.0, < 3.114.0"
    on       = "create"
    message  = "redis_configuration.enable_authentication = false requires subnet_id"
    remedy   = "Set subnet_id, or remove enable_authentication."
    error    = "to `false` when `subnet_id` is not set"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.113.0/internal/services/redis/redis_cache_resource.go"
  }

  row "access-keys-disabled" {
    when     = access_keys_authentication_enabled == false
    require  = redis_configuration.active_directory_authentication_enabled
    versions = ">= 4.0.0"
    on       = "plan"
    message  = "access_keys_authentication_enabled = false requires Microsoft Entra authentication"
    remedy   = "Set redis_configuration.active_directory_authentication_enabled = true."
    error    = "must be enabled in order to disable `access_keys_authentication_enabled`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/redis/resources/redis_cache/resource.go"
  }

  row "premium-size" {
    when     = sku_name == "Premium"
    require  = one_of_ignoring_case(family, "P") && capacity >= 1 && capacity <= 5
    versions = ">= 4.24.0"
    on       = "plan"
    message  = "sku_name \"Premium\" requires family \"P\" and capacity 1 to 5, but they are ${family} and ${capacity}"
    remedy   = "Set family to \"P\" and capacity to a value from 1 to 5."
    error    = "invalid combination of `sku_name`, `family`, and `capacity`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/redis/resources/redis_cache/resource.go"
  }

  row "standard-size" {
    when     = one_of(sku_name, "Basic", "Standard")
    require  = one_of_ignoring_case(family, "C") && capacity <= 6
    versions = ">= 4.24.0"
    on       = "plan"
    message  = "sku_name ${sku_name} requires family \"C\" and capacity 0 to 6, but they are ${family} and ${capacity}"
    remedy   = "Set family to \"C\" and capacity to a value from 0 to 6."
    error    = "invalid combination of `sku_name`, `family`, and `capacity`"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/redis/resources/redis_cache/resource.go"
  }
}

resource "azurerm_managed_redis" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/managedredis/resources/managed_redis/r_schema.go"

  row "default-database" {
    require  = default_database
    versions = ">= 4.61.0"
    on       = "create"
    message  = "a new instance requires a default_database block"
    remedy   = "Add a default_database block."
    error    = "`default_database` must be provided"
  }

  row "geo-replication-sku" {
    when     = default_database.geo_replication_group_name
    require  = !one_of(sku_name, "Balanced_B0", "Balanced_B1")
    versions = ">= 4.50.0"
    on       = "plan"
    message  = "sku_name ${sku_name} does not support geo_replication_group_name"
    remedy   = "Set sku_name to \"Balanced_B3\" or larger, or remove geo_replication_group_name."
    error    = "does not support geo-replication"
  }

  row "geo-replication-modules" {
    block    = default_database
    when     = geo_replication_group_name
    require  = every(module, one_of(name, "RediSearch", "RedisJSON"))
    versions = ">= 4.50.0"
    on       = "plan"
    message  = "geo_replication_group_name supports only the modules \"RediSearch\" and \"RedisJSON\""
    remedy   = "Remove the other module blocks, or geo_replication_group_name."
    error    = "only following modules are supported"
  }

  row "search-eviction-policy" {
    block    = default_database
    when     = some(module, name == "RediSearch")
    require  = eviction_policy == "NoEviction"
    versions = ">= 4.50.0"
    on       = "plan"
    message  = "the module \"RediSearch\" requires eviction_policy \"NoEviction\", but it is ${eviction_policy}"
    remedy   = "Set eviction_policy to \"NoEviction\"."
    error    = "eviction_policy must be set to NoEviction"
  }

  row "search-clustering-policy" {
    block    = default_database
    when     = some(module, name == "RediSearch")
    require  = clustering_policy == "EnterpriseCluster"
    versions = ">= 4.50.0"
    on       = "plan"
    message  = "the module \"RediSearch\" requires clustering_policy \"EnterpriseCluster\", not ${clustering_policy}"
    remedy   = "Set clustering_policy to \"EnterpriseCluster\"."
    error    = "clustering_policy must be set to EnterpriseCluster"
  }
}

resource "aws_elasticache_cluster" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/elasticache/cluster.go"

  row "cross-az-single-node" {
    when    = az_mode == "cross-az"
    require = num_cache_nodes != 1
    on      = "plan"
    message = "az_mode \"cross-az\" requires more than one node, but num_cache_nodes is 1"
    remedy  = "Increase num_cache_nodes, or set az_mode to \"single-az\"."
    error   = "az_mode \"cross-az\" is not supported with num_cache_nodes = 1"
  }

  row "redis-node-count" {
    when    = engine == "redis"
    require = num_cache_nodes <= 1
    on      = "plan"
    message = "engine ${engine} supports one node, but num_cache_nodes is ${num_cache_nodes}"
    remedy  = "Set num_cache_nodes to 1, or use aws_elasticache_replication_group."
    error   = "does not support num_cache_nodes > 1"
  }

  row "memcached-final-snapshot" {
    when     = engine == "memcached"
    require  = !final_snapshot_identifier
    versions = ">= 3.24.0"
    on       = "plan"
    message  = "final_snapshot_identifier conflicts with engine \"memcached\""
    remedy   = "Remove final_snapshot_identifier."
    error    = "does not support final_snapshot_identifier"
  }

  row "redis-version" {
    when     = engine == "redis"
    require  = matches(engine_version, "^[1-5]([.][0-9]+){2}$|^6[.]x|[6-9][.]([0-9]+|x)$")
    versions = ">= 4.12.0"
    on       = "plan"
    message  = "engine_version is ${engine_version}, but Redis takes MAJOR.MINOR from version 6, and MAJOR.MINOR.PATCH before"
    remedy   = "Set engine_version to a value such as \"7.1\" or \"5.0.6\"."
    error    = "For Redis v6 or higher"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/elasticache/engine_version.go"
  }

  row "memcached-version" {
    when     = engine == "memcached"
    require  = matches(engine_version, "^[0-9]+([.][0-9]+){2}$")
    versions = ">= 4.12.0"
    on       = "plan"
    message  = "engine_version is ${engine_version}, but Memcached takes MAJOR.MINOR.PATCH"
    remedy   = "Set engine_version to a value such as \"1.6.22\"."
    error    = "must be a version string matching"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/elasticache/engine_version.go"
  }
}

resource "aws_elasticache_replication_group" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/elasticache/replication_group.go"

  row "node-type-missing" {
    when     = !global_replication_group_id
    require  = node_type
    versions = ">= 3.32.0"
    on       = "create"
    message  = "a replication group requires node_type unless global_replication_group_id is set"
    remedy   = "Set node_type, such as \"cache.t4g.small\"."
    error    = "\"node_type\" is required unless \"global_replication_group_id\" is set"
  }

  row "multi-az-failover" {
    when     = multi_az_enabled
    require  = automatic_failover_enabled
    versions = ">= 3.38.0"
    on       = "plan"
    message  = "multi_az_enabled requires automatic_failover_enabled"
    remedy   = "Set automatic_failover_enabled to true, or remove multi_az_enabled."
    error    = "automatic_failover_enabled must be true if multi_az_enabled is true"
  }

  row "failover-cluster-count" {
    when     = automatic_failover_enabled
    require  = num_cache_clusters >= 2
    versions = ">= 5.59.0"
    on       = "plan"
    message  = "automatic_failover_enabled requires at least 2 nodes, but num_cache_clusters is ${num_cache_clusters}"
    remedy   = "Set num_cache_clusters to 2 or more, or set automatic_failover_enabled to false."
    error    = "must be at least 2 if automatic_failover_enabled is true"
  }

  row "deleted-token-set" {
    when     = auth_token_update_strategy == "DELETE"
    require  = !auth_token
    versions = ">= 6.31.0"
    on       = "plan"
    message  = "auth_token conflicts with auth_token_update_strategy \"DELETE\""
    remedy   = "Remove auth_token, or set auth_token_update_strategy to \"ROTATE\" or \"SET\"."
    error    = "must not be specified when \"auth_token_update_strategy\" is \"DELETE\""
  }

  row "strategy-without-token" {
    when     = one_of(auth_token_update_strategy, "SET", "ROTATE")
    require  = auth_token != null
    versions = ">= 6.31.0, < 6.62.0"
    on       = "plan"
    message  = "auth_token_update_strategy ${auth_token_update_strategy} requires auth_token"
    remedy   = "Set auth_token, or remove auth_token_update_strategy."
    error    = "\"auth_token\" must be specified"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.61.0/internal/service/elasticache/replication_group.go"
  }
}

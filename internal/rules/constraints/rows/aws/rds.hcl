resource "aws_db_instance" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/rds/instance.go"

  row "allocated-storage-missing" {
    when     = !replicate_source_db && !snapshot_identifier && !restore_to_point_in_time
    require  = allocated_storage
    versions = "< 6.74.0"
    on       = "create"
    message  = "an instance that is neither a replica nor restored from a snapshot or a point in time requires allocated_storage"
    remedy   = "Set allocated_storage to the size in GiB."
    error    = "\"allocated_storage\": required field is not set"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.73.0/internal/service/rds/instance.go"
  }

  row "engine-missing" {
    when     = !replicate_source_db && !snapshot_identifier && !restore_to_point_in_time
    require  = engine
    versions = "< 6.74.0"
    on       = "create"
    message  = "an instance that is neither a replica nor restored from a snapshot or a point in time requires engine"
    remedy   = "Set engine, such as \"postgres\"."
    error    = "\"engine\": required field is not set"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.73.0/internal/service/rds/instance.go"
  }

  row "username-missing" {
    when     = !replicate_source_db && !snapshot_identifier && !restore_to_point_in_time
    require  = username
    versions = "< 6.74.0"
    on       = "create"
    message  = "an instance that is neither a replica nor restored from a snapshot or a point in time requires username"
    remedy   = "Set username to the name of the master user."
    error    = "\"username\": required field is not set"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.73.0/internal/service/rds/instance.go"
  }

  row "password-missing" {
    when     = !replicate_source_db && !snapshot_identifier && !restore_to_point_in_time
    require  = password
    versions = "< 4.61.0"
    on       = "create"
    message  = "an instance that is neither a replica nor restored requires password in this provider version"
    remedy   = "Set password."
    error    = "\"password\": required field is not set"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v4.60.0/internal/service/rds/instance.go"
  }

  row "blue-green-engine" {
    when     = blue_green_update.enabled && engine
    require  = one_of(engine, "mariadb", "mysql", "postgres")
    versions = ">= 4.42.0"
    on       = "plan"
    message  = "blue_green_update supports \"mariadb\", \"mysql\" and \"postgres\", but engine is ${engine}"
    remedy   = "Remove blue_green_update."
    error    = "\"blue_green_update.enabled\" cannot be set when \"engine\" is"
  }

  row "blue-green-replica" {
    when     = blue_green_update.enabled
    require  = !replicate_source_db
    versions = ">= 4.42.0"
    on       = "plan"
    message  = "blue_green_update conflicts with replicate_source_db"
    remedy   = "Remove blue_green_update from the replica."
    error    = "\"blue_green_update.enabled\" cannot be set when \"replicate_source_db\" is set"
  }

  row "replica-subnet-group" {
    when     = db_subnet_group_name
    require  = matches(replicate_source_db, "^arn:")
    versions = ">= 5.81.0"
    on       = "plan"
    message  = "with db_subnet_group_name, replicate_source_db must be an ARN, but it is ${replicate_source_db}"
    remedy   = "Use the arn of the source instance, or remove db_subnet_group_name."
    error    = "\"replicate_source_db\" must be an ARN when \"db_subnet_group_name\" is set"
  }

  row "new-replication-source" {
    when    = changed(replicate_source_db) && !prior.replicate_source_db
    require = !replicate_source_db
    on      = "update"
    message = "replicate_source_db cannot be added to an existing instance"
    remedy  = "Remove replicate_source_db, or replace the instance with -replace."
    error   = "cannot elect new source database for replication"
  }
}

resource "aws_rds_cluster" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/rds/cluster.go"

  row "import-username-missing" {
    when    = s3_import && !snapshot_identifier
    require = master_username
    on      = "create"
    message = "s3_import requires master_username"
    remedy  = "Set master_username."
    error   = "\"master_username\": required field is not set"
  }

  row "global-cluster-change" {
    when    = changed(global_cluster_identifier) && prior.global_cluster_identifier
    require = !global_cluster_identifier
    on      = "update"
    message = "an existing cluster cannot move to another global cluster"
    remedy  = "Restore global_cluster_identifier, or replace the cluster with -replace."
    error   = "cannot be migrated between existing RDS Global Clusters"
  }

  row "global-cluster-added" {
    when    = changed(global_cluster_identifier) && !prior.global_cluster_identifier
    require = !global_cluster_identifier
    on      = "update"
    message = "an existing cluster cannot be added to a global cluster"
    remedy  = "Remove global_cluster_identifier, and set source_db_cluster_identifier in aws_rds_global_cluster."
    error   = "cannot be added to an existing RDS Global Cluster"
  }
}

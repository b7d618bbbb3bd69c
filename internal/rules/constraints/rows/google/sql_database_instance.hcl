resource "google_sql_database_instance" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/sql/resource_sql_database_instance.go"

  row "point-in-time-recovery-engine" {
    when     = !matches(database_version, "POSTGRES|SQLSERVER")
    require  = !settings.backup_configuration.point_in_time_recovery_enabled
    versions = ">= 4.51.0"
    on       = "plan"
    message  = "point_in_time_recovery_enabled applies to PostgreSQL and SQL Server, but database_version is ${database_version}"
    remedy   = "For MySQL, replace point_in_time_recovery_enabled with binary_log_enabled."
    error    = "point_in_time_recovery_enabled is only available for the following"
  }

  row "point-in-time-recovery-postgres" {
    when     = !matches(database_version, "POSTGRES")
    require  = !settings.backup_configuration.point_in_time_recovery_enabled
    versions = ">= 3.42.0, < 4.49.0"
    on       = "plan"
    message  = "point_in_time_recovery_enabled applies only to PostgreSQL, but database_version is ${database_version}"
    remedy   = "Remove point_in_time_recovery_enabled. For MySQL, set binary_log_enabled."
    error    = "point_in_time_recovery_enabled is only available for Postgres"
    source   = "https://github.com/hashicorp/terraform-provider-google/blob/v4.48.0/google/resource_sql_database_instance.go"
  }

  row "query-insights-postgres" {
    when     = !matches(database_version, "POSTGRES")
    require  = !settings.insights_config.query_insights_enabled
    versions = ">= 3.58.0, < 4.22.0"
    on       = "plan"
    message  = "query_insights_enabled applies only to PostgreSQL in this provider version"
    remedy   = "Remove query_insights_enabled, or upgrade the provider."
    error    = "query_insights_enabled is only available for Postgres"
    source   = "https://github.com/hashicorp/terraform-provider-google/blob/v4.21.0/google/resource_sql_database_instance.go"
  }

  row "customer-managed-directory" {
    block    = settings.active_directory_config
    when     = mode == "CUSTOMER_MANAGED_ACTIVE_DIRECTORY"
    require  = dns_servers && admin_credential_secret_name && organizational_unit
    versions = ">= 7.38.0"
    on       = "plan"
    message  = "a customer-managed directory requires dns_servers, admin_credential_secret_name and organizational_unit"
    remedy   = "Set dns_servers, admin_credential_secret_name and organizational_unit in active_directory_config."
    error    = "must all be provided when mode is CUSTOMER_MANAGED_ACTIVE_DIRECTORY"
  }

  row "promotion-with-master-instance-name" {
    when     = prior.instance_type == "READ_REPLICA_INSTANCE" && instance_type == "CLOUD_SQL_INSTANCE"
    require  = master_instance_name == null
    versions = ">= 4.54.0"
    on       = "update"
    message  = "promoting a replica to instance_type \"CLOUD_SQL_INSTANCE\" conflicts with master_instance_name"
    remedy   = "Remove master_instance_name in the same change."
    error    = "Please remove master_instance_name and try again"
  }

  row "promotion-with-replica-configuration" {
    when     = prior.instance_type == "READ_REPLICA_INSTANCE" && instance_type == "CLOUD_SQL_INSTANCE"
    require  = !replica_configuration
    versions = ">= 4.54.0"
    on       = "update"
    message  = "promoting a replica to instance_type \"CLOUD_SQL_INSTANCE\" conflicts with replica_configuration"
    remedy   = "Remove replica_configuration in the same change."
    error    = "Please remove replica_configuration and try again"
  }

  row "blue-green-new-target" {
    when     = !prior.blue_green_deployment
    require  = blue_green_deployment.active_environment != "TARGET"
    versions = ">= 8.10.0"
    on       = "update"
    message  = "a new blue_green_deployment must start with active_environment \"SOURCE\""
    remedy   = "Apply with active_environment \"SOURCE\" first, then change it to \"TARGET\"."
    error    = "initial value must be \"SOURCE\""
  }

  row "blue-green-version-change" {
    when     = changed(database_version) && blue_green_deployment
    require  = blue_green_deployment.active_environment == "TARGET"
    versions = ">= 8.10.0"
    on       = "update"
    message  = "database_version cannot change while blue_green_deployment.active_environment is \"SOURCE\""
    remedy   = "Set active_environment to \"TARGET\" in the same change."
    error    = "cannot change database_version while active_environment is"
  }

  row "blue-green-revert" {
    when     = prior.blue_green_deployment.active_environment == "TARGET" && blue_green_deployment
    require  = blue_green_deployment.active_environment == "TARGET"
    versions = ">= 8.10.0"
    on       = "update"
    message  = "blue_green_deployment.active_environment cannot return from \"TARGET\" to \"SOURCE\""
    remedy   = "Keep active_environment \"TARGET\", or remove blue_green_deployment."
    error    = "switchover is irreversible"
  }

  row "blue-green-deployment-name" {
    require  = blue_green_deployment.deployment_name == prior.blue_green_deployment.deployment_name
    versions = ">= 8.10.0"
    on       = "update"
    message  = "blue_green_deployment.deployment_name cannot change while the deployment exists"
    remedy   = "Restore deployment_name, or remove blue_green_deployment and add it again in a later apply."
    error    = "already has a blue-green deployment"
  }

  row "blue-green-target-database-version" {
    require  = blue_green_deployment.target_database_version == prior.blue_green_deployment.target_database_version
    versions = ">= 8.10.0"
    on       = "update"
    message  = "blue_green_deployment.target_database_version cannot change while the deployment exists"
    remedy   = "Restore target_database_version, or remove blue_green_deployment and add it again in a later apply."
    error    = "target_database_version is immutable"
  }

  row "blue-green-description" {
    require  = blue_green_deployment.description == prior.blue_green_deployment.description
    versions = ">= 8.12.0"
    on       = "update"
    message  = "blue_green_deployment.description cannot change while the deployment exists"
    remedy   = "Restore description, or remove blue_green_deployment and add it again in a later apply."
    error    = "description is immutable"
  }
}

resource "alicloud_db_database" {
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_db_database.go"

  row "name-missing" {
    require  = data_base_name || name
    versions = ">= 1.267.0"
    on       = "create"
    message  = "a database requires data_base_name"
    remedy   = "Set data_base_name."
    error    = "\"name\" or \"data_base_name\" must be set"
  }
}

resource "alicloud_rds_account" {
  also   = ["alicloud_db_account"]
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_rds_account.go"

  row "name-missing" {
    require  = account_name || name
    versions = ">= 1.120.0"
    on       = "create"
    message  = "an account requires account_name"
    remedy   = "Set account_name."
    error    = "\"name\" or \"account_name\" must be set"
  }

  row "password-missing" {
    require  = account_password || password || kms_encrypted_password
    versions = ">= 1.120.0, < 2.0.0"
    on       = "create"
    message  = "an account requires account_password or kms_encrypted_password"
    remedy   = "Set account_password or kms_encrypted_password."
    error    = "One of the 'account_password' and 'password' and 'kms_encrypted_password' should be set"
  }
}

resource "alicloud_db_instance" {
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_db_instance.go"

  row "tde-certificate-missing" {
    when     = engine == "SQLServer" && changed(tde_db_name) && tde_db_name && !prior.tde_db_name
    require  = tde_certificate
    versions = ">= 1.277.0"
    on       = "update"
    message  = "adding tde_db_name requires tde_certificate"
    remedy   = "Set tde_certificate."
    error    = "tde_certificate is required when tde_db_name changes"
  }

  row "tde-private-key-missing" {
    when     = engine == "SQLServer" && changed(tde_db_name) && tde_db_name && !prior.tde_db_name
    require  = tde_private_key
    versions = ">= 1.277.0"
    on       = "update"
    message  = "adding tde_db_name requires tde_private_key"
    remedy   = "Set tde_private_key."
    error    = "tde_private_key is required when tde_db_name changes"
  }

  row "tde-password-missing" {
    when     = engine == "SQLServer" && changed(tde_db_name) && tde_db_name && !prior.tde_db_name
    require  = tde_password
    versions = ">= 1.277.0"
    on       = "update"
    message  = "adding tde_db_name requires tde_password"
    remedy   = "Set tde_password."
    error    = "tde_password is required when tde_db_name changes"
  }
}

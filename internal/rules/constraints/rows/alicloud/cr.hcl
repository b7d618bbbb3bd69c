resource "alicloud_cr_ee_sync_rule" {
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_cr_ee_sync_rule.go"

  row "target-repo-name-missing" {
    when     = repo_name
    require  = target_repo_name
    versions = ">= 1.229.1"
    on       = "create"
    message  = "repo_name requires target_repo_name"
    remedy   = "Set target_repo_name, or remove repo_name to synchronize the whole namespace."
    error    = "must be set at the same time"
  }

  row "repo-name-missing" {
    when     = target_repo_name
    require  = repo_name
    versions = ">= 1.229.1"
    on       = "create"
    message  = "target_repo_name requires repo_name"
    remedy   = "Set repo_name, or remove target_repo_name to synchronize the whole namespace."
    error    = "must be set at the same time"
  }
}

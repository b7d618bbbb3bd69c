resource "alicloud_ram_policy" {
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_ram_policy.go"

  row "document-missing" {
    require  = policy_document || document || statement
    versions = ">= 1.114.0"
    on       = "create"
    message  = "a policy requires policy_document"
    remedy   = "Set policy_document to the JSON of the policy."
    error    = "One of 'policy_document', 'document', 'statement'"
  }
}

resource "alicloud_ram_role" {
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_ram_role.go"

  row "trust-policy-missing" {
    require  = assume_role_policy_document || document || ram_users || services
    versions = ">= 1.252.0"
    on       = "create"
    message  = "a role requires assume_role_policy_document"
    remedy   = "Set assume_role_policy_document to the JSON of the trust policy."
    error    = "At least one of 'assume_role_policy_document'"
  }

  row "document-missing" {
    require  = document || ram_users || services
    versions = "< 1.252.0"
    on       = "create"
    message  = "a role requires document"
    remedy   = "Set document to the JSON of the trust policy."
    error    = "At least one of 'ram_users', 'services' or 'document' must be set"
    source   = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.251.0/alicloud/resource_alicloud_ram_role.go"
  }
}

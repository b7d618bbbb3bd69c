resource "alicloud_oss_bucket" {
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_oss_bucket.go"

  row "expiration-with-delete-marker" {
    block    = lifecycle_rule.expiration
    when     = expired_object_delete_marker
    require  = !days && !date && !created_before_date
    versions = ">= 1.121.2"
    on       = "apply"
    message  = "expired_object_delete_marker conflicts with days, date and created_before_date"
    remedy   = "Move expired_object_delete_marker to its own lifecycle_rule."
    error    = "conflicts with 'expired_object_delete_marker'"
  }

  row "expiration-two-times" {
    block    = lifecycle_rule.expiration
    when     = !expired_object_delete_marker
    require  = !(days > 0 && (date || created_before_date)) && !(date && created_before_date)
    versions = ">= 1.121.2"
    on       = "apply"
    message  = "expiration accepts only one of days, date and created_before_date"
    remedy   = "Keep one of these arguments."
    error    = "One and only one of 'date', 'created_before_date' and 'days'"
  }

  row "expiration-time-missing" {
    block    = lifecycle_rule.expiration
    when     = expired_object_delete_marker == false
    require  = days || date || created_before_date
    versions = ">= 1.121.2"
    on       = "apply"
    message  = "expiration requires days, date, created_before_date or expired_object_delete_marker = true"
    remedy   = "Set days, or remove the expiration block."
    error    = "One and only one of 'date', 'created_before_date' and 'days'"
  }

  row "transitions-two-times" {
    block   = lifecycle_rule.transitions
    when    = days > 0
    require = !created_before_date
    on      = "apply"
    message = "days and created_before_date are mutually exclusive in transitions"
    remedy  = "Remove days or created_before_date."
    error   = "in one transition configuration"
  }

  row "transitions-time-missing" {
    block   = lifecycle_rule.transitions
    when    = storage_class
    require = days || created_before_date
    on      = "apply"
    message = "transitions requires created_before_date, or days above 0"
    remedy  = "Set days to 1 or more."
    error   = "in one transition configuration"
  }

  row "abort-multipart-upload-two-times" {
    block    = lifecycle_rule.abort_multipart_upload
    when     = days > 0
    require  = !created_before_date
    versions = ">= 1.121.2"
    on       = "apply"
    message  = "days and created_before_date are mutually exclusive in abort_multipart_upload"
    remedy   = "Remove days or created_before_date."
    error    = "in one abort_multipart_upload configuration"
  }

  row "abort-multipart-upload-time-missing" {
    block    = lifecycle_rule.abort_multipart_upload
    when     = days != null
    require  = days || created_before_date
    versions = ">= 1.121.2"
    on       = "apply"
    message  = "abort_multipart_upload requires created_before_date, or days above 0"
    remedy   = "Set days to 1 or more."
    error    = "in one abort_multipart_upload configuration"
  }
}

resource "alicloud_oss_bucket_object" {
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_oss_bucket_object.go"

  row "content-missing" {
    require = source || content
    on      = "create"
    message = "an object requires source or a non-empty content"
    remedy  = "Set source to a file path, or set content to a non-empty string."
    error   = "Must specify \"source\" or \"content\" field"
  }
}

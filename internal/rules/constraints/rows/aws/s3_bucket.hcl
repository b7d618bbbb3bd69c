resource "aws_s3_bucket" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/s3/bucket.go"

  # In us-east-1, the provider sends these names and S3 rejects them:
  # https://docs.aws.amazon.com/AmazonS3/latest/userguide/bucketnamingrules.html
  row "name-characters" {
    require     = matches(bucket, "^[0-9a-z.-]+$")
    on          = "create"
    after_write = true
    message     = "bucket is ${bucket}, but accepts only lowercase letters, digits, periods and hyphens"
    remedy      = "Remove the other characters from bucket."
    error       = "only lowercase alphanumeric characters and hyphens allowed"
  }

  row "name-length" {
    when        = bucket
    require     = length(bucket) >= 3
    on          = "create"
    after_write = true
    message     = "bucket is ${bucket}, but requires at least 3 characters"
    remedy      = "Lengthen bucket."
    error       = "must contain from 3 to 63 characters"
  }

  row "name-leading-period" {
    require     = !matches(bucket, "^[.]")
    on          = "create"
    after_write = true
    message     = "bucket is ${bucket}, but cannot start with a period"
    remedy      = "Remove the period, or add the missing part of the name."
    error       = "cannot start with a period"
  }

  row "name-trailing-period" {
    require     = !matches(bucket, "[.]$")
    on          = "create"
    after_write = true
    message     = "bucket is ${bucket}, but cannot end with a period"
    remedy      = "Remove the period, or add the missing part of the name."
    error       = "cannot end with a period"
  }

  row "name-adjacent-periods" {
    require     = !matches(bucket, "[.][.]")
    on          = "create"
    after_write = true
    message     = "bucket is ${bucket}, but cannot contain adjacent periods"
    remedy      = "Remove the period, or add the missing part of the name."
    error       = "can be only one period between labels"
  }

  row "account-regional-name" {
    when     = bucket_namespace == "account-regional"
    require  = matches(bucket, "-an$")
    versions = ">= 6.37.0"
    on       = "create"
    message  = "bucket is ${bucket}, but bucket_namespace \"account-regional\" requires the suffix -ACCOUNT_ID-REGION-an"
    remedy   = "Append the suffix to bucket, or use bucket_prefix."
    error    = "is not an account-regional namespace bucket"
  }

  row "replication-versioning" {
    when        = replication_configuration
    require     = versioning.enabled
    versions    = ">= 4.9.0"
    on          = "create"
    after_write = true
    message     = "replication_configuration requires versioning.enabled in the same resource"
    remedy      = "Add a versioning block with enabled = true, or use aws_s3_bucket_replication_configuration."
    error       = "versioning must be enabled"
  }

  row "website-document" {
    block    = website
    when     = error_document || routing_rules
    require  = index_document || redirect_all_requests_to
    versions = "< 4.0.0"
    on       = "apply"
    message  = "website requires index_document or redirect_all_requests_to"
    remedy   = "Set index_document, such as \"index.html\"."
    error    = "Must specify either index_document or redirect_all_requests_to"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v3.76.1/internal/service/s3/bucket.go"
  }
}

resource "aws_s3_bucket_versioning" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/s3/bucket_versioning.go"

  row "disabled-after-enabled" {
    when     = one_of(prior.versioning_configuration.status, "Enabled", "Suspended")
    require  = versioning_configuration.status != "Disabled"
    versions = ">= 4.6.0"
    on       = "update"
    message  = "versioning_configuration.status cannot return to \"Disabled\" once versioning was enabled"
    remedy   = "Set status to \"Suspended\"."
    error    = "versioning_configuration.status cannot be updated from"
  }
}

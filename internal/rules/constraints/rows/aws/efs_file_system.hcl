resource "aws_efs_file_system" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/efs/file_system.go"

  row "key-without-encryption" {
    when    = kms_key_id
    require = encrypted != false
    on      = "create"
    message = "kms_key_id conflicts with encrypted = false"
    remedy  = "Set encrypted to true, or remove kms_key_id."
    error   = "encrypted must be set to true when kms_key_id is specified"
  }

  row "key-with-default-encryption" {
    when     = kms_key_id
    require  = encrypted != null
    versions = "< 6.73.0"
    on       = "create"
    message  = "kms_key_id requires encrypted = true"
    remedy   = "Set encrypted to true."
    error    = "encrypted must be set to true when kms_key_id is specified"
    source   = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.72.0/internal/service/efs/file_system.go"
  }
}

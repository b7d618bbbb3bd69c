resource "aws_kms_grant" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/kms/grant.go"

  row "two-constraints" {
    block   = constraints
    when    = encryption_context_equals
    require = !encryption_context_subset
    on      = "create"
    message = "encryption_context_equals and encryption_context_subset are mutually exclusive"
    remedy  = "Remove one of the two from constraints."
    error   = "can't have both encryption_context_equals and encryption_context_subset"
  }
}

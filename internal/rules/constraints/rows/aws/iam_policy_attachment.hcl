resource "aws_iam_policy_attachment" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v5.25.0/internal/service/iam/policy_attachment.go"

  row "no-principals" {
    require  = users || roles || groups
    versions = "< 5.26.0"
    on       = "create"
    message  = "the attachment requires at least one element in users, roles or groups"
    remedy   = "Add a user, role or group, or omit the resource with count."
    error    = "No Users, Roles, or Groups specified"
  }
}

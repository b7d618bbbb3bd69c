resource "aws_acm_certificate" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/acm/certificate.go"

  row "validation-method-missing" {
    when    = domain_name
    require = validation_method || certificate_authority_arn
    on      = "create"
    message = "domain_name requires validation_method or certificate_authority_arn"
    remedy  = "Set validation_method to \"DNS\" or \"EMAIL\". For a private certificate, set certificate_authority_arn."
    error   = "must be set when creating"
  }
}

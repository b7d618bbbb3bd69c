resource "google_privateca_certificate_authority" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/privateca/resource_privateca_certificate_authority.go"

  row "initial-state" {
    when     = desired_state
    require  = one_of(desired_state, "STAGED", "ENABLED")
    versions = ">= 4.22.0"
    on       = "create"
    message  = "desired_state is ${desired_state}, but a new certificate authority accepts \"STAGED\" or \"ENABLED\""
    remedy   = "Set desired_state to \"STAGED\" or \"ENABLED\"."
    error    = "`desired_state` can only be set to `STAGED` or `ENABLED` when creating a new CA"
  }
}

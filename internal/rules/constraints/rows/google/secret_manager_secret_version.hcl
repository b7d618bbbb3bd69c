resource "google_secret_manager_secret_version" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/secretmanager/resource_secret_manager_secret_version.go"

  row "secret-id" {
    require  = matches(secret, "^(projects/[^/]+/secrets/)?[^/]+$")
    versions = ">= 7.11.0"
    on       = "create"
    message  = "secret is ${secret}, but must be projects/PROJECT/secrets/NAME or NAME"
    remedy   = "Use the id of the google_secret_manager_secret. A regional secret needs google_secret_manager_regional_secret_version."
    error    = "secret does not fit any of the expected formats"
  }
}

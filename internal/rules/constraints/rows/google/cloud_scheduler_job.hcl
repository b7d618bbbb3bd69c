resource "google_cloud_scheduler_job" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/cloudscheduler/resource_cloud_scheduler_job.go"

  row "two-tokens" {
    block   = http_target
    when    = oauth_token
    require = !oidc_token
    on      = "plan"
    message = "oauth_token and oidc_token are mutually exclusive in http_target"
    remedy  = "Keep oauth_token for a googleapis.com target, and oidc_token for any other."
    error   = "only one of oauth_token or oidc_token can be specified"
  }
}

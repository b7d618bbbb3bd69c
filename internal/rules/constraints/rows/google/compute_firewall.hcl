resource "google_compute_firewall" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/compute/resource_compute_firewall.go"

  row "ingress-source" {
    when     = direction != "EGRESS"
    require  = source_ranges != null || source_tags != null || source_service_accounts != null
    versions = ">= 4.0.0"
    on       = "plan"
    message  = "an ingress firewall rule requires source_ranges, source_tags or source_service_accounts"
    remedy   = "Set source_ranges, source_tags or source_service_accounts. To allow any source, use [\"0.0.0.0/0\"]."
    error    = "one of source_tags, source_ranges, or source_service_accounts must be defined"
  }

  row "log-config-disabled" {
    when     = log_config
    require  = enable_logging != false
    versions = ">= 3.33.0"
    on       = "plan"
    message  = "log_config conflicts with enable_logging = false"
    remedy   = "Remove the deprecated enable_logging. To disable logging, remove log_config too."
    error    = "log_config cannot be defined when enable_logging is false"
  }
}

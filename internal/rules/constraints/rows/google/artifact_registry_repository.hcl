resource "google_artifact_registry_repository" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/artifactregistry/resource_artifact_registry_repository.go"

  row "older-than-number" {
    block    = cleanup_policies
    require  = matches(condition.older_than, "^[+-]?[0-9]+.$")
    versions = ">= 6.17.0"
    on       = "apply"
    message  = "older_than is ${condition.older_than}, but must be an integer followed by s, m, h or d"
    remedy   = "Write older_than with one unit and no space, such as \"30d\" or \"2592000s\"."
    error    = "unexpected value is not duration"
  }

  row "older-than-unit" {
    block    = cleanup_policies
    when     = matches(condition.older_than, "^[+-]?[0-9]+.$")
    require  = matches(condition.older_than, "[smhd]$")
    versions = ">= 6.17.0"
    on       = "apply"
    message  = "older_than is ${condition.older_than}, but must be an integer followed by s, m, h or d"
    remedy   = "End older_than with the unit s, m, h or d, such as \"30d\"."
    error    = "unexpected duration has unknown unit"
  }

  row "newer-than-number" {
    block    = cleanup_policies
    require  = matches(condition.newer_than, "^[+-]?[0-9]+.$")
    versions = ">= 6.17.0"
    on       = "apply"
    message  = "newer_than is ${condition.newer_than}, but must be an integer followed by s, m, h or d"
    remedy   = "Write newer_than with one unit and no space, such as \"30d\" or \"2592000s\"."
    error    = "unexpected value is not duration"
  }

  row "newer-than-unit" {
    block    = cleanup_policies
    when     = matches(condition.newer_than, "^[+-]?[0-9]+.$")
    require  = matches(condition.newer_than, "[smhd]$")
    versions = ">= 6.17.0"
    on       = "apply"
    message  = "newer_than is ${condition.newer_than}, but must be an integer followed by s, m, h or d"
    remedy   = "End newer_than with the unit s, m, h or d, such as \"30d\"."
    error    = "unexpected duration has unknown unit"
  }
}

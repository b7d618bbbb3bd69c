resource "google_cloudbuild_trigger" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/cloudbuild/resource_cloudbuild_trigger.go"

  row "build-timeout" {
    block    = build
    require  = has_format(timeout, "duration")
    versions = ">= 3.70.0"
    on       = "plan"
    message  = "build.timeout is ${timeout}, which is not a duration"
    remedy   = "Write timeout in seconds with a unit, such as \"600s\"."
    error    = "Error parsing build timeout"
  }

  row "step-timeout" {
    block    = build.step
    require  = has_format(timeout, "duration")
    versions = ">= 3.70.0"
    on       = "plan"
    message  = "the timeout of a build step is ${timeout}, which is not a duration"
    remedy   = "Write timeout in seconds with a unit, such as \"120s\"."
    error    = "Error parsing build step timeout"
  }
}

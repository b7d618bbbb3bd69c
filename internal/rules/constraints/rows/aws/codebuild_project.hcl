resource "aws_codebuild_project" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/codebuild/project.go"

  row "cache-location" {
    block   = cache
    when    = type == "S3"
    require = location
    on      = "plan"
    message = "a cache with type \"S3\" requires location"
    remedy  = "Set cache.location to the name of a bucket."
    error   = "cache location is required when cache type is"
  }

  row "no-source-buildspec" {
    block   = source
    when    = type == "NO_SOURCE"
    require = buildspec
    on      = "create"
    message = "a source with type \"NO_SOURCE\" requires buildspec"
    remedy  = "Set source.buildspec to the content of the build specification."
    error   = "`buildspec` must be set when source's `type` is `NO_SOURCE`"
  }

  row "no-source-location" {
    block   = source
    when    = type == "NO_SOURCE"
    require = !location
    on      = "create"
    message = "source.location conflicts with type \"NO_SOURCE\""
    remedy  = "Remove source.location, or set type to the kind of repository."
    error   = "`location` must be empty when source's `type` is `NO_SOURCE`"
  }
}

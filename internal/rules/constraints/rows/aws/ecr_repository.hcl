resource "aws_ecr_repository" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/ecr/repository.go"

  row "exclusion-filter-mutability" {
    when     = image_tag_mutability_exclusion_filter
    require  = one_of(image_tag_mutability, "IMMUTABLE_WITH_EXCLUSION", "MUTABLE_WITH_EXCLUSION")
    versions = ">= 6.8.0"
    on       = "plan"
    message  = "an exclusion filter requires image_tag_mutability \"IMMUTABLE_WITH_EXCLUSION\" or \"MUTABLE_WITH_EXCLUSION\""
    remedy   = "Set image_tag_mutability to one of these values, or remove image_tag_mutability_exclusion_filter."
    error    = "image_tag_mutability_exclusion_filter can only be used when"
  }
}

resource "google_storage_bucket_object" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/storage/resource_storage_bucket_object.go"

  row "content-empty" {
    when    = content != null
    require = source || content
    on      = "create"
    message = "content is an empty string, which the provider treats as unset"
    remedy  = "Set content to a non-empty string, or replace it with source and the path of an empty file."
    error   = "either \"content\" or \"source\" must be specified"
  }
}

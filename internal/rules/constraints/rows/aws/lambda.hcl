resource "aws_lambda_function" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/lambda/function.go"

  row "zip-handler-runtime" {
    when     = package_type == null || package_type == "Zip"
    require  = handler && runtime
    versions = ">= 3.19.0"
    on       = "plan"
    message  = "package_type \"Zip\", which is the default, requires handler and runtime"
    remedy   = "Set handler and runtime. For image_uri, set package_type to \"Image\"."
    error    = "handler and runtime must be set when PackageType is Zip"
  }
}

resource "aws_lambda_layer_version" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/lambda/layer_version.go"

  row "content-missing" {
    when    = !s3_bucket && !s3_key && !s3_object_version
    require = filename
    on      = "create"
    message = "a layer version requires filename, or s3_bucket and s3_key"
    remedy  = "Set filename to the path of the archive, or set s3_bucket and s3_key."
    error   = "filename or s3_* attributes must be set"
  }

  row "incomplete-s3-source" {
    when    = !filename && (s3_bucket || s3_key || s3_object_version)
    require = s3_bucket && s3_key
    on      = "create"
    message = "a layer version from S3 requires both s3_bucket and s3_key"
    remedy  = "Set s3_bucket and s3_key."
    error   = "s3_bucket and s3_key must all be set"
  }
}

resource "aws_sns_topic" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/sns/topic.go"

  row "fifo-name" {
    when     = fifo_topic
    require  = matches(name, "^[0-9A-Za-z_-]{1,251}[.]fifo$")
    versions = ">= 3.37.0"
    on       = "plan"
    message  = "name is ${name}, but a FIFO topic requires up to 251 letters, digits, _ or -, followed by .fifo"
    remedy   = "End name with \".fifo\" and remove other characters, or remove fifo_topic."
    error    = "invalid topic name"
  }

  row "standard-name" {
    when     = !fifo_topic
    require  = matches(name, "^[0-9A-Za-z_-]{1,256}$")
    versions = ">= 3.37.0"
    on       = "plan"
    message  = "name is ${name}, but a standard topic accepts up to 256 letters, digits, _ and -"
    remedy   = "Shorten name or remove the other characters. The suffix \".fifo\" requires fifo_topic = true."
    error    = "invalid topic name"
  }

  row "name-prefix" {
    when     = !name
    require  = matches(name_prefix, "^[0-9A-Za-z_-]{1,230}$")
    versions = ">= 3.37.0"
    on       = "plan"
    message  = "name_prefix is ${name_prefix}, but accepts up to 230 letters, digits, _ and -"
    remedy   = "Shorten name_prefix or remove the other characters. The provider appends 26 characters."
    error    = "invalid topic name"
  }

  row "deduplication-without-fifo" {
    when     = content_based_deduplication
    require  = fifo_topic
    versions = ">= 3.37.0"
    on       = "plan"
    message  = "content_based_deduplication requires fifo_topic"
    remedy   = "Set fifo_topic to true, or remove content_based_deduplication."
    error    = "can only be set for FIFO topic"
  }

  row "archive-policy-without-fifo" {
    when     = archive_policy
    require  = fifo_topic
    versions = ">= 5.25.0"
    on       = "plan"
    message  = "archive_policy requires fifo_topic"
    remedy   = "Set fifo_topic to true, or remove archive_policy."
    error    = "message archive policy can only be set for FIFO topics"
  }

  row "fifo-throughput-scope-without-fifo" {
    when     = fifo_throughput_scope
    require  = fifo_topic
    versions = ">= 5.98.0"
    on       = "plan"
    message  = "fifo_throughput_scope requires fifo_topic"
    remedy   = "Set fifo_topic to true, or remove fifo_throughput_scope."
    error    = "FIFO throughput scope can only be set for FIFO topics"
  }
}

resource "aws_sns_topic_subscription" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/sns/topic_subscription.go"

  row "scope-without-filter" {
    when     = filter_policy_scope
    require  = filter_policy
    versions = ">= 4.42.0"
    on       = "plan"
    message  = "filter_policy_scope requires filter_policy"
    remedy   = "Set filter_policy, or remove filter_policy_scope."
    error    = "filter_policy is required when filter_policy_scope is set"
  }
}

resource "aws_sqs_queue" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/sqs/queue.go"

  row "fifo-name" {
    when     = fifo_queue
    require  = matches(name, "^[0-9A-Za-z_-]{1,75}[.]fifo$")
    versions = ">= 3.37.0"
    on       = "plan"
    message  = "name is ${name}, but a FIFO queue requires up to 75 letters, digits, _ or -, followed by .fifo"
    remedy   = "End name with \".fifo\" and remove other characters, or remove fifo_queue."
    error    = "invalid queue name"
  }

  row "standard-name" {
    when     = !fifo_queue
    require  = matches(name, "^[0-9A-Za-z_-]{1,80}$")
    versions = ">= 3.37.0"
    on       = "plan"
    message  = "name is ${name}, but a standard queue accepts up to 80 letters, digits, _ and -"
    remedy   = "Shorten name or remove the other characters. The suffix \".fifo\" requires fifo_queue = true."
    error    = "invalid queue name"
  }

  row "name-prefix" {
    when     = !name
    require  = matches(name_prefix, "^[0-9A-Za-z_-]{1,54}$")
    versions = ">= 3.37.0"
    on       = "plan"
    message  = "name_prefix is ${name_prefix}, but accepts up to 54 letters, digits, _ and -"
    remedy   = "Shorten name_prefix or remove the other characters. The provider appends 26 characters."
    error    = "invalid queue name"
  }

  row "deduplication-without-fifo" {
    when     = content_based_deduplication
    require  = fifo_queue
    versions = ">= 3.37.0"
    on       = "plan"
    message  = "content_based_deduplication requires fifo_queue"
    remedy   = "Set fifo_queue to true, or remove content_based_deduplication."
    error    = "can only be set for FIFO queue"
  }
}

resource "aws_mq_broker" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/mq/broker.go"

  row "rabbitmq-audit-log" {
    when     = one_of_ignoring_case(engine_type, "RabbitMQ")
    require  = logs.audit != true
    versions = ">= 3.38.0"
    on       = "plan"
    message  = "logs.audit conflicts with engine_type ${engine_type}"
    remedy   = "Remove logs.audit."
    error    = "logs.audit: Can not be configured when engine is RabbitMQ"
  }
}

resource "aws_cloudwatch_metric_alarm" {
  source = "https://github.com/hashicorp/terraform-provider-aws/blob/v6.75.0/internal/service/cloudwatch/metric_alarm.go"

  row "comparison-operator-missing" {
    when     = metric_name || metric_query
    require  = comparison_operator
    versions = ">= 6.42.0"
    on       = "plan"
    message  = "an alarm with metric_name or metric_query requires comparison_operator"
    remedy   = "Set comparison_operator, such as \"GreaterThanThreshold\"."
    error    = "comparison_operator is required for traditional metric alarms"
  }

  row "evaluation-periods-missing" {
    when     = metric_name || metric_query
    require  = evaluation_periods
    versions = ">= 6.42.0"
    on       = "plan"
    message  = "an alarm with metric_name or metric_query requires evaluation_periods"
    remedy   = "Set evaluation_periods to 1 or more."
    error    = "evaluation_periods is required for traditional metric alarms"
  }

  row "statistic-missing" {
    when    = metric_name
    require = statistic || extended_statistic
    on      = "plan"
    message = "metric_name requires statistic or extended_statistic"
    remedy  = "Set statistic, such as \"Average\", or extended_statistic, such as \"p99\"."
    error   = "One of `statistic` or `extended_statistic` must be set"
  }

  row "query-expression-with-metric" {
    block   = metric_query
    when    = expression
    require = !metric
    on      = "plan"
    message = "expression and metric are mutually exclusive in a metric_query"
    remedy  = "Move metric to its own metric_query, and reference its id in expression."
    error   = "No metric_query may have both `expression` and a `metric` specified"
  }
}

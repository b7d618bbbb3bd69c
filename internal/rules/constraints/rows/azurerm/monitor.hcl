resource "azurerm_monitor_diagnostic_setting" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/monitor/resources/monitor_diagnostic_setting/r_create.go"

  row "log-category" {
    block    = enabled_log
    require  = category || category_group
    versions = ">= 3.74.0"
    on       = "apply"
    message  = "an enabled_log block requires category or category_group"
    remedy   = "Set category or category_group."
    error    = "exactly one of `category` or `category_group` must be specified"
  }

  row "enabled-category" {
    when     = metric && !enabled_log && !enabled_metric
    require  = some(metric, enabled != false)
    versions = ">= 4.0.0, < 5.0.0"
    on       = "create"
    message  = "a diagnostic setting must enable at least one log or metric"
    remedy   = "Add an enabled_log block, or set enabled = true in a metric block."
    error    = "at least one type of Log or Metric must be enabled"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v4.81.0/internal/services/monitor/monitor_diagnostic_setting_resource.go"
  }

  row "enabled-category-v3" {
    when     = (log || metric) && !enabled_log
    require  = some(log, enabled != false) || some(metric, enabled != false)
    versions = ">= 3.39.0, < 4.0.0"
    on       = "create"
    message  = "a diagnostic setting must enable at least one log or metric"
    remedy   = "Set enabled = true in a log or metric block."
    error    = "at least one type of Log or Metric must be enabled"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v3.117.1/internal/services/monitor/monitor_diagnostic_setting_resource.go"
  }
}

resource "azurerm_monitor_data_collection_rule" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/monitor/resources/monitor_data_collection_rule/r_schema.go"

  row "direct-data-sources" {
    when     = kind == "Direct"
    require  = !data_sources
    versions = ">= 5.9.0"
    on       = "plan"
    message  = "kind \"Direct\" conflicts with data_sources"
    remedy   = "Remove data_sources, or change kind."
    error    = "`data_sources` cannot be used when"
  }

  row "direct-destinations" {
    block    = destinations
    when     = resource.kind == "Direct"
    require  = !event_hub_direct && !storage_blob_direct && !storage_table_direct
    versions = ">= 5.9.0"
    on       = "plan"
    message  = "kind \"Direct\" conflicts with event_hub_direct, storage_blob_direct and storage_table_direct"
    remedy   = "Use another type of destination, or change kind."
    error    = "destinations cannot be used when `kind` is set to `Direct`"
  }
}

resource "azurerm_monitor_alert_prometheus_rule_group" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/monitor/resources/monitor_alert_prometheus_rule_group/r_schema.go"

  row "alert-conflict" {
    block    = rule
    when     = alert
    require  = !record
    versions = ">= 3.58.0"
    on       = "plan"
    message  = "a rule cannot have both alert and record"
    remedy   = "Remove alert or record."
    error    = "one and only one of"
  }

  row "alert-or-record" {
    block    = rule
    require  = alert || record
    versions = ">= 3.58.0"
    on       = "plan"
    message  = "a rule requires alert or record"
    remedy   = "Set alert or record."
    error    = "one and only one of"
  }

  row "recording-rule-arguments" {
    block    = rule
    when     = record && !alert
    require  = !(action || severity || annotations || for || alert_resolution)
    versions = ">= 3.58.0"
    on       = "plan"
    message  = "a rule with record cannot have action, severity, annotations, for or alert_resolution"
    remedy   = "Remove action, severity, annotations, for and alert_resolution from the recording rule."
    error    = "must be empty when the rule type"
  }
}

resource "azurerm_monitor_scheduled_query_rules_alert_v2" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/monitor/resources/monitor_scheduled_query_rules_alert_v2/r_create.go"

  row "auto-mitigation-conflict" {
    when     = auto_mitigation_enabled
    require  = !mute_actions_after_alert_duration
    versions = ">= 3.20.0"
    on       = "create"
    message  = "an alert rule cannot have both auto_mitigation_enabled and mute_actions_after_alert_duration"
    remedy   = "Remove auto_mitigation_enabled or mute_actions_after_alert_duration."
    error    = "auto mitigation must be disabled when mute action duration is set"
  }

  row "auto-mitigation-conflict-update" {
    when     = changed(mute_actions_after_alert_duration) && auto_mitigation_enabled
    require  = !mute_actions_after_alert_duration
    versions = ">= 3.20.0"
    on       = "update"
    message  = "an alert rule cannot have both auto_mitigation_enabled and mute_actions_after_alert_duration"
    remedy   = "Remove auto_mitigation_enabled or mute_actions_after_alert_duration."
    error    = "auto mitigation must be disabled when mute action duration is set"
    source   = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/monitor/resources/monitor_scheduled_query_rules_alert_v2/r_update.go"
  }
}

resource "azurerm_monitor_activity_log_alert" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/monitor/resources/monitor_activity_log_alert/resource.go"

  row "location" {
    require  = matches(location, "(?i)^ *(global|west *europe|north *europe|east *us *2 *euap) *$")
    versions = ">= 4.43.0"
    on       = "plan"
    message  = "location is ${location}, expected \"global\", \"westeurope\", \"northeurope\" or \"eastus2euap\""
    remedy   = "Set location to \"global\"."
    error    = "resources are only supported in the following regions"
  }
}

resource "azurerm_monitor_action_group" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/monitor/resources/monitor_action_group/r_expand.go"

  row "ticket-configuration" {
    block    = itsm_receiver
    require  = matches(ticket_configuration, "(?s)PayloadRevision.*WorkItemType|WorkItemType.*PayloadRevision")
    versions = ">= 3.22.0"
    on       = "apply"
    message  = "ticket_configuration must be a JSON object with the keys PayloadRevision and WorkItemType"
    remedy   = "Add PayloadRevision and WorkItemType to ticket_configuration."
    error    = "should be JSON blob with `PayloadRevision` and `WorkItemType` keys"
  }
}

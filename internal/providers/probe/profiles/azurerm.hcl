# ../profile.go documents the arguments.

settings = {
  client_id                       = "12345678-1234-4234-8234-123456789012"
  client_secret                   = "none"
  environment                     = "public"
  features                        = true
  resource_provider_registrations = "none"
  skip_provider_registration      = true
  subscription_id                 = "12345678-1234-4234-8234-123456789012"
  tenant_id                       = "12345678-1234-4234-8234-123456789012"
}

types = [
  "azurerm_application_gateway", "azurerm_application_insights", "azurerm_bastion_host", "azurerm_container_group",
  "azurerm_container_registry", "azurerm_dashboard_grafana",
  "azurerm_data_protection_backup_policy_kubernetes_cluster", "azurerm_data_protection_backup_vault",
  "azurerm_dns_a_record", "azurerm_dns_aaaa_record", "azurerm_dns_cname_record", "azurerm_dns_zone",
  "azurerm_federated_identity_credential", "azurerm_firewall", "azurerm_firewall_application_rule_collection",
  "azurerm_firewall_network_rule_collection", "azurerm_firewall_policy",
  "azurerm_firewall_policy_rule_collection_group", "azurerm_key_vault", "azurerm_kubernetes_cluster",
  "azurerm_kubernetes_cluster_extension", "azurerm_kubernetes_cluster_node_pool",
  "azurerm_kubernetes_cluster_trusted_access_role_binding", "azurerm_lb", "azurerm_lb_rule",
  "azurerm_linux_virtual_machine", "azurerm_log_analytics_solution", "azurerm_log_analytics_workspace",
  "azurerm_managed_disk", "azurerm_management_lock", "azurerm_monitor_action_group",
  "azurerm_monitor_alert_prometheus_rule_group", "azurerm_monitor_data_collection_endpoint",
  "azurerm_monitor_data_collection_rule", "azurerm_monitor_diagnostic_setting", "azurerm_monitor_metric_alert",
  "azurerm_monitor_workspace", "azurerm_mssql_database", "azurerm_mssql_server", "azurerm_mysql_flexible_server",
  "azurerm_nat_gateway", "azurerm_network_interface", "azurerm_network_security_group",
  "azurerm_network_security_rule", "azurerm_postgresql_flexible_server",
  "azurerm_postgresql_flexible_server_configuration", "azurerm_postgresql_flexible_server_database",
  "azurerm_postgresql_flexible_server_firewall_rule", "azurerm_private_dns_a_record", "azurerm_private_dns_zone",
  "azurerm_private_dns_zone_virtual_network_link", "azurerm_private_endpoint", "azurerm_public_ip",
  "azurerm_public_ip_prefix", "azurerm_redis_cache", "azurerm_resource_group", "azurerm_role_assignment",
  "azurerm_route", "azurerm_route_table", "azurerm_security_center_subscription_pricing", "azurerm_storage_account",
  "azurerm_storage_management_policy", "azurerm_subnet", "azurerm_user_assigned_identity",
  "azurerm_virtual_machine_data_disk_attachment", "azurerm_virtual_machine_extension", "azurerm_virtual_network",
  "azurerm_virtual_network_peering",
]

skipped = "\\.default_node_pool\\.linux_os_config\\.sysctl_config\\."

hint "(^|\\.)location$" { values = ["westeurope", "northeurope"] }
hint "(^|\\.)(vm_)?size$" { values = ["Standard_D4s_v5", "Standard_D8s_v5"] }
hint "(kubernetes|orchestrator)_version$" { values = ["1.34", "1.35"] }
hint "(^|\\.)zones$" { values = ["1", "2"] }
hint "(^|\\.)sku_name$" { values = ["GP_Standard_D2s_v3", "GP_Standard_D4s_v3"] }
hint "(address_space|prefix|prefixes|cidr|cidrs|ip_ranges)$" { values = ["10.0.0.0/16", "10.1.0.0/16"] }
hint "password$" { values = ["Placeholder-1234", "Placeholder-5678"] }
hint "^(kubernetes_cluster|target_resource)_id$" {
  values = ["/subscriptions/12345678-1234-4234-8234-123456789012/resourceGroups/a/providers/Microsoft.ContainerService/managedClusters/a"]
}
hint "^scope$" { values = ["/subscriptions/12345678-1234-4234-8234-123456789012"] }

# An unsigned token, whose claims are the IDs of the principal and the tenant.
response "^POST login\\." {
  body = <<-JSON
    {"token_type": "Bearer", "expires_in": 86400, "access_token": "e30.eyJvaWQiOiIxMjM0NTY3OC0xMjM0LTQyMzQtODIzNC0xMjM0NTY3ODkwMTIiLCJ0aWQiOiIxMjM0NTY3OC0xMjM0LTQyMzQtODIzNC0xMjM0NTY3ODkwMTIifQ.e30"}
  JSON
}

response "^GET [^ ]*/subscriptions/[^/]+/providers " { body = "{\"value\": []}" }
response "checkNameAvailability$" { body = "{\"nameAvailable\": true}" }

# The cluster of a node pool. The last names in generated IDs are a and b.
response "(?i)/managedClusters/[ab] $" {
  body = <<-JSON
    {"properties": {"agentPoolProfiles": [{"name": "default", "type": "VirtualMachineScaleSets"}]}}
  JSON
}

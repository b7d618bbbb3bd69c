# ../profile.go documents the arguments.

settings = {
  access_token = "none"
  project      = "wxyzst"
  region       = "us-east1"
  zone         = "us-east1-b"
}

types = [
  "google_artifact_registry_repository", "google_bigquery_dataset", "google_binary_authorization_attestor",
  "google_binary_authorization_policy", "google_certificate_manager_certificate",
  "google_certificate_manager_certificate_map", "google_certificate_manager_certificate_map_entry",
  "google_certificate_manager_dns_authorization", "google_compute_address", "google_compute_backend_service",
  "google_compute_disk", "google_compute_firewall", "google_compute_forwarding_rule", "google_compute_global_address",
  "google_compute_global_forwarding_rule", "google_compute_health_check", "google_compute_instance",
  "google_compute_instance_template", "google_compute_managed_ssl_certificate", "google_compute_network",
  "google_compute_network_attachment", "google_compute_network_peering",
  "google_compute_network_peering_routes_config", "google_compute_region_backend_service", "google_compute_route",
  "google_compute_router", "google_compute_router_nat", "google_compute_router_peer",
  "google_compute_security_policy", "google_compute_subnetwork", "google_container_analysis_note",
  "google_container_cluster", "google_container_node_pool", "google_dns_managed_zone", "google_dns_policy",
  "google_dns_record_set", "google_filestore_instance", "google_gke_backup_backup_plan",
  "google_gke_backup_restore_plan", "google_gke_hub_feature", "google_gke_hub_feature_membership",
  "google_gke_hub_membership", "google_gke_hub_membership_binding", "google_gke_hub_namespace",
  "google_gke_hub_scope", "google_gke_hub_scope_rbac_role_binding", "google_iam_workload_identity_pool",
  "google_iam_workload_identity_pool_provider", "google_kms_crypto_key", "google_kms_key_ring",
  "google_logging_project_sink", "google_monitoring_alert_policy", "google_network_connectivity_spoke",
  "google_project", "google_project_iam_custom_role", "google_pubsub_subscription", "google_pubsub_topic",
  "google_redis_instance", "google_secret_manager_secret", "google_secret_manager_secret_version",
  "google_service_account", "google_service_account_key", "google_service_networking_connection",
  "google_sql_database", "google_sql_database_instance", "google_sql_user", "google_storage_bucket",
  "google_storage_notification", "google_tags_tag_key", "google_tags_tag_value", "google_vpc_access_connector",
]

# Node pools inside a cluster have the same fields as google_container_node_pool.
skipped = "^google_container_cluster\\.(node_pool|node_config\\.\\w+\\.)\\b"

hint "(^|\\.)(location|region)$" { values = ["us-east1", "us-west1"] }
hint "(zone|node_locations)$" { values = ["us-east1-b", "us-east1-c"] }
hint "(cidr|range)(_blocks?)?s?$" { values = ["10.0.0.0/28", "10.1.0.0/28"] }
hint "asn$" { values = [64512, 64513] }
hint "version$" { values = ["1.34.1", "1.35.1"] }
hint "key_ring$" { values = ["projects/wxyzst/locations/us-east1/keyRings/a"] }
hint "(^|\\.)protocol$" { values = ["tcp", "udp"] }

response "^GET container\\.[^ ]*/clusters/[^/ ]+ " { body = "{\"status\": \"RUNNING\"}" }
response "^GET compute\\.[^ ]*/routers/[^/ ]+ " { body = "{}" }

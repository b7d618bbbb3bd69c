# ../profile.go documents the arguments.

settings = {
  access_key             = "none"
  secret_key             = "none"
  region                 = "cn-hangzhou"
  account_id             = "1234567890123456"
  account_type           = "Domestic"
  skip_region_validation = true
}

types = [
  "alicloud_cs_kubernetes", "alicloud_cs_kubernetes_node_pool", "alicloud_cs_managed_kubernetes",
  "alicloud_cs_serverless_kubernetes", "alicloud_db_instance", "alicloud_eip_address", "alicloud_eip_association",
  "alicloud_key_pair", "alicloud_kms_key", "alicloud_log_project", "alicloud_log_store", "alicloud_nat_gateway",
  "alicloud_oss_bucket", "alicloud_ram_policy", "alicloud_ram_role", "alicloud_ram_role_policy_attachment",
  "alicloud_route_entry", "alicloud_security_group", "alicloud_security_group_rule", "alicloud_slb_load_balancer",
  "alicloud_snat_entry", "alicloud_vpc", "alicloud_vswitch",
]

skipped = "^$"

hint "cidr(_block|_ip)?$" { values = ["10.0.0.0/16", "10.1.0.0/16"] }
hint "zone(_id)?$" { values = ["cn-hangzhou-b", "cn-hangzhou-c"] }
hint "document$" { values = ["{\"Statement\":[]}"] }
hint "port_range$" { values = ["80/80", "443/443"] }

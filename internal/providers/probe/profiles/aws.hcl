# ../profile.go documents the arguments.

settings = {
  access_key                  = "none"
  secret_key                  = "none"
  region                      = "us-east-1"
  max_retries                 = 1
  skip_credentials_validation = true
  skip_requesting_account_id  = true
  skip_metadata_api_check     = true
}

types = [
  "aws_acm_certificate", "aws_acm_certificate_validation", "aws_autoscaling_group", "aws_autoscaling_group_tag",
  "aws_autoscaling_lifecycle_hook", "aws_autoscaling_schedule", "aws_backup_plan", "aws_backup_selection",
  "aws_backup_vault", "aws_cloudtrail", "aws_cloudwatch_event_rule", "aws_cloudwatch_event_target",
  "aws_cloudwatch_log_group", "aws_cloudwatch_metric_alarm", "aws_cloudwatch_query_definition",
  "aws_customer_gateway", "aws_db_instance", "aws_db_subnet_group", "aws_ebs_volume", "aws_ec2_tag",
  "aws_ec2_transit_gateway_vpc_attachment", "aws_ecr_repository", "aws_efs_backup_policy", "aws_efs_file_system",
  "aws_efs_mount_target", "aws_egress_only_internet_gateway", "aws_eip", "aws_eip_association",
  "aws_eks_access_entry", "aws_eks_access_policy_association", "aws_eks_addon", "aws_eks_capability",
  "aws_eks_cluster", "aws_eks_fargate_profile", "aws_eks_identity_provider_config", "aws_eks_node_group",
  "aws_eks_pod_identity_association", "aws_elasticache_replication_group", "aws_elasticache_subnet_group",
  "aws_flow_log", "aws_glue_catalog_database", "aws_iam_access_key", "aws_iam_group", "aws_iam_group_membership",
  "aws_iam_group_policy_attachment", "aws_iam_instance_profile", "aws_iam_openid_connect_provider", "aws_iam_policy",
  "aws_iam_policy_attachment", "aws_iam_role", "aws_iam_role_policy", "aws_iam_role_policy_attachment",
  "aws_iam_service_linked_role", "aws_iam_user", "aws_iam_user_login_profile", "aws_iam_user_policy",
  "aws_iam_user_policy_attachment", "aws_iam_user_ssh_key", "aws_instance", "aws_internet_gateway", "aws_key_pair",
  "aws_kms_alias", "aws_kms_grant", "aws_kms_key", "aws_launch_configuration", "aws_launch_template", "aws_lb",
  "aws_lb_listener", "aws_lb_listener_rule", "aws_lb_target_group", "aws_nat_gateway", "aws_network_acl",
  "aws_network_acl_rule", "aws_network_interface", "aws_placement_group", "aws_prometheus_workspace",
  "aws_rds_cluster", "aws_redshift_subnet_group", "aws_resourcegroups_group", "aws_route", "aws_route53_record",
  "aws_route53_zone", "aws_route_table", "aws_route_table_association", "aws_s3_bucket", "aws_s3_object",
  "aws_secretsmanager_secret", "aws_secretsmanager_secret_version", "aws_security_group", "aws_security_group_rule",
  "aws_sns_topic", "aws_sns_topic_subscription", "aws_sqs_queue", "aws_sqs_queue_policy",
  "aws_sqs_queue_redrive_allow_policy", "aws_sqs_queue_redrive_policy", "aws_ssm_parameter", "aws_subnet", "aws_vpc",
  "aws_vpc_block_public_access_exclusion", "aws_vpc_block_public_access_options", "aws_vpc_dhcp_options",
  "aws_vpc_dhcp_options_association", "aws_vpc_endpoint", "aws_vpc_endpoint_service",
  "aws_vpc_ipam_preview_next_cidr", "aws_vpc_ipv4_cidr_block_association", "aws_vpc_peering_connection",
  "aws_vpc_peering_connection_accepter", "aws_vpc_security_group_egress_rule", "aws_vpc_security_group_ingress_rule",
  "aws_vpn_gateway", "aws_vpn_gateway_attachment", "aws_vpn_gateway_route_propagation",
]

skipped = "\\.(region|tags_all)$"

hint "(policy|json)$" { values = ["{\"Statement\":[]}", "{\"Id\":\"a\",\"Statement\":[]}"] }
hint "ipv6_cidr_blocks?$" { values = ["fd00::/56", "fd01::/56"] }
hint "(cidr|cidr_block)s?$" { values = ["10.0.0.0/16", "10.1.0.0/16"] }
hint "(^|_)version$" { values = ["1.34", "1.35"] }
hint "(^|\\.)(ip_)?protocol$" { values = ["tcp", "udp"] }

# The parents of rules, routes and records, which exist before those are created.
response "DescribeSecurityGroups$" {
  body = "<r><securityGroupInfo><item><groupId>wxyzst</groupId><vpcId>a</vpcId></item></securityGroupInfo></r>"
}
response "DescribeRouteTables$" {
  body = "<r><routeTableSet><item><routeTableId>wxyzst</routeTableId></item></routeTableSet></r>"
}
response "^GET route53[^ ]*/hostedzone/\\w+ " { body = "<r><HostedZone><Name>example.com.</Name></HostedZone></r>" }

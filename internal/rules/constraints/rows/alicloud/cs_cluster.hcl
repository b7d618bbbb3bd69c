resource "alicloud_cs_managed_kubernetes" {
  also   = ["alicloud_cs_serverless_kubernetes"]
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_cs_kubernetes.go"

  row "rrsa-disabled" {
    when     = changed(enable_rrsa) && prior.enable_rrsa
    require  = enable_rrsa != false && enable_rrsa != null
    versions = ">= 1.212.0"
    on       = "update"
    message  = "enable_rrsa cannot be disabled on an existing cluster"
    remedy   = "Set enable_rrsa to true."
    error    = "It's not supported to disable RRSA"
  }
}

resource "alicloud_ack_one_cluster" {
  source = "https://github.com/aliyun/terraform-provider-alicloud/blob/v1.295.0/alicloud/resource_alicloud_ack_one_cluster.go"

  row "xflow-argocd" {
    when     = profile == "XFlow"
    require  = argocd_enabled == null
    versions = ">= 1.243.0"
    on       = "create"
    message  = "argocd_enabled conflicts with profile \"XFlow\""
    remedy   = "Remove argocd_enabled, or set profile to \"Default\"."
    error    = "argocd_enabled is not supported when profile is XFlow"
  }
}

resource "azurerm_network_watcher_flow_log" {
  source = "https://github.com/hashicorp/terraform-provider-azurerm/blob/v5.16.0/internal/services/network/resources/network_watcher_flow_log/resource.go"

  row "security-group-target" {
    require = (
      !matches(target_resource_id,
        "^/subscriptions/[^/]+/resourceGroups/[^/]+/providers/Microsoft[.]Network/networkSecurityGroups/[^/]+$"
      )
    )
    versions = ">= 4.48.0"
    on       = "create"
    message  = "a new flow log cannot have a network security group as target_resource_id"
    remedy   = "Set target_resource_id to a virtual network, subnet or network interface."
    error    = "creation of new NSG flow logs is no longer supported"
  }
}

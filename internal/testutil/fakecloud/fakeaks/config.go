package fakeaks

// AllQueriesConfig is a root module for which the live AKS rules use every kind of query. It has no findings in the
// default account after PrincipalID is assigned the role "network" on DNSZoneID.
const AllQueriesConfig = `
terraform {
  required_providers {
    azurerm = { source = "hashicorp/azurerm", version = "4.74.0" }
  }
}

provider "azurerm" {
  features {}
  resource_provider_registrations = "none"
}

data "azurerm_subnet" "nodes" {
  name                 = "nodes"
  virtual_network_name = "hub"
  resource_group_name  = "shared"
}

resource "azurerm_resource_group" "new" {
  name     = "new"
  location = "westeurope"
}

resource "azurerm_kubernetes_cluster" "main" {
  name                    = "main"
  location                = "West Europe"
  resource_group_name     = "shared"
  dns_prefix              = "main"
  kubernetes_version      = "1.35"
  private_cluster_enabled = true
  private_dns_zone_id     = "` + DNSZoneID + `"
  identity {
    type         = "UserAssigned"
    identity_ids = ["` + IdentityID + `"]
  }
  default_node_pool {
    name                    = "system"
    vm_size                 = "Standard_D4s_v5"
    node_count              = 2
    host_encryption_enabled = true
    zones                   = [1, 2]
    vnet_subnet_id          = data.azurerm_subnet.nodes.id
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "user" {
  for_each              = { a = "Standard_E4s_v5", b = "Standard_D2s_v5" }
  name                  = each.key
  kubernetes_cluster_id = azurerm_kubernetes_cluster.main.id
  vm_size               = each.value
  node_count            = 2
  vnet_subnet_id        = "` + NetworkID + `/subnets/nodes"
}
`

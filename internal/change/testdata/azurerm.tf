variable "tags" { default = { team = "shop", tier = "gold" } }
variable "network_policy" { default = null }
variable "dns_prefix" { default = "main" }
variable "priority" { default = "Regular" }
variable "service_endpoints" { default = ["Microsoft.Storage", "Microsoft.KeyVault"] }

provider "azurerm" {
  features {}
}

resource "azurerm_resource_group" "main" {
  name     = "main"
  location = "West Europe"
  tags     = var.tags
}

resource "azurerm_virtual_network" "main" {
  name                = "main"
  location            = "WestEurope"
  resource_group_name = azurerm_resource_group.main.name
  address_space       = ["10.2.0.0/16", "10.1.0.0/16"]
  tags                = {}
}

resource "azurerm_subnet" "nodes" {
  name                 = "nodes"
  resource_group_name  = azurerm_resource_group.main.name
  virtual_network_name = azurerm_virtual_network.main.name
  address_prefixes     = ["10.1.0.0/20"]
  service_endpoints    = var.service_endpoints
}

resource "azurerm_kubernetes_cluster" "main" {
  name                = "main"
  location            = azurerm_resource_group.main.location
  resource_group_name = azurerm_resource_group.main.name
  dns_prefix          = var.dns_prefix
  kubernetes_version  = "1.35"
  oidc_issuer_enabled = true

  identity {
    type = "SystemAssigned"
  }
  default_node_pool {
    name           = "system"
    vm_size        = "Standard_D4s_v5"
    node_count     = 1
    zones          = [3, 1]
    vnet_subnet_id = azurerm_subnet.nodes.id
  }
  network_profile {
    network_plugin = "azure"
    network_policy = var.network_policy
    service_cidr   = "10.0.0.0/16"
    dns_service_ip = "10.0.0.10"
  }
}

resource "azurerm_kubernetes_cluster_node_pool" "user" {
  name                  = "user"
  kubernetes_cluster_id = azurerm_kubernetes_cluster.main.id
  vm_size               = "Standard_D4s_v5"
  node_count            = 1
  priority              = var.priority
  vnet_subnet_id        = azurerm_subnet.nodes.id
  node_labels           = {}
  node_taints           = []
}

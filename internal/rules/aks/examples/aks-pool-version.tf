resource "azurerm_kubernetes_cluster" "main" {
  name                = "main"
  location            = "westeurope"
  resource_group_name = "main"
  dns_prefix          = "main"
  identity { type = "SystemAssigned" }
  default_node_pool {
    name    = "system"
    vm_size = "Standard_D4s_v5"
  }
  kubernetes_version = "1.35"
}
resource "azurerm_kubernetes_cluster_node_pool" "work" {
  name                  = "work"
  kubernetes_cluster_id = azurerm_kubernetes_cluster.main.id
  vm_size               = "Standard_D4s_v5"
  orchestrator_version  = "1.36"
  # instead: orchestrator_version = "1.35"
}

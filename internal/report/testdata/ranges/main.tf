resource "aws_vpc" "a" {
  cidr_block        = "10.0.0.0/16"
  ipv6_cidr_block   = "2001:db8::/56"
  ipv6_ipam_pool_id = "ipam-pool-1"
}
resource "aws_vpc_ipv4_cidr_block_association" "a" {
  vpc_id     = aws_vpc.a.id
  cidr_block = "10.1.0.0/16"
}
resource "aws_subnet" "part" {
  vpc_id          = aws_vpc.a.id
  cidr_block      = "10.0.1.0/24"
  ipv6_cidr_block = "2001:db8:0:1::/64"
}
resource "aws_subnet" "whole" {
  vpc_id     = aws_vpc.a.id
  cidr_block = aws_vpc.a.cidr_block
}
resource "aws_eks_cluster" "a" {
  name     = "a"
  role_arn = "arn:aws:iam::123456789012:role/a"
  vpc_config { subnet_ids = [aws_subnet.part.id, aws_subnet.whole.id] }
  kubernetes_network_config { service_ipv4_cidr = "172.20.0.0/16" }
}

resource "azurerm_virtual_network" "a" {
  name                = "vnet"
  location            = "westeurope"
  resource_group_name = "a"
  address_space       = ["10.0.0.0/8", "fd00::/48"]
  subnet {
    name             = "inline"
    address_prefixes = ["10.9.0.0/24"]
  }
}
resource "azurerm_subnet" "a" {
  name                 = "a"
  resource_group_name  = "a"
  virtual_network_name = azurerm_virtual_network.a.name
  address_prefixes     = ["10.0.0.0/28"]
}
resource "azurerm_kubernetes_cluster" "a" {
  name                = "a"
  location            = "westeurope"
  resource_group_name = "a"
  dns_prefix          = "a"
  default_node_pool {
    name           = "a"
    node_count     = 1
    vm_size        = "Standard_D4s_v5"
    vnet_subnet_id = azurerm_subnet.a.id
  }
  identity { type = "SystemAssigned" }
  network_profile { network_plugin = "kubenet" }
}

resource "alicloud_vpc" "a" { cidr_block = "10.0.0.0/16" }
resource "alicloud_vswitch" "a" {
  vpc_id     = alicloud_vpc.a.id
  zone_id    = "cn-hangzhou-h"
  cidr_block = "10.0.1.0/24"
}
resource "alicloud_cs_managed_kubernetes" "a" {
  vswitch_ids = [alicloud_vswitch.a.id]
  pod_cidr    = "172.22.0.0/16"
}

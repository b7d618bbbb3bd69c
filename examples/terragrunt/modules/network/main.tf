variable "network" {
  type = object({ range = string, subnets = number })
}

output "subnets" {
  value = [for n in range(var.network.subnets) : cidrsubnet(var.network.range, 2, n)]
}

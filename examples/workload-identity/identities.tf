variable "identities" { default = ["billing", "mail", "search", "shop"] }

module "identity" {
  source       = "./modules/identity"
  for_each     = toset(var.identities)
  name         = each.key
  project      = var.project
  cluster_name = module.cluster.name
}

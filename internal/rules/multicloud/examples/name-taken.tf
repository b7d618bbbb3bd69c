resource "google_container_node_pool" "main" {
  for_each = toset(["web", "jobs"])
  cluster  = "main"
  name     = "pool"
  # instead: name = each.key
}

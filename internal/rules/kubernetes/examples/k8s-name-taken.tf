resource "kubernetes_config_map_v1" "app" {
  for_each = toset(["a", "b"])
  metadata {
    name = "app"
    # instead: name = "app-${each.key}"
  }
}

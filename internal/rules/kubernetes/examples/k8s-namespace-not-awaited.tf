resource "kubernetes_namespace_v1" "shop" {
  metadata { name = "shop" }
}
resource "kubernetes_config_map_v1" "app" {
  metadata {
    name      = "app"
    namespace = "shop"
    # instead: namespace = kubernetes_namespace_v1.shop.metadata[0].name
  }
}

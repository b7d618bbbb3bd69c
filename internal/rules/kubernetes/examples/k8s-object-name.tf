resource "kubernetes_namespace_v1" "app" {
  metadata {
    name = "shop.example"
    # instead: name = "shop-example"
  }
}

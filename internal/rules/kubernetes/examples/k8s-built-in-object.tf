resource "kubernetes_namespace_v1" "app" {
  metadata {
    name = "kube-system"
    # instead: name = "system"
  }
}

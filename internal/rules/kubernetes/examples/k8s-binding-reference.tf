resource "kubernetes_cluster_role_binding_v1" "app" {
  metadata { name = "app" }
  role_ref {
    api_group = "rbac.authorization.k8s.io"
    kind      = "ClusterRole"
    name      = "view"
  }
  subject {
    kind      = "ServiceAccount"
    name      = "app"
    api_group = "rbac.authorization.k8s.io"
    # instead: nothing
  }
}

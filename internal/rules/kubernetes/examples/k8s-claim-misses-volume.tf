resource "kubernetes_persistent_volume_v1" "app" {
  metadata { name = "app" }
  spec {
    access_modes = ["ReadWriteOnce"]
    capacity     = { storage = "1Gi" }
    persistent_volume_source {
      host_path { path = "/data" }
    }
  }
}
resource "kubernetes_persistent_volume_claim_v1" "app" {
  metadata { name = "app" }
  spec {
    volume_name  = kubernetes_persistent_volume_v1.app.metadata[0].name
    access_modes = ["ReadWriteMany"]
    # instead: access_modes = ["ReadWriteOnce"]
    resources { requests = { storage = "1Gi" } }
  }
}

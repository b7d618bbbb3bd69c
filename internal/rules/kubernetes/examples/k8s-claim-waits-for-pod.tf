resource "kubernetes_storage_class_v1" "gp3" {
  metadata { name = "gp3" }
  storage_provisioner = "ebs.csi.aws.com"
  volume_binding_mode = "WaitForFirstConsumer"
}
resource "kubernetes_persistent_volume_claim_v1" "app" {
  # add: wait_until_bound = false
  metadata { name = "app" }
  spec {
    storage_class_name = kubernetes_storage_class_v1.gp3.metadata[0].name
    access_modes       = ["ReadWriteOnce"]
    resources { requests = { storage = "1Gi" } }
  }
}

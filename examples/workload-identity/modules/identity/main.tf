# A Google service account, and a Kubernetes service account that may act as it.
variable "name" {}
variable "project" {}
variable "cluster_name" {}

resource "google_service_account" "this" {
  account_id = "${var.cluster_name}-${var.name}"
}

resource "kubernetes_service_account_v1" "this" {
  metadata {
    name        = var.name
    annotations = { "iam.gke.io/gcp-service-account" = google_service_account.this.email }
  }
}

resource "google_service_account_iam_member" "this" {
  service_account_id = google_service_account.this.name
  role               = "roles/iam.workloadIdentityUser"
  member             = "serviceAccount:${var.project}.svc.id.goog[default/${kubernetes_service_account_v1.this.metadata[0].name}]"
}

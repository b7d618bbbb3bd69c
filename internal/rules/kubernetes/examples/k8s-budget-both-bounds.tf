resource "kubernetes_pod_disruption_budget_v1" "app" {
  metadata { name = "app" }
  spec {
    min_available   = 1
    max_unavailable = 1
    # instead: nothing
    selector { match_labels = { app = "web" } }
  }
}

resource "random_id" "suffix" { byte_length = 4 }
resource "google_service_account" "nodes" {
  account_id = "production-cluster-nodes-${random_id.suffix.hex}"
  # instead: account_id = "production-nodes-${random_id.suffix.hex}"
}

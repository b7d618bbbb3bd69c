resource "random_string" "suffix" {
  length  = 6
  special = false
}
resource "google_service_account" "nodes" {
  account_id = "nodes-${random_string.suffix.result}"
  # instead: account_id = "nodes-${lower(random_string.suffix.result)}"
}

resource "terraform_data" "setup" {
  provisioner "local-exec" {
    command     = "echo ready"
    interpreter = ["bash5", "-c"]
    # instead: nothing
  }
}

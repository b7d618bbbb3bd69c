terraform {
  source = "../modules/network"

  before_hook "willapply" {
    commands = ["plan", "apply"]
    execute  = ["willapply", "check"]
  }
}

inputs = {
  network = { range = "10.0.0.0/24", subnets = 5 }
}

resource "google_compute_instance" {
  also   = ["google_compute_instance_template", "google_compute_region_instance_template"]
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/compute/compute_instance_helpers.go"

  row "interface-network" {
    block    = network_interface
    require  = network || subnetwork || network_attachment
    versions = ">= 6.24.0"
    on       = "create"
    message  = "network_interface requires network, subnetwork or network_attachment"
    remedy   = "Set subnetwork. For a network with automatic subnets, network is sufficient."
    error    = "exactly one of network, subnetwork, or network_attachment must be provided"
  }

  row "interface-network-or-subnetwork" {
    block    = network_interface
    require  = network || subnetwork
    versions = "< 6.24.0"
    on       = "create"
    message  = "network_interface requires network or subnetwork"
    remedy   = "Set subnetwork. For a network with automatic subnets, network is sufficient."
    error    = "exactly one of network or subnetwork must be provided"
    source   = "https://github.com/hashicorp/terraform-provider-google/blob/v6.23.0/google/services/compute/compute_instance_helpers.go"
  }

  row "specific-reservation-missing" {
    block    = reservation_affinity
    when     = type == "SPECIFIC_RESERVATION"
    require  = specific_reservation
    versions = ">= 3.71.0"
    on       = "create"
    message  = "reservation_affinity with type \"SPECIFIC_RESERVATION\" requires a specific_reservation block"
    remedy   = "Add specific_reservation with key and values, or set type to \"ANY_RESERVATION\"."
    error    = "specific_reservation must be set when reservation_affinity is SPECIFIC_RESERVATION"
  }

  row "specific-reservation-type" {
    block    = reservation_affinity
    when     = specific_reservation
    require  = type == "SPECIFIC_RESERVATION"
    versions = ">= 3.71.0"
    on       = "create"
    message  = "specific_reservation requires type \"SPECIFIC_RESERVATION\", but type is ${type}"
    remedy   = "Set type to \"SPECIFIC_RESERVATION\", or remove specific_reservation."
    error    = "specific_reservation must be set when reservation_affinity is SPECIFIC_RESERVATION"
  }
}

resource "google_compute_instance" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/compute/resource_compute_instance.go"

  row "attached-disk-two-keys" {
    block    = attached_disk
    when     = kms_key_self_link
    require  = !disk_encryption_key_raw
    versions = "< 6.0.0"
    on       = "create"
    message  = "attached_disk sets both kms_key_self_link and disk_encryption_key_raw"
    remedy   = "Remove the key with which the disk was not encrypted."
    error    = "Only one of kms_key_self_link and disk_encryption_key_raw can be set"
    source   = "https://github.com/hashicorp/terraform-provider-google/blob/v5.45.2/google/services/compute/resource_compute_instance.go"
  }

  row "initial-status" {
    when     = desired_status
    require  = desired_status == "RUNNING"
    versions = ">= 3.11.0, < 6.10.0"
    on       = "create"
    message  = "desired_status is ${desired_status}, but this provider version creates instances only with \"RUNNING\""
    remedy   = "Remove desired_status until the instance exists, or upgrade the provider."
    error    = "When creating an instance, desired_status can only accept RUNNING value"
    source   = "https://github.com/hashicorp/terraform-provider-google/blob/v6.9.0/google/services/compute/resource_compute_instance.go"
  }

  row "machine-type-stop" {
    when     = changed(machine_type) && prior.current_status == "RUNNING"
    require  = allow_stopping_for_update || desired_status == "TERMINATED"
    versions = ">= 3.11.0"
    on       = "update"
    message  = "changing machine_type stops the instance, which requires allow_stopping_for_update"
    remedy   = "Set allow_stopping_for_update to true, or set desired_status to \"TERMINATED\"."
    error    = "requires stopping it"
  }

  row "min-cpu-platform-stop" {
    when     = changed(min_cpu_platform) && min_cpu_platform && prior.current_status == "RUNNING"
    require  = allow_stopping_for_update || desired_status == "TERMINATED"
    versions = ">= 3.11.0"
    on       = "update"
    message  = "changing min_cpu_platform stops the instance, which requires allow_stopping_for_update"
    remedy   = "Set allow_stopping_for_update to true, or set desired_status to \"TERMINATED\"."
    error    = "requires stopping it"
  }

  row "enable-display-stop" {
    when     = changed(enable_display) && enable_display != prior.enable_display && prior.current_status == "RUNNING"
    require  = allow_stopping_for_update || desired_status == "TERMINATED"
    versions = ">= 3.11.0"
    on       = "update"
    message  = "changing enable_display stops the instance, which requires allow_stopping_for_update"
    remedy   = "Set allow_stopping_for_update to true, or set desired_status to \"TERMINATED\"."
    error    = "requires stopping it"
  }

  row "service-account-email-stop" {
    when     = changed(service_account.email) && prior.current_status == "RUNNING"
    require  = allow_stopping_for_update || desired_status == "TERMINATED"
    versions = ">= 3.11.0"
    on       = "update"
    message  = "changing service_account.email stops the instance, which requires allow_stopping_for_update"
    remedy   = "Set allow_stopping_for_update to true, or set desired_status to \"TERMINATED\"."
    error    = "requires stopping it"
  }

  row "shielded-instance-config-stop" {
    when     = changed(shielded_instance_config) && prior.current_status == "RUNNING"
    require  = allow_stopping_for_update || desired_status == "TERMINATED"
    versions = ">= 3.42.0"
    on       = "update"
    message  = "changing shielded_instance_config stops the instance, which requires allow_stopping_for_update"
    remedy   = "Set allow_stopping_for_update to true, or set desired_status to \"TERMINATED\"."
    error    = "requires stopping it"
  }

  row "advanced-machine-features-stop" {
    when     = changed(advanced_machine_features) && advanced_machine_features && prior.current_status == "RUNNING"
    require  = allow_stopping_for_update || desired_status == "TERMINATED"
    versions = ">= 3.75.0"
    on       = "update"
    message  = "changing advanced_machine_features stops the instance, which requires allow_stopping_for_update"
    remedy   = "Set allow_stopping_for_update to true, or set desired_status to \"TERMINATED\"."
    error    = "requires stopping it"
  }
}

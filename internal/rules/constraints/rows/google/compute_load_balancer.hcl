resource "google_compute_region_backend_service" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/compute/resource_compute_region_backend_service.go"

  row "passthrough-capacity-scaler" {
    block    = backend
    when     = resource.load_balancing_scheme == null || one_of(resource.load_balancing_scheme, "INTERNAL", "EXTERNAL")
    require  = !capacity_scaler
    versions = ">= 3.46.0"
    on       = "plan"
    message  = "backend.capacity_scaler conflicts with load_balancing_scheme \"INTERNAL\" (the default) and \"EXTERNAL\""
    remedy   = "Remove capacity_scaler, or use the scheme \"INTERNAL_MANAGED\" or \"EXTERNAL_MANAGED\"."
    error    = "cannot be set for non-managed backend service"
  }

  row "passthrough-max-connections" {
    block    = backend
    when     = resource.load_balancing_scheme == null || one_of(resource.load_balancing_scheme, "INTERNAL", "EXTERNAL")
    require  = !max_connections
    versions = ">= 3.46.0"
    on       = "plan"
    message  = "backend.max_connections conflicts with load_balancing_scheme \"INTERNAL\" (the default) and \"EXTERNAL\""
    remedy   = "Remove max_connections, or use the scheme \"INTERNAL_MANAGED\" or \"EXTERNAL_MANAGED\"."
    error    = "cannot be set for non-managed backend service"
  }

  row "passthrough-max-connections-per-instance" {
    block    = backend
    when     = resource.load_balancing_scheme == null || one_of(resource.load_balancing_scheme, "INTERNAL", "EXTERNAL")
    require  = !max_connections_per_instance
    versions = ">= 3.46.0"
    on       = "plan"
    message  = "backend.max_connections_per_instance conflicts with load_balancing_scheme \"INTERNAL\" (the default) and \"EXTERNAL\""
    remedy   = "Remove max_connections_per_instance, or use the scheme \"INTERNAL_MANAGED\" or \"EXTERNAL_MANAGED\"."
    error    = "cannot be set for non-managed backend service"
  }

  row "passthrough-max-connections-per-endpoint" {
    block    = backend
    when     = resource.load_balancing_scheme == null || one_of(resource.load_balancing_scheme, "INTERNAL", "EXTERNAL")
    require  = !max_connections_per_endpoint
    versions = ">= 3.46.0"
    on       = "plan"
    message  = "backend.max_connections_per_endpoint conflicts with load_balancing_scheme \"INTERNAL\" (the default) and \"EXTERNAL\""
    remedy   = "Remove max_connections_per_endpoint, or use the scheme \"INTERNAL_MANAGED\" or \"EXTERNAL_MANAGED\"."
    error    = "cannot be set for non-managed backend service"
  }

  row "passthrough-max-rate" {
    block    = backend
    when     = resource.load_balancing_scheme == null || one_of(resource.load_balancing_scheme, "INTERNAL", "EXTERNAL")
    require  = !max_rate
    versions = ">= 3.46.0"
    on       = "plan"
    message  = "backend.max_rate conflicts with load_balancing_scheme \"INTERNAL\" (the default) and \"EXTERNAL\""
    remedy   = "Remove max_rate, or use the scheme \"INTERNAL_MANAGED\" or \"EXTERNAL_MANAGED\"."
    error    = "cannot be set for non-managed backend service"
  }

  row "passthrough-max-rate-per-instance" {
    block    = backend
    when     = resource.load_balancing_scheme == null || one_of(resource.load_balancing_scheme, "INTERNAL", "EXTERNAL")
    require  = !max_rate_per_instance
    versions = ">= 3.46.0"
    on       = "plan"
    message  = "backend.max_rate_per_instance conflicts with load_balancing_scheme \"INTERNAL\" (the default) and \"EXTERNAL\""
    remedy   = "Remove max_rate_per_instance, or use the scheme \"INTERNAL_MANAGED\" or \"EXTERNAL_MANAGED\"."
    error    = "cannot be set for non-managed backend service"
  }

  row "passthrough-max-rate-per-endpoint" {
    block    = backend
    when     = resource.load_balancing_scheme == null || one_of(resource.load_balancing_scheme, "INTERNAL", "EXTERNAL")
    require  = !max_rate_per_endpoint
    versions = ">= 3.46.0"
    on       = "plan"
    message  = "backend.max_rate_per_endpoint conflicts with load_balancing_scheme \"INTERNAL\" (the default) and \"EXTERNAL\""
    remedy   = "Remove max_rate_per_endpoint, or use the scheme \"INTERNAL_MANAGED\" or \"EXTERNAL_MANAGED\"."
    error    = "cannot be set for non-managed backend service"
  }

  row "passthrough-max-utilization" {
    block    = backend
    when     = resource.load_balancing_scheme == null || one_of(resource.load_balancing_scheme, "INTERNAL", "EXTERNAL")
    require  = !max_utilization
    versions = ">= 3.46.0"
    on       = "plan"
    message  = "backend.max_utilization conflicts with load_balancing_scheme \"INTERNAL\" (the default) and \"EXTERNAL\""
    remedy   = "Remove max_utilization, or use the scheme \"INTERNAL_MANAGED\" or \"EXTERNAL_MANAGED\"."
    error    = "cannot be set for non-managed backend service"
  }

  row "managed-capacity" {
    when     = backend && one_of(load_balancing_scheme, "EXTERNAL_MANAGED", "INTERNAL_SELF_MANAGED")
    require  = some(backend, capacity_scaler)
    versions = ">= 3.46.0"
    on       = "plan"
    message  = "load_balancing_scheme ${load_balancing_scheme} requires a backend with a capacity_scaler above 0"
    remedy   = "Set capacity_scaler in a backend block. 1.0 uses the full capacity."
    error    = "managed backend service must have at least one non-zero capacity_scaler"
  }

  row "internal-managed-capacity" {
    when     = backend && load_balancing_scheme == "INTERNAL_MANAGED"
    require  = some(backend, capacity_scaler)
    versions = ">= 3.46.0, < 4.4.0"
    on       = "plan"
    message  = "load_balancing_scheme \"INTERNAL_MANAGED\" requires a backend with a capacity_scaler above 0"
    remedy   = "Set capacity_scaler in a backend block. 1.0 uses the full capacity."
    error    = "managed backend service must have at least one non-zero capacity_scaler"
    source   = "https://github.com/hashicorp/terraform-provider-google/blob/v4.3.0/google/resource_compute_region_backend_service.go"
  }
}

resource "google_compute_ssl_policy" {
  also   = ["google_compute_region_ssl_policy"]
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/compute/resource_compute_ssl_policy.go"

  row "custom-without-features" {
    when    = profile == "CUSTOM"
    require = custom_features
    on      = "plan"
    message = "profile \"CUSTOM\" requires custom_features"
    remedy  = "List the cipher suites in custom_features, or choose a predefined profile."
    error   = "but no custom_features are set"
  }

  row "features-without-custom" {
    when    = custom_features
    require = profile == "CUSTOM"
    on      = "plan"
    message = "custom_features requires profile \"CUSTOM\""
    remedy  = "Set profile to \"CUSTOM\", or remove custom_features."
    error   = "using custom_features requires the profile to be CUSTOM"
  }
}

resource "google_compute_target_https_proxy" {
  also   = ["google_compute_region_target_https_proxy"]
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/compute/resource_compute_target_https_proxy.go"

  row "certificate-manager-id" {
    require = (
      every(certificate_manager_certificates,
      matches(element, "^//|^https://|projects/.*/locations/.*/certificates/"))
    )
    versions = ">= 5.2.0"
    on       = "apply"
    message  = "certificate_manager_certificates accepts IDs of the form projects/PROJECT/locations/LOCATION/certificates/NAME"
    remedy   = "Use the id of the google_certificate_manager_certificate, not its name."
    error    = "is an invalid format for a certificateManagerCertificate resource"
  }
}

resource "google_compute_target_pool" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/compute/resource_compute_target_pool.go"

  row "instance-reference" {
    require = every(instances, matches(element, "^https://|^[^/]*/[^/]*$"))
    on      = "apply"
    message = "instances accepts self links and values of the form ZONE/NAME"
    remedy  = "Use the self_link of each instance, not its id or name."
    error   = "Invalid instance name, require URL or zone/name"
  }
}

resource "google_compute_service_attachment" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/compute/resource_compute_service_attachment.go"

  row "target-service-url" {
    require  = matches(target_service, "/.*/.*/")
    versions = ">= 6.15.0"
    on       = "apply"
    message  = "target_service is ${target_service}, but must be the ID or self link of a forwarding rule or gateway"
    remedy   = "Use the id of the forwarding rule, not its name."
    error    = "invalid value for target_service"
  }
}

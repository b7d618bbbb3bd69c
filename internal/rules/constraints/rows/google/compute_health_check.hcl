resource "google_compute_health_check" {
  also   = ["google_compute_region_health_check"]
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/compute/resource_compute_health_check.go"

  row "named-port-with-port" {
    block   = http_health_check
    when    = port_specification == "USE_NAMED_PORT"
    require = !port
    on      = "plan"
    message = "port conflicts with port_specification \"USE_NAMED_PORT\""
    remedy  = "Replace port with port_name, or set port_specification to \"USE_FIXED_PORT\"."
    error   = "port cannot be specified when using port_specification USE_NAMED_PORT"
  }

  row "named-port-without-name" {
    block   = http_health_check
    when    = port_specification == "USE_NAMED_PORT"
    require = port_name
    on      = "plan"
    message = "port_specification \"USE_NAMED_PORT\" requires port_name"
    remedy  = "Set port_name to a named port of the instance group."
    error   = "Must specify port_name when using USE_NAMED_PORT"
  }

  row "serving-port-with-port" {
    block   = http_health_check
    when    = port_specification == "USE_SERVING_PORT"
    require = !port
    on      = "plan"
    message = "port conflicts with port_specification \"USE_SERVING_PORT\""
    remedy  = "Remove port. The health check uses the serving port of each backend."
    error   = "port cannot be specified when using port_specification USE_SERVING_PORT"
  }

  row "serving-port-with-port-name" {
    block   = http_health_check
    when    = port_specification == "USE_SERVING_PORT"
    require = !port_name
    on      = "plan"
    message = "port_name conflicts with port_specification \"USE_SERVING_PORT\""
    remedy  = "Remove port_name. The health check uses the serving port of each backend."
    error   = "port_name cannot be specified when using port_specification USE_SERVING_PORT"
  }

  row "grpc-port" {
    block    = grpc_health_check
    when     = port_specification == "USE_FIXED_PORT" || !port_specification && !port_name
    require  = port
    versions = ">= 3.36.0"
    on       = "apply"
    message  = "grpc_health_check has no default port"
    remedy   = "Set port, or set port_specification to \"USE_SERVING_PORT\"."
    error    = "`port` must be set for GRPC health checks"
  }

  row "grpc-tls-port" {
    block    = grpc_tls_health_check
    when     = port_specification == "USE_FIXED_PORT" || !port_specification
    require  = port
    versions = ">= 7.10.0"
    on       = "apply"
    message  = "grpc_tls_health_check has no default port"
    remedy   = "Set port, or set port_specification to \"USE_SERVING_PORT\"."
    error    = "`port` must be set for GRPC with TLS health checks"
  }
}

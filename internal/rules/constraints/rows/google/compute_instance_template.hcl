resource "google_compute_instance_template" {
  also   = ["google_compute_region_instance_template"]
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v8.12.0/google/services/compute/resource_compute_instance_template.go"

  row "scratch-disk-type" {
    block   = disk
    when    = type == "SCRATCH"
    require = disk_type == "local-ssd"
    on      = "plan"
    message = "a disk with type \"SCRATCH\" requires disk_type \"local-ssd\""
    remedy  = "Set disk_type to \"local-ssd\", or set type to \"PERSISTENT\"."
    error   = "SCRATCH disks must have a disk_type of local-ssd"
  }

  row "local-ssd-type" {
    block   = disk
    when    = disk_type == "local-ssd"
    require = type == "SCRATCH"
    on      = "plan"
    message = "a disk with disk_type \"local-ssd\" requires type \"SCRATCH\""
    remedy  = "Set type to \"SCRATCH\", or choose another disk_type."
    error   = "disks with a disk_type of local-ssd must be SCRATCH disks"
  }

  row "scratch-size" {
    block    = disk
    when     = type == "SCRATCH"
    require  = one_of(disk_size_gb, 375, 3000, 3500, 7000, 14000)
    versions = ">= 4.59.0"
    on       = "plan"
    message  = "a scratch disk requires a disk_size_gb of 375, 3000, 3500, 7000 or 14000"
    remedy   = "Set disk_size_gb to the local SSD size of the machine type, which is 375 for most types."
    error    = "SCRATCH disks must be one of"
  }

  row "large-scratch-interface" {
    block    = disk
    when     = type == "SCRATCH" && disk_size_gb >= 3000
    require  = interface == "NVME"
    versions = ">= 4.59.0"
    on       = "plan"
    message  = "a scratch disk of ${disk_size_gb} GB requires interface \"NVME\""
    remedy   = "Set interface to \"NVME\"."
    error    = "must have an interface of NVME"
  }

  row "source-conflicts" {
    block   = disk
    when    = source
    require = !disk_size_gb && !disk_name && !disk_type && !source_image && !labels
    on      = "create"
    message = "source attaches an existing disk, and conflicts with the arguments that describe a new disk"
    remedy  = "Remove disk_size_gb, disk_name, disk_type, source_image and labels from this disk, or remove source."
    error   = "Cannot use `source` with any of the fields in"
  }

  row "source-with-source-snapshot" {
    block    = disk
    when     = source
    require  = !source_snapshot
    versions = ">= 4.48.0"
    on       = "create"
    message  = "source attaches an existing disk, and conflicts with source_snapshot"
    remedy   = "Remove source_snapshot or source from this disk."
    error    = "Cannot use `source` with any of the fields in"
  }

  row "source-with-provisioned-iops" {
    block    = disk
    when     = source
    require  = !provisioned_iops
    versions = ">= 4.79.0"
    on       = "create"
    message  = "source attaches an existing disk, and conflicts with provisioned_iops"
    remedy   = "Remove provisioned_iops or source from this disk."
    error    = "Cannot use `source` with any of the fields in"
  }

  row "source-with-provisioned-throughput" {
    block    = disk
    when     = source
    require  = !provisioned_throughput
    versions = ">= 6.8.0"
    on       = "create"
    message  = "source attaches an existing disk, and conflicts with provisioned_throughput"
    remedy   = "Remove provisioned_throughput or source from this disk."
    error    = "Cannot use `source` with any of the fields in"
  }
}

resource "google_compute_instance_template" {
  source = "https://github.com/hashicorp/terraform-provider-google/blob/v4.58.0/google/resource_compute_instance_template.go"

  row "scratch-size-375" {
    block    = disk
    when     = type == "SCRATCH"
    require  = disk_size_gb == 375
    versions = "< 4.59.0"
    on       = "plan"
    message  = "this provider version requires disk_size_gb = 375 for a scratch disk"
    remedy   = "Set disk_size_gb to 375."
    error    = "SCRATCH disks must be exactly"
  }
}

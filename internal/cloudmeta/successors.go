package cloudmeta

import "willapply/internal/schema"

// poolArguments maps the removed worker arguments of ACK clusters to the equivalent node pool arguments.
var poolArguments = map[schema.Key]string{
	"worker_instance_type":           "instance_types",
	"worker_instance_types":          "instance_types",
	"worker_number":                  "desired_size",
	"worker_numbers":                 "desired_size",
	"worker_disk_category":           "system_disk_category",
	"worker_disk_size":               "system_disk_size",
	"worker_disk_performance_level":  "system_disk_performance_level",
	"worker_disk_snapshot_policy_id": "system_disk_snapshot_policy_id",
	"worker_data_disks":              "data_disks",
	"worker_data_disk_category":      "data_disks.category",
	"worker_data_disk_size":          "data_disks.size",
	"worker_instance_charge_type":    "instance_charge_type",
	"worker_period":                  "period",
	"worker_period_unit":             "period_unit",
	"worker_auto_renew":              "auto_renew",
	"worker_auto_renew_period":       "auto_renew_period",
	"availability_zone":              "vswitch_ids",
	"key_name":                       "key_name",
	"password":                       "password",
	"kms_encrypted_password":         "kms_encrypted_password",
	"install_cloud_monitor":          "install_cloud_monitor",
	"image_id":                       "image_id",
	"cpu_policy":                     "cpu_policy",
	"user_data":                      "user_data",
	"taints":                         "taints",
	"node_name_mode":                 "node_name_mode",
	"runtime":                        "runtime_name",
	"rds_instances":                  "rds_instances",
}

// FindSuccessor returns a sentence that names the replacement of a removed argument, or "" if none is known.
func FindSuccessor(typeName string, key schema.Key) string {
	isACKCluster := typeName == "alicloud_cs_managed_kubernetes" || typeName == "alicloud_cs_kubernetes"
	if name := poolArguments[key]; name != "" && isACKCluster {
		return "Workers now go in an alicloud_cs_kubernetes_node_pool: set its " + name + "."
	}
	return ""
}

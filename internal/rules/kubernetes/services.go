package kubernetes

import (
	"strings"

	"willapply/internal/analysis/query"
)

var (
	serviceTypes = query.ListKubernetesTypes("service")
	ingressTypes = []string{"kubernetes_ingress_v1"}
)

func getServiceType(service query.Object) query.Value {
	return service.Get("spec.type").WithDefault("ClusterIP")
}

var serviceRules = []query.Rule{
	servicePortsRule,
	nodePortsRule,
	serviceTypeRule,
	ingressRoutingRule,
}

var servicePortsRule = query.Rule{
	Name:          "k8s-service-ports",
	ResourceTypes: serviceTypes,
	Requirement: "A service has a port, unless it is headless or an external name. Several are each named " +
		"differently, with lower-case letters, digits and dashes.",
	Remedy:        "Give it ports, and name each.",
	SourceURL:     apiSourceURL + "core/v1/types.go",
	ErrorMessages: []string{"spec.ports: Required value", "].name: Required value", ".name: Duplicate value"},
	Run:           checkServicePorts,
}

func checkServicePorts(service query.Object) {
	service.ReportErrorIf("the service has no port",
		service.IsUnset("spec.port"), service.IsUnset("spec.cluster_ip"), getServiceType(service).IsNot("ExternalName"))
	ports := service.ListBlocks("spec.port")
	for _, port := range ports {
		if len(ports) > 1 {
			service.ReportErrorIf("one of several ports has no name", port.IsUnset("name"))
		}
		service.ReportErrorIf("$1 is not a valid name for a port", port.Get("name").ViolatesFormat(query.DNSLabel))
	}
	service.ReportErrorIf("two ports are called $1", query.HasDuplicate(ports, "name"))
}

var nodePortsRule = query.Rule{
	Name:          "k8s-node-port",
	ResourceTypes: serviceTypes,
	Requirement:   "Only a NodePort or LoadBalancer service has node ports, from 30000 to 32767.",
	Remedy:        "Leave node_port out, and one is chosen.",
	SourceURL:     apiSourceURL + "core/v1/types.go",
	ErrorMessages: []string{"provided port is not in the valid range", "may not be used when `type` is 'ClusterIP'"},
	Run:           checkNodePorts,
}

func checkNodePorts(service query.Object) {
	isClusterIP := getServiceType(service).Is("ClusterIP")
	for _, port := range service.ListBlocks("spec.port") {
		nodePort := port.Get("node_port")
		if service.ReportErrorIf("a service of the type $2 has no node ports", nodePort.IsSet(), isClusterIP) {
			continue
		}
		service.ReportWarningIf("the cluster has the usual range of node ports", "$1 is no node port",
			nodePort.IsOutside(30000, 32767), nodePort.IsSet())
	}
}

var serviceTypeRule = query.Rule{
	Name:          "k8s-service-type",
	ResourceTypes: serviceTypes,
	Requirement: "A headless service is of the type ClusterIP, and a service of that type has no external traffic " +
		"policy and no source ranges.",
	Remedy:    "Change the type, or drop the argument.",
	SourceURL: apiSourceURL + "core/v1/types.go",
	ErrorMessages: []string{
		"may not be set to 'None' for",
		"may only be set for externally-accessible services",
		"may only be used when `type` is 'LoadBalancer'",
	},
	Run: checkServiceType,
}

func checkServiceType(service query.Object) {
	serviceType := getServiceType(service)
	service.ReportErrorIf("a $2 service cannot be headless",
		service.Is("spec.cluster_ip", "None"), serviceType.Is("NodePort", "LoadBalancer"))
	service.ReportErrorIf("$0 is not for a service of the type $2",
		service.Has("spec.external_traffic_policy"), serviceType.Is("ClusterIP"), service.IsUnset("spec.external_ips"))
	service.ReportErrorIf("$0 is not for a service of the type $2",
		service.Has("spec.load_balancer_source_ranges"), serviceType.IsNot("LoadBalancer"))
}

var ingressRoutingRule = query.Rule{
	Name:          "k8s-ingress-rule",
	ResourceTypes: ingressTypes,
	Requirement: "An ingress rule's host is a lower-case DNS name without a scheme or port, its paths start with " +
		"'/', and a backend is a service's plain name, with a port's name or number.",
	Remedy:    "Mend the rule.",
	SourceURL: apiSourceURL + "networking/v1/types.go",
	ErrorMessages: []string{
		"must be an absolute path",
		"cannot set both port name & port number",
		".host: Invalid value",
	},
	Run: checkIngressRouting,
}

func checkIngressRouting(ingress query.Object) {
	hostFormat := query.StringFormat{Pattern: `(\*\.)?[-a-z0-9.]*[a-z0-9]`, MaxLength: 253}
	for _, rule := range ingress.ListBlocks("spec.rule") {
		host := rule.Get("host")
		// In "*${var.suffix}", the unknown part may start with the dot.
		if !strings.HasPrefix(string(host.AsPartialString()), "*"+query.StringWildcard) {
			ingress.ReportErrorIf("$1 is not a host name", host.ViolatesFormat(hostFormat))
		}
	}
	for _, path := range ingress.ListBlocks("spec.rule.http.path") {
		ingress.ReportErrorIf("the path $1 does not start with '/'", path.Get("path").Matches(`^[^/]`))
		// k8s-object-name validates the name of a declared service.
		if !path.FollowReference("backend.service.name", serviceTypes...).IsResolved() {
			ingress.ReportErrorIf("$1 is not the name of a service",
				path.Get("backend.service.name").ViolatesFormat(query.DNSLabel))
		}
		ingress.ReportErrorIf("the backend's port has a name and a number",
			path.Has("backend.service.port.name"), path.Has("backend.service.port.number"))
	}
}

// Package fakegke implements a fake of the Google Cloud APIs that are used to check and create a GKE cluster.
package fakegke

import "slices"

// Projects and identities in the Cloud that New returns.
const (
	MainProject       = "shop-prod"
	MainProjectNumber = "1001"
	// HostProject is the Shared VPC host of MainProject.
	HostProject = "shop-host"
	// ProjectWithoutGKE has the Kubernetes Engine API disabled.
	ProjectWithoutGKE = "shop-bare"
	Region            = "europe-west1"

	CallerEmail         = "shop-ci@shop-prod.iam.gserviceaccount.com"
	NodeAccountEmail    = "nodes@shop-prod.iam.gserviceaccount.com"
	DefaultAccountEmail = MainProjectNumber + "-compute@developer.gserviceaccount.com"

	GKEAgent     = "serviceAccount:service-" + MainProjectNumber + "@container-engine-robot.iam.gserviceaccount.com"
	ComputeAgent = "serviceAccount:service-" + MainProjectNumber + "@compute-system.iam.gserviceaccount.com"
	APIsAgent    = "serviceAccount:" + MainProjectNumber + "@cloudservices.gserviceaccount.com"

	// AccessToken authenticates CallerEmail.
	AccessToken = "ya29.secret-of-the-caller"
	// RefreshToken authenticates the identity "user".
	RefreshToken = "1//secret-refresh-token"
)

// Cloud is the state of all fake APIs. It implements fakecloud.API.
type Cloud struct {
	Projects map[string]*Project
	// IdentityByToken contains the valid access tokens.
	IdentityByToken map[string]string
	// DefaultQuotaProject is billed for GKE and IAM requests that specify no quota project.
	// If it is empty, the project of the resource is billed.
	DefaultQuotaProject string

	MachineTypesByZone map[string][]string
	MachineTypes       map[string]MachineType
	// Versions lists the Kubernetes versions for clusters without a release channel.
	Versions          []string
	VersionsByChannel map[string][]string
	MaxPageSize       int
	// Endpoint and CACertificate are the host and the PEM certificate that every cluster reports for its API server.
	Endpoint      string
	CACertificate []byte

	// Callers and QuotaProjects record the identities and X-Goog-User-Project headers of the requests.
	Callers, QuotaProjects map[string]bool
	// Delegates records the delegation chain of the last impersonation request.
	Delegates []string
}

// Project is the state of one project. The map key of a regional resource is LOCATION/NAME.
type Project struct {
	Number   string
	Services []string
	// DeniedPermissions lists the permissions that callers do not have.
	DeniedPermissions []string
	Policy            Policy
	// SharedVPCHost is the host project to which the project is attached.
	SharedVPCHost string
	// Quotas maps a metric to its quota, which is the same in every region.
	Quotas          map[string]Quota
	ServiceAccounts map[string]*ServiceAccount
	// Reservations is the same in every zone.
	Reservations []Reservation
	// Networks maps each network name to its autoCreateSubnetworks value.
	Networks map[string]bool
	Subnets  map[string]*Subnet
	Clusters map[string]*Cluster
	// KeyPolicies contains the policies of key rings, at LOCATION/RING, and of keys, at LOCATION/RING/KEY.
	KeyPolicies map[string]Policy
}

// DisableService removes the API called name from p.Services.
func (p *Project) DisableService(name string) {
	p.Services = slices.DeleteFunc(p.Services, func(service string) bool { return service == name })
}

// Reservation is reserved capacity for Count VMs, of which InUseCount exist.
type Reservation struct {
	MachineType       string
	Count, InUseCount int
}

// Policy maps each role to its members.
type Policy map[string][]string

// Quota is the limit and the current usage of a metric.
type Quota struct{ Limit, Usage float64 }

// MachineType is a Compute Engine machine type.
type MachineType struct {
	CPUCount    int
	IsSharedCPU bool
}

// ServiceAccount is an IAM service account.
type ServiceAccount struct {
	IsDisabled bool
	// AllowsActAs is true if callers have iam.serviceAccounts.actAs on the account.
	AllowsActAs bool
	Policy      Policy
	// Fields contains the fields of the create request.
	Fields jsonObject
}

// Subnet is a subnetwork of the network called Network.
type Subnet struct {
	Network, PrimaryRange string
	// SecondaryRanges maps range names to CIDR blocks.
	SecondaryRanges map[string]string
	Policy          Policy
}

// Cluster is a running GKE cluster.
type Cluster struct {
	Version         string
	Zones           []string
	Pools           map[string]Pool
	HasPrivateNodes bool
	// Fields contains the fields of the create request.
	Fields jsonObject
}

// Pool is a node pool with NodeCount nodes in each zone of its cluster.
type Pool struct {
	NodeCount int
	// Config is the NodeConfig of the create request.
	Config jsonObject
	// Fields contains the fields of the create request.
	Fields jsonObject
}

// New returns a cloud in which MainProject meets the prerequisites of a small cluster,
// including a cluster in the subnet "shop" of HostProject.
func New() *Cloud {
	projectWithoutGKE := NewProject("1003")
	projectWithoutGKE.DisableService(containerService)
	commonMachineTypes := []string{"e2-medium", "e2-standard-4", "n2-standard-4", "n4-standard-4"}
	return &Cloud{
		Projects: map[string]*Project{
			MainProject:       newMainProject(),
			HostProject:       newHostProject(),
			ProjectWithoutGKE: projectWithoutGKE,
		},
		IdentityByToken: map[string]string{AccessToken: CallerEmail},
		MachineTypesByZone: map[string][]string{
			Region + "-b": append(slices.Clone(commonMachineTypes), "t2a-standard-4"),
			Region + "-c": commonMachineTypes,
			Region + "-d": commonMachineTypes,
		},
		MachineTypes: map[string]MachineType{
			"e2-medium":      {CPUCount: 2, IsSharedCPU: true},
			"e2-standard-4":  {CPUCount: 4},
			"n2-standard-4":  {CPUCount: 4},
			"n4-standard-4":  {CPUCount: 4},
			"t2a-standard-4": {CPUCount: 4},
		},
		Versions: []string{"1.35.2-gke.300", "1.34.4-gke.200", "1.34.3-gke.150", "1.33.5-gke.100"},
		VersionsByChannel: map[string][]string{
			"RAPID":   {"1.36.0-gke.400", "1.35.2-gke.300"},
			"REGULAR": {"1.35.2-gke.300", "1.34.4-gke.200"},
			"STABLE":  {"1.34.3-gke.150", "1.33.5-gke.100"},
		},
		MaxPageSize:   200,
		Callers:       map[string]bool{},
		QuotaProjects: map[string]bool{},
	}
}

func newMainProject() *Project {
	const keyUserRole = "roles/cloudkms.cryptoKeyEncrypterDecrypter"
	project := NewProject(MainProjectNumber)
	project.SharedVPCHost = HostProject
	project.ServiceAccounts[CallerEmail] = &ServiceAccount{}
	project.ServiceAccounts[NodeAccountEmail] = &ServiceAccount{AllowsActAs: true}
	project.Networks["apps"] = false
	project.Subnets[Region+"/nodes"] = &Subnet{
		Network:         "apps",
		PrimaryRange:    "10.0.0.0/22",
		SecondaryRanges: map[string]string{"pods": "10.4.0.0/14", "services": "10.8.0.0/20"},
	}
	project.Clusters[Region+"/old"] = &Cluster{
		Version: "1.33.5-gke.100",
		Zones:   []string{Region + "-b", Region + "-c"},
		Pools:   map[string]Pool{"web": {}},
	}
	project.KeyPolicies = map[string]Policy{
		Region + "/gke":         {},
		Region + "/gke/secrets": {keyUserRole: {GKEAgent}},
		Region + "/gke/disks":   {keyUserRole: {ComputeAgent}},
	}
	return project
}

func newHostProject() *Project {
	const networkUserRole = "roles/compute.networkUser"
	project := NewProject("1002")
	project.DeniedPermissions = []string{"compute.networks.create"}
	project.Policy = Policy{"roles/container.hostServiceAgentUser": {GKEAgent}}
	project.Networks["shared"] = false
	project.Subnets[Region+"/shop"] = &Subnet{
		Network:      "shared",
		PrimaryRange: "10.16.0.0/22",
		Policy:       Policy{networkUserRole: {GKEAgent, APIsAgent}},
	}
	project.Subnets[Region+"/finance"] = &Subnet{
		Network:      "shared",
		PrimaryRange: "10.17.0.0/22",
		Policy:       Policy{networkUserRole: {APIsAgent}},
	}
	return project
}

// NewProject returns a project with all APIs enabled, the default network and service account, and low quotas.
func NewProject(number string) *Project {
	return &Project{
		Number: number,
		Services: []string{
			kmsService, resourceManagerService, computeService, containerService, iamService, iamCredentialsService,
			serviceUsageService,
		},
		Quotas: map[string]Quota{
			"CPUS":             {Limit: 24},
			"N2_CPUS":          {Limit: 24},
			"T2A_CPUS":         {Limit: 24},
			"PREEMPTIBLE_CPUS": {},
			"SSD_TOTAL_GB":     {Limit: 500},
			"DISKS_TOTAL_GB":   {Limit: 4096},
			"IN_USE_ADDRESSES": {Limit: 8},
			"INSTANCES":        {Limit: 24},
		},
		ServiceAccounts: map[string]*ServiceAccount{
			number + "-compute@developer.gserviceaccount.com": {AllowsActAs: true},
		},
		Networks: map[string]bool{"default": true},
		Subnets:  map[string]*Subnet{Region + "/default": {Network: "default", PrimaryRange: "10.132.0.0/20"}},
		Clusters: map[string]*Cluster{},
	}
}

package alibaba

import (
	"context"

	"willapply/internal/live"
)

// ClusterKind is the cluster type and profile of a cluster, as the API names them.
type ClusterKind struct {
	Type    string `json:"cluster_type"`
	Profile string `json:"profile"`
}

// VersionMode selects the Kubernetes versions that ListVersions returns.
type VersionMode string

// The values of the API's Mode parameter.
const (
	Creatable VersionMode = "creatable"
	Supported VersionMode = "supported"
)

// ListVersions returns the query for the Kubernetes versions of kind in the region. An empty list is an error.
func (c *Client) ListVersions(kind ClusterKind, mode VersionMode) live.Query[[]string] {
	request := apiRequest{
		product: CS,
		action:  "DescribeKubernetesVersionMetadata",
		path:    "/api/v1/metadata/versions",
		query:   parameters{"Region": c.Region(), "ClusterType": kind.Type, "Profile": kind.Profile, "Mode": string(mode)},
	}
	return c.newQuery(request, "the Kubernetes versions in "+c.Region(), func(ctx context.Context) ([]string, error) {
		response, err := c.callAPI[[]struct{ Version string }](ctx, request)
		if err != nil {
			return nil, err
		}
		if len(response) == 0 || response[0].Version == "" {
			return nil, live.ErrInvalidResponse
		}
		var versions []string
		for _, metadata := range response {
			versions = append(versions, metadata.Version)
		}
		return versions, nil
	})
}

// Cluster is an existing ACK cluster.
type Cluster struct {
	ClusterKind
	ID     string `json:"cluster_id"`
	Name   string `json:"name"`
	Region string `json:"region_id"`
	Spec   string `json:"cluster_spec"`
	State  string `json:"state"`
}

type clusterPage struct {
	Clusters []Cluster
	PageInfo struct {
		TotalCount *int `json:"total_count"`
	} `json:"page_info"`
}

func (p clusterPage) Contents() ([]Cluster, *int) { return p.Clusters, p.PageInfo.TotalCount }

// ListClusters returns the query for the account's clusters in all regions.
func (c *Client) ListClusters() live.Query[[]Cluster] {
	request := apiRequest{product: CS, action: "DescribeClustersV1", path: "/api/v1/clusters"}
	query := c.newListQuery[clusterPage](request, "the clusters of the account")
	query.Permission += " and cs:GetClusters"
	return query
}

// Quota contains the ACK limits of an account. A limit that the response omits is 0.
type Quota struct {
	MaxClusters           int `json:"cluster_quota"`
	MaxManagedClusters    int `json:"amk_cluster_quota"`
	MaxServerlessClusters int `json:"ask_cluster_quota"`
	// MaxPools and MaxNodes apply to each cluster.
	MaxPools int `json:"cluster_nodepool_quota"`
	MaxNodes int `json:"node_quota"`
}

// GetQuota returns the query for the account's quota. A response without any limit is an error.
func (c *Client) GetQuota() live.Query[Quota] {
	request := apiRequest{product: CS, action: "DescribeUserQuota", path: "/quota"}
	return c.newQuery(request, "the ACK quota of the account", func(ctx context.Context) (Quota, error) {
		quota, err := c.callAPI[Quota](ctx, request)
		if err == nil && quota == (Quota{}) {
			err = live.ErrInvalidResponse
		}
		return quota, err
	})
}

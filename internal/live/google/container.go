package google

import (
	"fmt"

	"willapply/internal/live"
)

// ServerConfig lists the Kubernetes versions that GKE offers in a location.
type ServerConfig struct {
	ValidMasterVersions, ValidNodeVersions []string
	Channels                               []struct {
		Channel       string
		ValidVersions []string
	}
}

func newServerConfigRequest(project, location string) apiRequest {
	return newRequest(Container, "projects/%s/locations/%s/serverConfig", project, location)
}

// GetServerConfig returns the query for the versions that GKE offers to project in location.
func (c *Client) GetServerConfig(project, location string) live.Query[ServerConfig] {
	description := fmt.Sprintf("the GKE versions of %s in %s", project, location)
	return c.newQuery(description, "container.clusters.list", func() (ServerConfig, error) {
		response, err := c.fetchJSON[ServerConfig](newServerConfigRequest(project, location))
		if err == nil && len(response.ValidMasterVersions) == 0 {
			err = live.ErrInvalidResponse
		}
		return response, err
	})
}

// Cluster is a GKE cluster.
type Cluster struct {
	Resource
	CurrentMasterVersion string
	// Locations contains the zones of the nodes.
	Locations            []string
	NodePools            []Resource
	PrivateClusterConfig struct{ EnablePrivateNodes bool }
	NetworkConfig        struct{ DefaultEnablePrivateNodes bool }
}

// GetCluster returns the query for a cluster. The result is nil if the cluster does not exist.
func (c *Client) GetCluster(project, location, name string) live.Query[*Cluster] {
	description := fmt.Sprintf("the cluster %s of %s in %s", name, project, location)
	request := newRequest(Container, "projects/%s/locations/%s/clusters/%s", project, location, name)
	return c.newResourceQuery[Cluster](description, "container.clusters.get", request)
}

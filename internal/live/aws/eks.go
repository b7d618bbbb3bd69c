package aws

import (
	"context"
	"net/url"
	"slices"
	"strings"

	"willapply/internal/live"
)

const resourceNotFoundCode = "ResourceNotFoundException"

// listEKSItems returns the items in the response field fieldName on all pages of an EKS list operation.
func (c connection) listEKSItems[T any](
	ctx context.Context, path, fieldName string, parameters url.Values,
) ([]T, error) {
	parameters.Set("maxResults", "100")
	return live.FetchPages(func(token string) ([]T, string, error) {
		queryString := addPageToken(parameters, "nextToken", token).Encode()
		body, err := c.sendRequest(ctx, eksService, path+"?"+queryString, nil, "")
		if err != nil {
			return nil, "", err
		}
		items, err := decodeJSONField[[]T](body, fieldName)
		nextToken, _ := decodeJSONField[string](body, "nextToken") // The last page may omit nextToken.
		return items, nextToken, err
	})
}

// ListKubernetesVersions returns a query for the Kubernetes versions that EKS supports, in lexical order.
func (c Client) ListKubernetesVersions() live.Query[[]string] {
	type versionInfo struct{ ClusterVersion, Status, VersionStatus string }
	op := operation{service: eksService, action: "DescribeClusterVersions", description: "the versions of EKS"}
	return c.newQuery(op, func(ctx context.Context, conn connection) ([]string, error) {
		parameters := url.Values{"includeAll": {"true"}}
		versions, err := conn.listEKSItems[versionInfo](ctx, "/cluster-versions", "clusterVersions", parameters)
		if err != nil {
			return nil, err
		}
		var supported []string
		for _, version := range versions {
			if version.VersionStatus != "UNSUPPORTED" && !strings.EqualFold(version.Status, "unsupported") {
				supported = append(supported, version.ClusterVersion)
			}
		}
		if len(supported) == 0 {
			return nil, live.ErrInvalidResponse
		}
		slices.Sort(supported)
		return slices.Compact(supported), nil
	})
}

// AddonVersion is one version of an EKS add-on.
type AddonVersion struct {
	Version         string `json:"addonVersion"`
	Compatibilities []compatibility
}

type compatibility struct{ ClusterVersion string }

// IsCompatibleWith reports whether EKS offers v for the Kubernetes version clusterVersion.
func (v AddonVersion) IsCompatibleWith(clusterVersion string) bool {
	return slices.Contains(v.Compatibilities, compatibility{clusterVersion})
}

// ListAddonVersions returns a query for the versions of the add-on name. An unknown add-on yields an empty list.
func (c Client) ListAddonVersions(name string) live.Query[[]AddonVersion] {
	type addonInfo struct{ AddonVersions []AddonVersion }
	op := operation{
		service:     eksService,
		action:      "DescribeAddonVersions",
		description: "the add-ons of EKS",
		arguments:   name,
	}
	return c.newQuery(op, func(ctx context.Context, conn connection) ([]AddonVersion, error) {
		parameters := url.Values{"addonName": {name}}
		addons, err := conn.listEKSItems[addonInfo](ctx, "/addons/supported-versions", "addons", parameters)
		var versions []AddonVersion
		for _, addon := range addons {
			versions = append(versions, addon.AddonVersions...)
		}
		return versions, ignoreErrorCode(resourceNotFoundCode, err)
	})
}

// ListClusters returns a query for the names of the clusters in the region.
func (c Client) ListClusters() live.Query[[]string] {
	op := operation{service: eksService, action: "ListClusters", description: "the existing EKS clusters"}
	return c.newQuery(op, func(ctx context.Context, conn connection) ([]string, error) {
		return conn.listEKSItems[string](ctx, "/clusters", "clusters", url.Values{})
	})
}

// Cluster is an existing EKS cluster.
type Cluster struct {
	Version   string
	VPCConfig struct {
		VPCID string `json:"vpcId"`
	} `json:"resourcesVpcConfig"`
}

// GetCluster returns a query for the cluster name. The result is nil if the cluster does not exist.
func (c Client) GetCluster(name string) live.Query[*Cluster] {
	op := operation{
		service:     eksService,
		action:      "DescribeCluster",
		description: "the existing EKS cluster",
		arguments:   name,
	}
	return c.newQuery(op, func(ctx context.Context, conn connection) (*Cluster, error) {
		body, err := conn.sendRequest(ctx, eksService, "/clusters/"+url.PathEscape(name), nil, "")
		if err != nil {
			return nil, ignoreErrorCode(resourceNotFoundCode, err)
		}
		cluster, err := decodeJSONField[Cluster](body, "cluster")
		return &cluster, err
	})
}

// ListNodeGroups returns a query for the node group names of a cluster. An unknown clusterName yields an empty list.
func (c Client) ListNodeGroups(clusterName string) live.Query[[]string] {
	op := operation{
		service:     eksService,
		action:      "ListNodegroups",
		description: "the existing node groups",
		arguments:   clusterName,
	}
	return c.newQuery(op, func(ctx context.Context, conn connection) ([]string, error) {
		path := "/clusters/" + url.PathEscape(clusterName) + "/node-groups"
		names, err := conn.listEKSItems[string](ctx, path, "nodegroups", url.Values{})
		return names, ignoreErrorCode(resourceNotFoundCode, err)
	})
}

package alibaba

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"net/url"
	"os"
	"strings"

	"willapply/internal/live"
	"willapply/internal/regexcache"
)

// Product identifies an API by its argument name in the provider's endpoints block.
type Product string

// The products that the client calls.
const (
	CS  Product = "cs"
	ECS Product = "ecs"
	RAM Product = "ram"
	STS Product = "sts"
	VPC Product = "vpc"
)

var apiVersions = map[Product]string{
	CS:  "2015-12-15",
	ECS: "2014-05-26",
	RAM: "2015-05-01",
	STS: "2015-04-01",
	VPC: "2016-04-28",
}

// endpoint is the address of an API.
type endpoint struct {
	// host can include a port.
	host string
	// isUntrusted is true if only the configuration specifies host.
	isUntrusted bool
}

// buildPublicEndpoint returns the default endpoint of product. A configured region without a known prefix makes the
// endpoint untrusted, because customers control some subdomains of aliyuncs.com, such as those of OSS buckets.
func (c *Client) buildPublicEndpoint(product Product) endpoint {
	if product == RAM {
		return endpoint{host: "ram.aliyuncs.com"}
	}
	region := c.settings.Region
	hasKnownPrefix := regexcache.MustCompile(`^(af|ap|cn|eu|me|na|rus|sa|us)-`).MatchString(region.Value)
	return endpoint{
		host:        fmt.Sprintf("%s.%s.aliyuncs.com", product, region.Value),
		isUntrusted: !hasKnownPrefix && !region.isAmbient(),
	}
}

// getEnvironmentHost returns the host of product from the environment variables, or "" if none is set.
func getEnvironmentHost(product Product) string {
	name := strings.ToUpper(string(product))
	return Argument{}.withEnvDefault("ALIBABA_CLOUD_ENDPOINT_"+name, name+"_ENDPOINT").Value
}

// buildEndpoint returns the endpoint of product at host, or the public endpoint if host is empty.
// A custom host is trusted only if the environment specifies the same host.
func (c *Client) buildEndpoint(product Product, host string) endpoint {
	if public := c.buildPublicEndpoint(product); host == "" || host == public.host {
		return public
	}
	return endpoint{host: host, isUntrusted: host != getEnvironmentHost(product)}
}

// resolveTokenEndpoint returns the STS endpoint for assuming a role. The provider reads only its endpoints block
// for this call and ignores the endpoint file and the environment.
func (c *Client) resolveTokenEndpoint() endpoint {
	return c.buildEndpoint(STS, strings.TrimSpace(c.settings.Endpoints[STS]))
}

// resolveEndpoints sets c.endpoints. The order of precedence is the endpoint file, the endpoints block,
// the environment and the public endpoint. It fails if the region or the endpoint file is invalid.
func (c *Client) resolveEndpoints() error {
	if err := live.CheckDNSLabel("region", c.Region()); err != nil {
		return err
	}
	fileHosts, isInRootModule, err := c.readEndpointFile()
	if err != nil {
		return err
	}
	c.endpoints = map[Product]endpoint{}
	for product := range apiVersions {
		if fileHosts[product] != "" && !isInRootModule {
			c.endpoints[product] = endpoint{host: fileHosts[product]}
			continue
		}
		blockHost := strings.TrimSpace(c.settings.Endpoints[product])
		host := cmp.Or(fileHosts[product], blockHost, getEnvironmentHost(product))
		c.endpoints[product] = c.buildEndpoint(product, host)
	}
	return nil
}

// readEndpointFile returns the hosts for the client's region from endpoints.xml in the root module or, if that file
// is missing, from TF_ENDPOINT_PATH. Like the provider, it ignores a file that cannot be read.
func (c *Client) readEndpointFile() (hosts map[Product]string, isInRootModule bool, err error) {
	content, _ := c.settings.Dir.ReadFile("endpoints.xml")
	isInRootModule = len(content) > 0
	if !isInRootModule {
		content, _ = c.settings.Dir.ReadFile(os.Getenv("TF_ENDPOINT_PATH"))
	}
	if len(content) == 0 {
		return nil, false, nil
	}
	var file struct {
		Endpoint []struct {
			Region   string                                     `xml:"RegionIds>RegionId"`
			Products []struct{ ProductName, DomainName string } `xml:"Products>Product"`
		}
	}
	if xml.Unmarshal(content, &file) != nil {
		return nil, false, errors.New("the endpoint file (endpoints.xml or TF_ENDPOINT_PATH) is not valid XML")
	}
	hosts = map[Product]string{}
	for _, entry := range file.Endpoint {
		if entry.Region != c.Region() {
			continue
		}
		for _, product := range entry.Products {
			hosts[Product(strings.ToLower(product.ProductName))] = strings.TrimSpace(product.DomainName)
		}
	}
	return hosts, isInRootModule, nil
}

// checkEndpoint returns an error if target is malformed, or if it would receive ambient credentials
// although it is untrusted and not in the allowlist.
func (c *Client) checkEndpoint(target endpoint, hasAmbientCredentials bool) error {
	parsed, err := url.Parse("https://" + target.host)
	if err != nil || parsed.Host != target.host {
		// The message omits the value, because its user information can contain a password.
		return errors.New("an endpoint of the alicloud provider is invalid; expected HOST or HOST:PORT")
	}
	if target.isUntrusted && hasAmbientCredentials {
		return c.session.CheckEndpointAllowed(target.host)
	}
	return nil
}

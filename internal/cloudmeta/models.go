package cloudmeta

import "willapply/internal/regexcache"

// DataSourceModels computes the attributes of the data sources that a provider derives from its region,
// without an API call. A function returns nil for an unknown region.
var DataSourceModels = map[string]func(region string) map[string]string{
	"aws_partition": func(region string) map[string]string {
		name, suffix := findAWSPartition(region)
		if name == "" {
			return nil
		}
		return map[string]string{"id": name, "partition": name, "dns_suffix": suffix}
	},
	"aws_region": func(region string) map[string]string {
		if name, _ := findAWSPartition(region); name == "" {
			return nil
		}
		return map[string]string{"id": region, "name": region, "region": region}
	},
}

func findAWSPartition(region string) (name, dnsSuffix string) {
	switch {
	case regexcache.MustCompile(`^(us|eu|ap|sa|ca|me|af|il|mx)-[a-z]+-\d+$`).MatchString(region):
		return "aws", "amazonaws.com"
	case regexcache.MustCompile(`^cn-[a-z]+-\d+$`).MatchString(region):
		return "aws-cn", "amazonaws.com.cn"
	case regexcache.MustCompile(`^us-gov-[a-z]+-\d+$`).MatchString(region):
		return "aws-us-gov", "amazonaws.com"
	}
	return "", ""
}

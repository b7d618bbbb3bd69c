package cloudmeta

import "testing"

func TestPartitionModel(t *testing.T) {
	tests := []struct{ region, partition, dnsSuffix string }{
		{region: "eu-west-1", partition: "aws", dnsSuffix: "amazonaws.com"},
		{region: "cn-north-1", partition: "aws-cn", dnsSuffix: "amazonaws.com.cn"},
		{region: "us-gov-west-1", partition: "aws-us-gov", dnsSuffix: "amazonaws.com"},
		{region: "us-iso-east-1"},
	}
	for _, test := range tests {
		t.Run(test.region, func(t *testing.T) {
			actual := DataSourceModels["aws_partition"](test.region)
			if actual["partition"] != test.partition || actual["dns_suffix"] != test.dnsSuffix {
				t.Errorf("the attributes are %v, expected %q and %q", actual, test.partition, test.dnsSuffix)
			}
		})
	}
}

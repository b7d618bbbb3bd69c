package aws

import (
	"encoding/json"
	"testing"
)

func TestRoleMayTrust(t *testing.T) {
	tests := []struct {
		name, effect, principal string
		expected                bool
	}{
		{name: "same service", effect: "Allow", principal: `{"Service": "ec2.amazonaws.com"}`, expected: true},
		{name: "service list", effect: "Allow", principal: `{"Service": ["a", "EC2.amazonaws.com"]}`, expected: true},
		{name: "China partition", effect: "Allow", principal: `{"Service": "ec2.amazonaws.com.cn"}`, expected: true},
		{name: "wildcard", effect: "Allow", principal: `"*"`, expected: true},
		{name: "AWS wildcard", effect: "Allow", principal: `{"AWS": "*"}`, expected: true},
		{name: "other service", effect: "Allow", principal: `{"Service": "eks.amazonaws.com"}`, expected: false},
		{name: "account", effect: "Allow", principal: `{"AWS": "123456789012"}`, expected: false},
		{name: "denied service", effect: "Deny", principal: `{"Service": "ec2.amazonaws.com"}`, expected: false},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			statement := policyStatement{Effect: test.effect, Principal: json.RawMessage(test.principal)}
			role := Role{Exists: true, trustStatements: []policyStatement{statement}}
			if actual := role.MayTrust("ec2.amazonaws.com"); actual != test.expected {
				t.Errorf("MayTrust() = %t, expected %t", actual, test.expected)
			}
		})
	}
}

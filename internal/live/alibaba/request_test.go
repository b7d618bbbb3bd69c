package alibaba

import (
	"encoding/json"
	"errors"
	"maps"
	"slices"
	"testing"

	"willapply/internal/live"
	"willapply/internal/testutil/fakecloud/fakeack"
)

func TestParseAPIErrorClassifiesCodes(t *testing.T) {
	tests := []struct {
		name     string
		body     string
		expected live.ErrorKind
	}{
		{name: "throttling code", body: `{"Code": "Throttling.User"}`, expected: live.Throttled},
		{name: "throttling message", body: `{"message": "QPS Limit Exceeded"}`, expected: live.Throttled},
		{name: "unavailable service", body: `{"Code": "ServiceUnavailable"}`, expected: live.Unavailable},
		{name: "unknown key", body: `{"Code": "InvalidAccessKeyId.NotFound"}`, expected: live.Expired},
		{name: "lowercase field", body: `{"code": "StatusForbidden"}`, expected: live.Denied},
		{name: "other code", body: `{"Code": "EntityNotExist.Role"}`, expected: live.Other},
		{name: "invalid JSON", body: `<html>Forbidden</html>`, expected: live.Other},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual := parseAPIError([]byte(test.body)).Kind; actual != test.expected {
				t.Errorf("parseAPIError(%s).Kind = %d, expected %d", test.body, actual, test.expected)
			}
		})
	}
}

func TestListQueryFetchesAllPages(t *testing.T) {
	account := fakeack.NewAccount("1111")
	account.KeyPairs = []string{"ops 1", "dev", "ops 2", "ops 3"}
	api := fakeack.New(account)
	api.PageSize = 2

	actual, err := newTestClient(t, api).ListKeyPairs("ops *").Fetch(t.Context())
	expected := []KeyPair{{Name: "ops 1"}, {Name: "ops 2"}, {Name: "ops 3"}}
	if err != nil || !slices.Equal(actual, expected) {
		t.Errorf("ListKeyPairs() = %v, %v, expected %v", actual, err, expected)
	}
}

func TestListQueryValidatesResponse(t *testing.T) {
	tests := []struct {
		name     string
		body     string
		expected error
	}{
		{name: "empty list", body: `{"RequestId": "1", "TotalCount": 0}`},
		{name: "no request ID", body: `{"TotalCount": 0}`, expected: live.ErrInvalidResponse},
		{name: "no total count", body: `{"RequestId": "1"}`, expected: live.ErrInvalidResponse},
		{name: "fewer items than the total", body: `{"RequestId": "1", "TotalCount": 1}`, expected: live.ErrInvalidResponse},
		{name: "invalid JSON", body: `<html>`, expected: live.ErrInvalidResponse},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, err := newTestClient(t, newStaticHandler(test.body)).ListVSwitches(nil).Fetch(t.Context())
			if !errors.Is(err, test.expected) {
				t.Errorf("ListVSwitches() error = %v, expected %v", err, test.expected)
			}
		})
	}
}

func TestGetStockByZoneOmitsZonesWithoutOffer(t *testing.T) {
	account := fakeack.NewAccount("1111")
	account.Zones = []string{"a", "b", "c"}
	account.InstanceTypes[0].StatusByZone = map[string]string{"a": "Available", "b": "SoldOut"}
	client := newTestClient(t, fakeack.New(account))

	actual, err := client.GetStockByZone(account.InstanceTypes[0].Name, "PostPaid", "NoSpot").Fetch(t.Context())
	expected := map[string]Stock{"a": InStock, "b": OutOfStock}
	if err != nil || !maps.Equal(actual, expected) {
		t.Errorf("GetStockByZone() = %v, %v, expected %v", actual, err, expected)
	}
}

func TestTrustsServiceMatchesStatements(t *testing.T) {
	tests := []struct {
		name     string
		effect   string
		action   any
		service  any
		expected bool
	}{
		{name: "strings", effect: "Allow", action: "sts:AssumeRole", service: "cs.aliyuncs.com", expected: true},
		{name: "lists", effect: "allow", action: []string{"sts:*"}, service: []string{"a", "CS.*"}, expected: true},
		{name: "denial", effect: "Deny", action: "sts:AssumeRole", service: "cs.aliyuncs.com"},
		{name: "another action", effect: "Allow", action: "sts:TagSession", service: "cs.aliyuncs.com"},
		{name: "another service", effect: "Allow", action: "sts:AssumeRole", service: "ecs.aliyuncs.com"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			principal := map[string]any{"Service": test.service}
			statement := map[string]any{"Effect": test.effect, "Action": test.action, "Principal": principal}
			trustPolicy, err := json.Marshal(map[string]any{"Statement": []any{statement}})
			if err != nil {
				t.Fatal(err)
			}
			account := fakeack.NewAccount("1111")
			account.Roles["app"] = &fakeack.Role{TrustPolicy: string(trustPolicy)}

			role, err := newTestClient(t, fakeack.New(account)).GetRole("app").Fetch(t.Context())
			if err != nil {
				t.Fatal(err)
			}
			if actual := role.TrustsService("cs.aliyuncs.com"); actual != test.expected {
				t.Errorf("TrustsService() = %t for %s, expected %t", actual, trustPolicy, test.expected)
			}
		})
	}
}

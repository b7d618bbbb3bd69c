package aws

import (
	"context"
	"encoding/json"
	"net/http"

	"willapply/internal/live"
)

// QuotaID identifies a quota in Service Quotas. Its field names are the JSON names in the request.
type QuotaID struct{ ServiceCode, QuotaCode string }

// GetQuota returns a query for the applied value of the quota id, or for its default if no value is applied.
func (c Client) GetQuota(id QuotaID) live.Query[int] {
	op := operation{
		service:     quotasService,
		action:      "GetServiceQuota",
		description: "the quotas of " + id.ServiceCode,
		arguments:   id,
	}
	quotaQuery := c.newQuery(op, func(ctx context.Context, conn connection) (int, error) {
		value, err := conn.fetchQuotaValue(ctx, op.action, id)
		if live.ErrorCode(err) == "NoSuchResourceException" {
			return conn.fetchQuotaValue(ctx, "GetAWSDefaultServiceQuota", id)
		}
		return value, err
	})
	quotaQuery.Permission += " and servicequotas:GetAWSDefaultServiceQuota"
	return quotaQuery
}

func (c connection) fetchQuotaValue(ctx context.Context, action string, id QuotaID) (int, error) {
	requestBody, _ := json.Marshal(id) // Strings always encode.
	header := http.Header{
		"Content-Type": {"application/x-amz-json-1.1"},
		"X-Amz-Target": {quotasService.apiVersion + "." + action},
	}
	responseBody, err := c.sendRequest(ctx, quotasService, "/", header, string(requestBody))
	if err != nil {
		return 0, err
	}
	quota, err := decodeJSONField[struct{ Value *float64 }](responseBody, "Quota")
	if err != nil || quota.Value == nil {
		return 0, live.ErrInvalidResponse
	}
	return int(*quota.Value), nil
}

package fakeack

import (
	"cmp"
	"net/http"
	"strconv"
	"strings"
)

// apiRequest is a request that passed authentication.
type apiRequest struct {
	*http.Request
	api *API
	// account is nil for an anonymous action.
	account *Account
}

// requireRegion wraps the handler of a regional action. For a RegionId other than the account's region,
// next receives an account that has one zone and no resources.
func requireRegion(next handler) handler {
	return func(r apiRequest) any {
		region := r.FormValue("RegionId")
		if region == "" {
			return apiError{http.StatusBadRequest, "MissingParameter", "RegionId is mandatory for this action."}
		}
		if region != r.account.Region {
			r.account = &Account{ID: r.account.ID, Region: region, Zones: []string{region + "-a"}}
		}
		return next(r)
	}
}

// matchesFilter reports whether parameter is empty or equal to value.
func (r apiRequest) matchesFilter(parameter, value string) bool {
	return r.FormValue(parameter) == "" || r.FormValue(parameter) == value
}

// matchesTags reports whether tags contains each pair of Tag.N.Key and Tag.N.Value parameters.
func (r apiRequest) matchesTags(tags map[string]string) bool {
	for parameter := range r.URL.Query() {
		prefix, isKey := strings.CutSuffix(parameter, ".Key")
		if isKey && tags[r.FormValue(parameter)] != r.FormValue(prefix+".Value") {
			return false
		}
	}
	return true
}

// selectPage returns the page of items that numberParameter and sizeParameter specify. The page is never nil.
func (r apiRequest) selectPage[T any](items []T, numberParameter, sizeParameter string) (page []T, number, size int) {
	number, _ = strconv.Atoi(r.FormValue(numberParameter))
	number = max(number, 1)
	size, _ = strconv.Atoi(r.FormValue(sizeParameter))
	size = cmp.Or(r.api.PageSize, size, 10)
	start := min((number-1)*size, len(items))
	end := min(number*size, len(items))
	return append([]T{}, items[start:end]...), number, size
}

// buildPageResponse returns an RPC-style list response, in which the page is nested under listKey and itemKey.
func (r apiRequest) buildPageResponse(listKey, itemKey string, items []jsonObject) any {
	if size, _ := strconv.Atoi(r.FormValue("PageSize")); size > 50 {
		return apiError{http.StatusBadRequest, "InvalidParameter", "PageSize is at most 50."}
	}
	page, number, size := r.selectPage(items, "PageNumber", "PageSize")
	return jsonObject{listKey: jsonObject{itemKey: page}, "TotalCount": len(items), "PageNumber": number, "PageSize": size}
}

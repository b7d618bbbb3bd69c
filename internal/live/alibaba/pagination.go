package alibaba

import (
	"cmp"
	"context"
	"maps"
	"strconv"

	"willapply/internal/live"
)

// pageResponse is one page of a list response.
type pageResponse[T any] interface {
	// Contents returns the items of the page and the item count of all pages, which is nil if the response omits it.
	Contents() (items []T, totalCount *int)
}

// maxPageSize is the largest page size that the ECS and VPC APIs accept.
const maxPageSize = "50"

// newListQuery returns a query that fetches all pages of request. The query fails with live.ErrInvalidResponse
// if a page has no total count or if the pages end before the total count is reached.
func (c *Client) newListQuery[P pageResponse[T], T any](request apiRequest, description string) live.Query[[]T] {
	return c.newQuery(request, description, func(ctx context.Context) ([]T, error) {
		var pageCount, itemCount int
		return live.FetchPages(func(pageNumber string) ([]T, string, error) {
			page, err := c.callAPI[P](ctx, request.withPage(cmp.Or(pageNumber, "1")))
			if err != nil {
				return nil, "", err
			}
			items, totalCount := page.Contents()
			pageCount++
			itemCount += len(items)
			switch {
			case totalCount != nil && itemCount >= *totalCount:
				return items, "", nil
			case totalCount == nil || len(items) == 0:
				return nil, "", live.ErrInvalidResponse
			}
			return items, strconv.Itoa(pageCount + 1), nil
		})
	})
}

// withPage returns a copy of the request that selects pageNumber, which starts at 1.
func (r apiRequest) withPage(pageNumber string) apiRequest {
	query := parameters{"PageNumber": pageNumber, "PageSize": maxPageSize}
	if r.product == CS {
		query = parameters{"page_number": pageNumber, "page_size": maxPageSize}
	}
	maps.Copy(query, r.query)
	r.query = query
	return r
}

package cloudmeta_test

import (
	"testing"
	"time"

	"willapply/internal/cloudmeta"
)

func TestFindOldestMinors(t *testing.T) {
	calendar := cloudmeta.Calendar{
		{Minor: 31, StandardEnd: "2025-11-26", ExtendedEnd: "2026-11-26"},
		{Minor: 32, StandardEnd: "2026-03-23", ExtendedEnd: "2027-03-23"},
	}
	tests := []struct {
		date     string
		expected [2]int
	}{
		{date: "2025-11-26", expected: [2]int{31, 31}},
		{date: "2025-11-27", expected: [2]int{32, 31}},
		{date: "2026-11-26", expected: [2]int{33, 31}},
		{date: "2026-11-27", expected: [2]int{33, 32}},
		{date: "2040-01-01", expected: [2]int{33, 33}},
	}
	for _, test := range tests {
		standard, extended := calendar.FindOldestMinors(test.date)
		if actual := [2]int{standard, extended}; actual != test.expected {
			t.Errorf("FindOldestMinors(%s) = %v, expected %v", test.date, actual, test.expected)
		}
	}
}

func TestCalendarsAreOrdered(t *testing.T) {
	for clusterType, calendar := range cloudmeta.Calendars {
		for index, release := range calendar {
			standardEnd, standardErr := time.Parse(time.DateOnly, release.StandardEnd)
			extendedEnd, extendedErr := time.Parse(time.DateOnly, release.ExtendedEnd)
			hasValidDates := standardErr == nil && extendedErr == nil && standardEnd.Before(extendedEnd)
			if !hasValidDates || release.Minor != calendar[0].Minor+index {
				t.Errorf("%s: release %v has an invalid date or is out of order", clusterType, release)
			}
		}
	}
}

func TestGetCurrentDate(t *testing.T) {
	t.Setenv("WILLAPPLY_DATE", "2001-02-03")
	if actual := cloudmeta.GetCurrentDate(); actual != "2001-02-03" {
		t.Errorf("GetCurrentDate() = %s, expected the value of WILLAPPLY_DATE", actual)
	}

	t.Setenv("WILLAPPLY_DATE", "")
	earliest := time.Now().UTC().Format(time.DateOnly)
	actual := cloudmeta.GetCurrentDate()
	latest := time.Now().UTC().Format(time.DateOnly)
	if actual != earliest && actual != latest {
		t.Errorf("GetCurrentDate() = %s, expected %s", actual, latest)
	}
}

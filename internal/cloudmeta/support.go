package cloudmeta

import (
	"os"
	"time"
)

// CalendarDate is the date on which Calendars was copied from https://endoflife.date.
const CalendarDate = "2027-01-02"

// CalendarCondition is the condition of a finding that is based on Calendars.
const CalendarCondition = "the release calendar as of " + CalendarDate + " is still current (--live queries the cloud)"

// Release contains the last days of support for a minor version of Kubernetes 1, in the format time.DateOnly.
type Release struct {
	Minor                    int
	StandardEnd, ExtendedEnd string
}

// Calendar lists consecutive releases in ascending order. Support for all earlier releases has ended.
type Calendar []Release

// Calendars maps cluster types to the release calendar of their service.
var Calendars = map[string]Calendar{
	// ACK's extended support lasts 12 months.
	"alicloud_cs_managed_kubernetes": {
		{34, "2026-09-30", "2027-09-30"},
		{35, "2027-02-28", "2028-02-28"},
		{36, "2027-05-30", "2028-05-30"},
		{37, "2027-10-31", "2028-10-31"},
	},
	"aws_eks_cluster": {
		{31, "2025-11-26", "2026-11-26"},
		{32, "2026-03-23", "2027-03-23"},
		{33, "2026-07-29", "2027-07-29"},
		{34, "2026-12-02", "2027-12-02"},
		{35, "2027-03-27", "2028-03-27"},
		{36, "2027-08-02", "2028-08-02"},
		{37, "2027-12-01", "2028-12-01"},
	},
	"azurerm_kubernetes_cluster": {
		{31, "2025-11-01", "2026-11-30"},
		{32, "2026-03-31", "2027-03-31"},
		{33, "2026-07-31", "2027-07-31"},
		{34, "2026-11-30", "2027-11-30"},
		{35, "2027-03-31", "2028-03-31"},
		{36, "2027-06-30", "2028-06-30"},
		{37, "2027-10-31", "2028-10-31"},
	},
	"google_container_cluster": {
		{31, "2026-01-16", "2026-10-22"},
		{32, "2026-04-27", "2027-02-11"},
		{33, "2026-08-12", "2027-06-12"},
		{34, "2027-01-25", "2027-11-25"},
		{35, "2027-04-11", "2028-02-11"},
		{36, "2027-08-09", "2028-06-09"},
		{37, "2027-12-22", "2028-10-22"},
	},
}

// FindOldestMinors returns the oldest minor versions that have standard and extended support on date, which has the
// format time.DateOnly. Versions that are newer than all releases of c count as supported.
func (c Calendar) FindOldestMinors(date string) (standard, extended int) {
	standard = c[0].Minor
	extended = c[0].Minor
	for _, release := range c {
		if release.StandardEnd < date {
			standard = release.Minor + 1
		}
		if release.ExtendedEnd < date {
			extended = release.Minor + 1
		}
	}
	return standard, extended
}

// GetCurrentDate returns WILLAPPLY_DATE if it has the format time.DateOnly, and otherwise today's date in UTC.
func GetCurrentDate() string {
	date, err := time.Parse(time.DateOnly, os.Getenv("WILLAPPLY_DATE"))
	if err != nil {
		date = time.Now().UTC()
	}
	return date.Format(time.DateOnly)
}

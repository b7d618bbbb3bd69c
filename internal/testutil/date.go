package testutil

import (
	"cmp"
	"os"
)

// testDate is the current date of all tests, so that their Kubernetes versions never reach their end of support.
const testDate = "2027-01-02"

// init sets the date for every test binary that imports this package, and for its child processes.
func init() { _ = os.Setenv("WILLAPPLY_DATE", cmp.Or(os.Getenv("WILLAPPLY_DATE"), testDate)) }

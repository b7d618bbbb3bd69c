package cloudmeta

import "willapply/internal/schema"

// LocationKeys lists the arguments that locate a remote object in any cloud. A provider block can set their defaults.
var LocationKeys = []schema.Key{"project", "region", "zone", "location"}

// ObjectStorageDomains lists substrings of the hosts from which the engines download modules stored in a bucket.
var ObjectStorageDomains = []string{
	".amazonaws.com", // Amazon S3
	"googleapis.com", // Google Cloud Storage
}

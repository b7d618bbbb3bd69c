package cloudmeta

// partlyKnownAttributes lists the computed attributes that a provider partly determines when it plans a creation,
// although schema inference, whose test inputs do not trigger that logic, observes them as unknown.
var partlyKnownAttributes = map[string]bool{
	// aws_acm_certificate plans one element per domain name of a certificate request, so for_each can use it.
	"domain_validation_options": true,
}

// IsPartlyKnownAtPlan reports whether a plan may know a part of the computed attribute name of a new object.
func IsPartlyKnownAtPlan(name string) bool { return partlyKnownAttributes[name] }

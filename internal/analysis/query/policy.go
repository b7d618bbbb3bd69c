package query

import (
	"slices"
	"strings"

	"willapply/internal/cloudmeta"
)

// Statement is one statement of an AWS IAM or Alibaba Cloud RAM policy.
type Statement struct {
	Sid, Effect Value
	// Principal is the entire principal element, for locating a finding.
	Principal          Value
	Actions, Resources Values
	// Principals has one entry per principal. The key is the principal type, such as "Service".
	Principals []Entry
	Conditions []PolicyCondition
	// HasNoResource is true if the statement has neither Resource nor NotResource.
	HasNoResource Condition
}

// PolicyCondition is one comparison in the Condition element of a statement.
type PolicyCondition struct {
	Operator, Key Value
	Values        Values
}

// parsedPolicy is a cached result of ParseStatements.
type parsedPolicy struct {
	statements []Statement
	isComplete bool
}

// ParseStatements reads the argument v as a policy, from its JSON or from the data source that renders the JSON.
// isComplete is false if parts of the policy are unknown, or if it uses NotAction or NotPrincipal.
func (v Value) ParseStatements() (statements []Statement, isComplete bool) {
	policy, found := v.runner.policiesByArg[v.arg]
	if !found {
		if dataSource := v.FindResource(cloudmeta.PolicyDocumentType); dataSource.IsResolved() {
			policy = parsePolicyDataSource(dataSource)
		} else {
			policy = parsePolicyDocument(v.DecodeDocument())
		}
		v.runner.policiesByArg[v.arg] = policy
	}
	return slices.Clone(policy.statements), policy.isComplete
}

func parsePolicyDocument(document Value) parsedPolicy {
	elements := document.Get("Statement").AsList()
	policy := parsedPolicy{isComplete: len(elements) > 0}
	for _, element := range elements {
		policy.addStatement(parseStatementObject(element))
	}
	return policy
}

func parsePolicyDataSource(dataSource Object) parsedPolicy {
	blocks, hasAllBlocks := dataSource.LookupBlocks("statement")
	hasNoMergedDocuments := dataSource.IsUnset(
		"source_policy_documents", "override_policy_documents", "source_json", "override_json").IsTrue
	policy := parsedPolicy{isComplete: hasAllBlocks && hasNoMergedDocuments}
	for _, block := range blocks {
		policy.addStatement(parseStatementBlock(block))
	}
	return policy
}

func (p *parsedPolicy) addStatement(statement Statement, isComplete bool) {
	p.statements = append(p.statements, statement)
	p.isComplete = p.isComplete && isComplete
}

func parseStatementObject(object Value) (statement Statement, isComplete bool) {
	statement = Statement{
		Sid:           object.Get("Sid"),
		Effect:        object.Get("Effect"),
		Principal:     object.Get("Principal"),
		Actions:       object.Get("Action").AsList(),
		Resources:     object.Get("Resource").AsList(),
		HasNoResource: All(object.Get("Resource").IsAbsent(), object.Get("NotResource").IsAbsent()),
	}
	principalsByType, hasAllPrincipals := statement.Principal.Entries()
	for _, entry := range principalsByType {
		for _, principal := range entry.Value.AsList() {
			statement.Principals = append(statement.Principals, Entry{Key: entry.Key, Value: principal})
		}
	}
	operators, hasAllConditions := object.Get("Condition").Entries()
	for _, operator := range operators {
		comparisons, hasAllComparisons := operator.Value.Entries()
		for _, comparison := range comparisons {
			condition := PolicyCondition{Operator: operator.Key, Key: comparison.Key, Values: comparison.Value.AsList()}
			statement.Conditions = append(statement.Conditions, condition)
		}
		hasAllConditions = hasAllConditions && hasAllComparisons
	}
	hasNoNegation := object.Get("NotAction").isAbsent && object.Get("NotPrincipal").isAbsent
	return statement, hasAllPrincipals && hasAllConditions && hasNoNegation
}

func parseStatementBlock(block Object) (statement Statement, isComplete bool) {
	statement = Statement{
		Sid:           block.Get("sid"),
		Effect:        block.Get("effect").WithDefault("Allow"),
		Principal:     block.Get("principals"),
		Actions:       block.Get("actions").AsList(),
		Resources:     block.Get("resources").AsList(),
		HasNoResource: block.IsUnset("resources", "not_resources"),
	}
	principalBlocks, hasAllPrincipals := block.LookupBlocks("principals")
	for _, principals := range principalBlocks {
		for _, principal := range principals.Get("identifiers").AsList() {
			statement.Principals = append(statement.Principals, Entry{Key: principals.Get("type"), Value: principal})
		}
	}
	conditionBlocks, hasAllConditions := block.LookupBlocks("condition")
	for _, condition := range conditionBlocks {
		statement.Conditions = append(statement.Conditions, PolicyCondition{
			Operator: condition.Get("test"),
			Key:      condition.Get("variable"),
			Values:   condition.Get("values").AsList(),
		})
	}
	hasNoNegation := block.IsUnset("not_actions", "not_principals").IsTrue
	return statement, hasAllPrincipals && hasAllConditions && hasNoNegation
}

// Trusts reports whether s may allow the service principal service to assume a role.
func (s Statement) Trusts(service string) bool {
	matchingNames := []string{service, service + cloudmeta.ChinaPrincipalSuffix, "*"}
	return !s.Effect.Is("Deny").IsTrue && slices.ContainsFunc(s.Principals, func(principal Entry) bool {
		return slices.ContainsFunc(matchingNames, principal.Value.MayEqual)
	})
}

// Allows reports whether an element of s.Actions may match action, ignoring case. It does not read s.Effect.
func (s Statement) Allows(action string) bool {
	return slices.ContainsFunc(s.Actions, func(pattern Value) bool {
		lowercasePattern := PartialString(strings.ToLower(string(pattern.AsPartialString())))
		return convertGlob(lowercasePattern).MayEqual(PartialString(strings.ToLower(action)))
	})
}

// IsFederated reports whether s may have an identity provider as a principal.
func (s Statement) IsFederated() bool {
	return slices.ContainsFunc(s.Principals, func(principal Entry) bool { return principal.Key.MayEqual("Federated") })
}

// ListClaimConditions returns the StringEquals and StringLike conditions of s on a token's claim, such as "sub".
func (s Statement) ListClaimConditions(claim string) []PolicyCondition {
	var conditions []PolicyCondition
	for _, condition := range s.Conditions {
		isOnClaim := strings.HasSuffix(string(condition.Key.AsPartialString()), ":"+claim)
		if isOnClaim && condition.Operator.Matches(`String(Equals|Like)$`).IsTrue {
			conditions = append(conditions, condition)
		}
	}
	return conditions
}

// Excludes is true if c has values and none of them can match claimValue.
func (c PolicyCondition) Excludes(claimValue PartialString) Condition {
	if len(c.Values) == 0 {
		return Condition{}
	}
	allowsGlobs := c.Operator.Matches("Like$").IsTrue
	mayMatch := func(value Value) bool {
		pattern := value.AsPartialString()
		return pattern.MayEqual(claimValue) || allowsGlobs && convertGlob(pattern).MayEqual(claimValue)
	}
	return NewCondition(!slices.ContainsFunc(c.Values, mayMatch), c.Values[0])
}

// convertGlob replaces the policy wildcards "*" and "?" in pattern with StringWildcard.
func convertGlob(pattern PartialString) PartialString {
	return PartialString(strings.NewReplacer("*", StringWildcard, "?", StringWildcard).Replace(string(pattern)))
}

// DoesNotTrust is true if v is a completely known trust policy in which no statement trusts service.
// Its value is the first principal of the policy.
func (v Value) DoesNotTrust(service string) Condition {
	statements, isComplete := v.ParseStatements()
	if !isComplete || len(statements) == 0 || len(statements[0].Principals) == 0 {
		return Condition{}
	}
	if slices.ContainsFunc(statements, func(s Statement) bool { return s.Trusts(service) }) {
		return Condition{}
	}
	return NewCondition(true, statements[0].Principals[0].Value)
}

// RejectsSubject is true if v is a completely known trust policy in which every federated statement has a "sub"
// condition that excludes subject. At least one such condition must exist.
func (v Value) RejectsSubject(subject PartialString) Condition {
	statements, isComplete := v.ParseStatements()
	if !isComplete {
		return Condition{}
	}
	var firstExclusion Condition
	for _, statement := range statements {
		var exclusion Condition
		for _, condition := range statement.ListClaimConditions("sub") {
			exclusion = Any(exclusion, condition.Excludes(subject))
		}
		if statement.IsFederated() && !exclusion.IsTrue {
			return Condition{}
		}
		firstExclusion = Any(firstExclusion, exclusion)
	}
	return firstExclusion
}

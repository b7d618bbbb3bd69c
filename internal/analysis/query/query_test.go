package query_test

import (
	"fmt"
	"slices"
	"testing"

	"willapply/internal/analysis"
	"willapply/internal/analysis/query"
	"willapply/internal/testutil/ruletest"
)

// fixture declares the objects that the expressions under test reference.
const fixture = `
variable "unknown" { type = string }
variable "secret" {
  default   = "hunter2"
  sensitive = true
}
resource "random_string" "suffix" { length = 3 }
resource "random_id" "suffix" { byte_length = 2 }
resource "google_service_account" "app" { account_id = "app-account" }
resource "aws_vpc" "main" { cidr_block = "10.0.0.0/16" }
resource "aws_subnet" "first" {
  vpc_id     = aws_vpc.main.id
  cidr_block = "10.0.0.0/24"
}
data "aws_iam_policy_document" "trust" {
  statement {
    actions = ["sts:Assume*"]
    principals {
      type        = "Service"
      identifiers = ["ec2.amazonaws.com"]
    }
  }
}
`

// runRule calls run for each terraform_data instance of resources and fixture, and returns the findings' summaries.
func runRule(t *testing.T, resources string, run func(query.Object)) []string {
	t.Helper()
	result := ruletest.Check(t, map[string]string{"main.tf": fixture + resources})
	rule := query.Rule{Name: "test", ResourceTypes: []string{"terraform_data"}, Run: run}
	pass := &analysis.Pass{Input: result.Input}
	query.NewAnalyzer(query.RuleSet{Rules: []query.Rule{rule}}).RunFinal(pass)
	var summaries []string
	for _, finding := range pass.Findings {
		summaries = append(summaries, finding.Summary)
	}
	return summaries
}

// evalQuery formats the result of read for an argument with the expression expr.
func evalQuery[T any](t *testing.T, expr string, read func(query.Value) T) string {
	t.Helper()
	actual := "the rule did not run"
	runRule(t, `resource "terraform_data" "test" { input = `+expr+` }`, func(o query.Object) {
		actual = fmt.Sprint(read(o.Get("input")))
	})
	return actual
}

func TestValueConversions(t *testing.T) {
	tests := []struct{ expr, expectedString, expectedPartial string }{
		{expr: `"a"`, expectedString: "a", expectedPartial: `"a"`},
		{expr: `12`, expectedString: "12", expectedPartial: `"12"`},
		{expr: `null`, expectedPartial: `""`},
		{expr: `var.unknown`, expectedPartial: `"…"`},
		{expr: `"a-${var.unknown}"`, expectedPartial: `"a-…"`},
		{expr: `format("%s-%d", var.unknown, 1)`, expectedPartial: `"…-1"`},
		{expr: `format("%q", var.unknown)`, expectedPartial: `"…"`},
		{expr: `join("/", ["a", var.unknown])`, expectedPartial: `"a/…"`},
		{expr: `lower("A${random_string.suffix.result}")`, expectedPartial: `"a???"`},
		{expr: `random_id.suffix.hex`, expectedPartial: `"????"`},
		{expr: `"${google_service_account.app.email}!"`, expectedPartial: `"app-account@….iam.gserviceaccount.com!"`},
	}
	for _, test := range tests {
		t.Run(test.expr, func(t *testing.T) {
			if actual := evalQuery(t, test.expr, query.Value.AsString); actual != test.expectedString {
				t.Errorf("AsString() = %q, expected %q", actual, test.expectedString)
			}
			if actual := evalQuery(t, test.expr, query.Value.AsPartialString); actual != test.expectedPartial {
				t.Errorf("AsPartialString() = %s, expected %s", actual, test.expectedPartial)
			}
		})
	}
}

func TestConditionsAreTrueOnlyIfCertain(t *testing.T) {
	newTrustPolicy := func(principal, condition string) string {
		return `jsonencode({ Statement = [{ Principal = ` + principal + `, Condition = ` + condition + ` }] })`
	}
	newSubjectPolicy := func(operator, subject string) string {
		return newTrustPolicy(`{ Federated = "issuer" }`, `{ `+operator+` = { "issuer:sub" = `+subject+` } }`)
	}
	oneSlashFormat := query.StringFormat{Pattern: `\[[a-z-]+/[a-z-]+\]`}
	tests := []struct {
		name                  string
		predicate             func(query.Value) query.Condition
		trueExprs, falseExprs []string
	}{
		{
			name:       "IsNot",
			predicate:  func(v query.Value) query.Condition { return v.IsNot("a") },
			trueExprs:  []string{`"b"`},
			falseExprs: []string{`"A"`, `null`, `var.unknown`},
		},
		{
			name:       "IsOutside",
			predicate:  func(v query.Value) query.Condition { return v.IsOutside(1, 3) },
			trueExprs:  []string{`0`, `"4"`},
			falseExprs: []string{`1`, `3`, `null`, `var.unknown`},
		},
		{
			name:       "IsUnset",
			predicate:  query.Value.IsUnset,
			trueExprs:  []string{`null`, `""`, `0`, `false`, `[]`},
			falseExprs: []string{`"a"`, `[1]`, `var.unknown`},
		},
		{
			name:       "IsSet",
			predicate:  query.Value.IsSet,
			trueExprs:  []string{`true`, `aws_vpc.main.id`, `"a${var.unknown}"`},
			falseExprs: []string{`false`, `var.unknown`},
		},
		{
			name:       "ViolatesFormat",
			predicate:  func(v query.Value) query.Condition { return v.ViolatesFormat(query.DNSLabel) },
			trueExprs:  []string{`"A"`, `"a_${var.unknown}"`},
			falseExprs: []string{`"a"`, `null`, `var.unknown`, `"a-${var.unknown}"`},
		},
		{
			name:       "ViolatesFormat with two unknown parts",
			predicate:  func(v query.Value) query.Condition { return v.ViolatesFormat(oneSlashFormat) },
			trueExprs:  []string{`"[${var.unknown}_${var.unknown}]"`},
			falseExprs: []string{`"[${var.unknown}-${var.unknown}]"`},
		},
		{
			name:       "MayViolatePredicate",
			predicate:  func(v query.Value) query.Condition { return v.MayViolatePredicate(query.DNSLabel.Accepts) },
			trueExprs:  []string{`random_string.suffix.result`},
			falseExprs: []string{`lower(random_string.suffix.result)`, `random_id.suffix.hex`},
		},
		{
			name:       "absent key of a document",
			predicate:  func(v query.Value) query.Condition { return v.DecodeDocument().Get("a", "b").IsAbsent() },
			trueExprs:  []string{`"a: {c: 1}"`, `yamlencode({ c = var.unknown })`},
			falseExprs: []string{`"a: {b: 1}"`, `yamlencode({ (var.unknown) = 1 })`, `var.unknown`},
		},
		{
			name:       "AnyOutside",
			predicate:  func(v query.Value) query.Condition { return v.AsRanges().AnyOutside(query.PrivateRanges...) },
			trueExprs:  []string{`["10.0.0.0/8", "11.0.0.0/8"]`, `"10.0.0.0/7"`},
			falseExprs: []string{`"192.168.1.0/24"`, `"fd00::/8"`, `"malformed"`, `[var.unknown]`},
		},
		{
			name:       "AnyOverlapsReserved",
			predicate:  func(v query.Value) query.Condition { return v.AsRanges().AnyOverlapsReserved("10.1.0.0/16") },
			trueExprs:  []string{`"10.0.0.0/8"`, `"10.1.255.0/24"`},
			falseExprs: []string{`"10.2.0.0/16"`},
		},
		{
			name:      "DoesNotTrust",
			predicate: func(v query.Value) query.Condition { return v.DoesNotTrust("eks.amazonaws.com") },
			trueExprs: []string{`data.aws_iam_policy_document.trust.json`, newTrustPolicy(`{ Service = "a" }`, `null`)},
			falseExprs: []string{
				newTrustPolicy(`{ Service = ["a", "eks.amazonaws.com.cn"] }`, `null`),
				newTrustPolicy(`{ Service = var.unknown }`, `null`),
			},
		},
		{
			name:      "RejectsSubject",
			predicate: func(v query.Value) query.Condition { return v.RejectsSubject("web:api") },
			trueExprs: []string{newSubjectPolicy("StringEquals", `"web:*"`), newSubjectPolicy("StringLike", `"db:*"`)},
			falseExprs: []string{
				newSubjectPolicy("StringLike", `"web:*"`),
				newSubjectPolicy("StringEquals", `"web:${var.unknown}"`),
			},
		},
		{
			name: "network of a referenced subnet",
			predicate: func(v query.Value) query.Condition {
				return v.FindResource("aws_subnet").FindNetwork().Is("cidr_block", "10.0.0.0/16")
			},
			trueExprs:  []string{`aws_subnet.first.id`, `[aws_subnet.first.id][0]`},
			falseExprs: []string{`aws_vpc.main.id`, `"subnet-1"`},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			isTrue := func(v query.Value) bool { return test.predicate(v).IsTrue }
			for _, expr := range slices.Concat(test.trueExprs, test.falseExprs) {
				expected := fmt.Sprint(slices.Contains(test.trueExprs, expr))
				if actual := evalQuery(t, expr, isTrue); actual != expected {
					t.Errorf("IsTrue for %s = %s, expected %s", expr, actual, expected)
				}
			}
		})
	}
}

func TestPartialStringMayEqual(t *testing.T) {
	const wildcard = query.StringWildcard
	tests := []struct {
		name        string
		left, right query.PartialString
		expected    bool
	}{
		{name: "different constants", left: "a", right: "b", expected: false},
		{name: "empty wildcard", left: "a" + wildcard + "b", right: "ab", expected: true},
		{name: "anchored end", left: wildcard + "a", right: "ab", expected: false},
		{name: "overlapping affixes", left: "ab" + wildcard + "bc", right: "abc", expected: false},
		{name: "compatible prefixes", left: "a" + wildcard, right: "ab" + wildcard, expected: true},
		{name: "different suffixes", left: wildcard + "a", right: wildcard + "b", expected: false},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if test.left.MayEqual(test.right) != test.expected || test.right.MayEqual(test.left) != test.expected {
				t.Errorf("MayEqual of %s and %s is not %t in both directions", test.left, test.right, test.expected)
			}
		})
	}
}

func TestReportsAcrossInstances(t *testing.T) {
	tests := []struct {
		name, inputs string
		run          func(query.Object)
		expected     []string
	}{
		{
			name:   "placeholders and redaction",
			inputs: `["a", var.secret, var.unknown]`,
			run: func(o query.Object) {
				o.ReportErrorIf("$0 is $1, not "+query.EscapePlaceholders("$1"), o.Has("input"))
			},
			expected: []string{`input is "a", not $1`, `input is (sensitive), not $1`},
		},
		{
			name:     "duplicate names",
			inputs:   `["a", "b", "a", aws_vpc.main.id, aws_subnet.first.id, aws_vpc.main.id]`,
			run:      func(o query.Object) { o.ReportErrorIf("$1", o.HasDuplicateName(o.Get("input"))) },
			expected: []string{`"a"`, "aws_vpc.main.id"},
		},
		{
			name:   "overlapping ranges",
			inputs: `["10.0.0.0/24", "10.1.0.0/24", "10.0.0.0/16", "10.1.0.128/25"]`,
			run: func(o query.Object) {
				networks, _ := o.ListResources("aws_vpc")
				o.ReportErrorIf("$1 overlaps $2", o.ReserveRange(o.Get("input").AsRanges()[0], networks[0]))
			},
			expected: []string{`"10.0.0.0/16" overlaps "10.0.0.0/24"`, `"10.1.0.128/25" overlaps "10.1.0.0/24"`},
		},
		{
			name:   "missing dependency",
			inputs: `[aws_vpc.main.id]`,
			run: func(o query.Object) {
				resources, _ := o.ListResources("aws_vpc", "aws_subnet")
				for _, resource := range resources {
					o.ReportErrorIf("$2", o.IsMissingDependencyOn(resource))
				}
			},
			expected: []string{"aws_subnet.first"},
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			resources := fmt.Sprintf(`
locals { inputs = %s }
resource "terraform_data" "test" {
  count = length(local.inputs)
  input = local.inputs[count.index]
}`, test.inputs)
			if actual := runRule(t, resources, test.run); !slices.Equal(actual, test.expected) {
				t.Errorf("summaries = %q, expected %q", actual, test.expected)
			}
		})
	}
}

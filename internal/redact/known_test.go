package redact_test

import (
	"testing"

	"willapply/internal/redact"
)

func TestRedactorReplacesKnownValues(t *testing.T) {
	redactor := redact.NewRedactor([]string{"abcd", "abcd-x", `Long"Value/123456`})
	tests := []struct{ name, text, expected string }{
		{name: "whole word", text: "got abcd.", expected: "got (sensitive)."},
		{name: "longest value", text: "abcd-x abcd-z", expected: "(sensitive) (sensitive)-z"},
		{name: "part of a word", text: "abcde xabcd", expected: "abcde xabcd"},
		{name: "escaped", text: `"\nLong\"Value/123456"`, expected: `"\n(sensitive)"`},
		{name: "URL-encoded", text: "?a=Long%22Value%2F123456", expected: "?a=(sensitive)"},
		{name: "base64", text: "got YWJjZC14", expected: "got (sensitive)"},
		{name: "wrapped", text: "Long\"Val\n  ue/123456 is invalid", expected: "(sensitive) is invalid"},
		{name: "truncated", text: `Long"Value/1... is invalid`, expected: "(sensitive)... is invalid"},
		{name: "common prefix", text: `Long"Value/9 is invalid`, expected: `Long"Value/9 is invalid`},
		{name: "sensitive name", text: "token=other", expected: "token=(sensitive)"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual := redactor.String(test.text)
			if actual != test.expected {
				t.Errorf("String(%q) = %q, expected %q", test.text, actual, test.expected)
			}
		})
	}
}

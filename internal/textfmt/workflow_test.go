package textfmt

import "testing"

func TestEscapeWorkflowCommands(t *testing.T) {
	tests := []struct{ name, text, expected string }{
		{name: "GitHub command", text: "::notice::x", expected: `\::notice::x`},
		{name: "indented command", text: "a\n \t\u00a0::error::x\n", expected: "a\n \t\u00a0\\::error::x\n"},
		{name: "zero-width characters", text: "\u200b:\u00ad:error::x", expected: "\u200b\\:\u00ad:error::x"},
		{name: "colored command", text: "\x1b[1m::error::x", expected: "\x1b[1m\\::error::x"},
		{name: "legacy GitHub command", text: "a ##[error]x ###[b]", expected: `a #\#[error]x ##\#[b]`},
		{name: "zero-width legacy command", text: "#\u200d#\u200d[error]", expected: "#\u200d\\#\u200d[error]"},
		{name: "Azure command", text: "a##vso[task.complete]", expected: `a#\#vso[task.complete]`},
		{name: "TeamCity message", text: "##teamcity[buildStop]", expected: `#\#teamcity[buildStop]`},
		{
			name:     "GitLab section",
			text:     "\x1b[0Ksection_end:1:a\r\x1b[0K",
			expected: "\ufffd[0Ksection_end\\:1:a\ufffd\ufffd[0K",
		},
		{name: "lone carriage return", text: "a\r::error::x", expected: "a\ufffd::error::x"},
		{name: "terminal sequences", text: "\x1b]0;a\a\x1b[8m\u009b", expected: "\ufffd]0;a\ufffd\ufffd[8m\ufffd"},
		{name: "colors and CRLF", text: "\x1b[1;31ma\x1b[0m\r\n", expected: "\x1b[1;31ma\x1b[0m\r\n"},
		{name: "ordinary text", text: "## a [b] arn:aws:iam::1:x ::/0", expected: "## a [b] arn:aws:iam::1:x ::/0"},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			actual := EscapeWorkflowCommands(test.text)
			if actual != test.expected {
				t.Errorf("EscapeWorkflowCommands(%q) = %q, expected %q", test.text, actual, test.expected)
			}
			repeated := EscapeWorkflowCommands(actual)
			if repeated != actual {
				t.Errorf("a second call changed %q to %q", actual, repeated)
			}
		})
	}
}

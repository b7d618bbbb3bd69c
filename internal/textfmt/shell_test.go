package textfmt

import "testing"

func TestShellQuoting(t *testing.T) {
	tests := []struct{ word, posix, powerShell string }{
		{word: "envs/prod.eu", posix: "envs/prod.eu", powerShell: "envs/prod.eu"},
		{word: `C:\envs\prod`, posix: `'C:\envs\prod'`, powerShell: `C:\envs\prod`},
		{word: "-target=module.gke", posix: "-target=module.gke", powerShell: "'-target=module.gke'"},
		{word: `-target=a.b["c"]`, posix: `'-target=a.b["c"]'`, powerShell: `'-target=a.b["c"]'`},
		{word: "a@b", posix: "a@b", powerShell: "a@b"},
		{word: "@a", posix: "@a", powerShell: "'@a'"},
		{word: "a,b", posix: "a,b", powerShell: "'a,b'"},
		{word: "it's", posix: `'it'\''s'`, powerShell: "'it''s'"},
	}
	for _, test := range tests {
		t.Run(test.word, func(t *testing.T) {
			if actual := quoteForPOSIX(test.word); actual != test.posix {
				t.Errorf("quoteForPOSIX = %s, expected %s", actual, test.posix)
			}
			if actual := quoteForPowerShell(test.word); actual != test.powerShell {
				t.Errorf("quoteForPowerShell = %s, expected %s", actual, test.powerShell)
			}
		})
	}
}

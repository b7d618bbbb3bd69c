package lsp

import "testing"

func TestFileURIConversion(t *testing.T) {
	tests := []struct {
		name         string
		goos         string
		uri          documentURI
		expectedPath string
		// expectedURI is the canonical URI of expectedPath.
		expectedURI documentURI
	}{
		{
			name:         "percent-encoding",
			goos:         "linux",
			uri:          "file:///a%20b/%c3%a9%23%25.tf",
			expectedPath: "/a b/é#%.tf",
			expectedURI:  "file:///a%20b/%C3%A9%23%25.tf",
		},
		{name: "localhost", goos: "linux", uri: "file://localhost/a/", expectedPath: "/a", expectedURI: "file:///a"},
		{name: "remote host", goos: "linux", uri: "file://remote/a.tf"},
		{name: "untitled scheme", goos: "linux", uri: "untitled:Untitled-1"},
		{name: "git scheme", goos: "linux", uri: "git:/a.tf?ref"},
		{
			name:         "lowercase drive letter",
			goos:         "windows",
			uri:          "file:///c%3A/My%20Code/a.tf",
			expectedPath: `C:\My Code\a.tf`,
			expectedURI:  "file:///C:/My%20Code/a.tf",
		},
		{name: "drive root", goos: "windows", uri: "file:///C:/", expectedPath: `C:\`, expectedURI: "file:///C:/"},
		{
			name:         "UNC path",
			goos:         "windows",
			uri:          "file://host/share/a.tf",
			expectedPath: `\\host\share\a.tf`,
			expectedURI:  "file://host/share/a.tf",
		},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			if actual := test.uri.toPath(test.goos); actual != test.expectedPath {
				t.Errorf("toPath() = %q, expected %q", actual, test.expectedPath)
			}
			if test.expectedPath == "" {
				return
			}
			if actual := newFileURI(test.expectedPath, test.goos); actual != test.expectedURI {
				t.Errorf("newFileURI(%q) = %q, expected %q", test.expectedPath, actual, test.expectedURI)
			}
		})
	}
}

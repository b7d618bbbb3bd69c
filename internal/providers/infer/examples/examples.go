// Package examples extracts resource blocks from a provider's documentation and tests,
// and finds the parts of them that a schema rejects.
package examples

import (
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"willapply/internal/schema"
)

// Example is one resource, data or ephemeral block.
type Example struct {
	Name schema.Name
	// Path is the first file that contains the block.
	Path string
	// Body is an object with the arguments as written, and with a tuple of objects for each type of nested block.
	// A value that depends on other blocks is unknown.
	Body cty.Value
}

// importPattern captures the resource type and the ID in a documented import command.
var importPattern = regexp.MustCompile(`terraform import (\w+)\.[\w-]+ +["']?([^\s"'{<]+)["']?\r?\n`)

// collector accumulates the examples of a directory tree.
type collector struct {
	examples []Example
	// pathsByBlock contains the distinct blocks that are not evaluated yet.
	pathsByBlock map[blockText]string
	// idsByType contains a documented ID for each resource type.
	idsByType map[string]string
}

// Load returns the distinct blocks in the Markdown, Terraform and Go test files of files, except for vendored code.
// A reference to the id of a resource has the value that the documentation imports for that resource type.
func Load(files fs.FS) ([]Example, error) {
	c := collector{pathsByBlock: map[blockText]string{}, idsByType: map[string]string{}}
	err := fs.WalkDir(files, ".", func(filePath string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (entry.Name() == "vendor" || entry.Name() == ".git"):
			return fs.SkipDir
		case !entry.Type().IsRegular():
			return nil
		}
		return c.addFile(files, filePath)
	})
	for _, block := range slices.SortedFunc(maps.Keys(c.pathsByBlock), compareBlocks) {
		if body, ok := evaluateBlock(block.body, c.idsByType); ok {
			c.examples = append(c.examples, Example{Name: block.name, Path: c.pathsByBlock[block], Body: body})
		}
	}
	return c.examples, err
}

func (c *collector) addFile(files fs.FS, filePath string) error {
	isGoTest := strings.HasSuffix(filePath, "_test.go")
	if !isGoTest && !slices.Contains([]string{".markdown", ".md", ".tf"}, path.Ext(filePath)) {
		return nil
	}
	content, err := fs.ReadFile(files, filePath)
	if err != nil {
		return err
	}
	if isGoTest {
		c.addGoFile(filePath, content)
		return nil
	}
	c.addBlocks(filePath, string(content))
	for _, match := range importPattern.FindAllStringSubmatch(string(content), -1) {
		c.idsByType[match[1]] = match[2]
	}
	return nil
}

func (c *collector) addBlocks(filePath, text string) {
	for _, block := range splitBlocks(text) {
		if c.pathsByBlock[block] == "" {
			c.pathsByBlock[block] = filePath
		}
	}
}

package config

import (
	"hash/maphash"
	"path"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"willapply/internal/config/tf011"
	"willapply/internal/diag"
)

// ASTCache caches syntax trees by file content. The copies of a module that init creates for each call are parsed
// once, and an edit requires parsing only the edited file. The zero value is an empty cache. It is safe for
// concurrent use.
type ASTCache struct {
	entries generationalCache[astKey, astEntry]
}

type astKey struct {
	contentHash [2]uint64
	extension   string
}

// astEntry is the result of parsing the first file that had an astKey.
type astEntry struct {
	filename string
	body     *hclsyntax.Body
	findings []diag.Finding
}

// parseFile returns the result of parsing f as a configuration file. The body is a copy that the caller may modify.
func (c *ASTCache) parseFile(f file, language dialect) (*hclsyntax.Body, []diag.Finding) {
	if f.readErr != nil {
		return f.parseBody(configFileSchema)
	}
	key := astKey{extension: path.Ext(f.name)}
	for i, seed := range hashSeeds {
		key.contentHash[i] = maphash.Bytes(seed, f.content)
	}
	entry := c.entries.getOrCompute(key, len(f.content), func() astEntry {
		body, findings := f.parseBody(configFileSchema)
		return astEntry{filename: f.name, body: body, findings: findings}
	})
	isSameFile := entry.filename == f.name
	switch {
	case entry.body == nil && isSameFile:
		return nil, entry.findings
	case entry.body == nil:
		return f.parseBody(configFileSchema)
	case isSameFile && !language.isTerraform011 && tf011.HasLaterSyntax(entry.body):
		// tf011.UpgradeModule does not rewrite such a file, so the copy can share the expressions.
		return cloneBlocks(entry.body), nil
	}
	return cloneWithFilename(entry.body, f.name), nil
}

package runlog

import (
	"strings"

	"willapply/internal/regexcache"
)

// parseBlockHeader converts a header such as `resource "aws_vpc" "main"` to an address. It returns "" if the block
// type has no address.
func parseBlockHeader(header string) string {
	tokens := strings.Fields(strings.ReplaceAll(header, `"`, ""))
	switch {
	case len(tokens) == 3 && tokens[0] == "resource":
		return tokens[1] + "." + tokens[2]
	case len(tokens) == 3,
		len(tokens) == 2 && (tokens[0] == "module" || tokens[0] == "output" || tokens[0] == "provider"):
		return strings.Join(tokens, ".")
	case len(tokens) == 2 && tokens[0] == "variable":
		return "var." + tokens[1]
	}
	return ""
}

// ExtractBlockAddress returns address without its module path and instance key.
func ExtractBlockAddress(address string) string {
	const pattern = `^` + modulePathPattern + `|(?:` + instanceKeyPattern + `|\.\d+)$`
	return regexcache.MustCompile(pattern).ReplaceAllString(address, "")
}

// ExtractResourceType returns the resource type in address, such as "aws_vpc" or "data.aws_vpc". It returns "" if
// address does not refer to a resource.
func ExtractResourceType(address string) string {
	blockAddress := ExtractBlockAddress(address)
	if !matchesPattern(`^`+resourceAddressPattern+`$`, blockAddress) {
		return ""
	}
	return blockAddress[:strings.LastIndexByte(blockAddress, '.')]
}

// Node is a graph node in a cycle error.
type Node struct {
	Address     string
	IsDestroyed bool
}

// ProviderName returns the name of the provider that n configures, or "" if n is not a provider node.
func (n Node) ProviderName() string {
	const pattern = `^` + modulePathPattern + `provider(?:\["(?:[^"]*/)?([^"]*)"\]|\.([\w-]+))`
	match := regexcache.MustCompile(pattern).FindStringSubmatch(n.Address)
	if match == nil {
		return ""
	}
	return match[1] + match[2]
}

// ParseCycle returns the nodes that a "Cycle:" error lists, or nil for any other error.
func (e Error) ParseCycle() []Node {
	nodeList, isCycle := strings.CutPrefix(e.Message, "Cycle:")
	if !isCycle {
		return nil
	}
	const (
		addressPattern = `(?:[\w-]+` + instanceKeyPattern + `\.)+[\w-]+` + instanceKeyPattern
		nodePattern    = `(` + providerAddressPattern + `|` + addressPattern + `)((?:\s\([^)]*\))*)`
	)
	var nodes []Node
	for _, match := range regexcache.MustCompile(nodePattern).FindAllStringSubmatch(nodeList, -1) {
		nodes = append(nodes, Node{Address: match[1], IsDestroyed: strings.Contains(match[2], "(destroy")})
	}
	return nodes
}

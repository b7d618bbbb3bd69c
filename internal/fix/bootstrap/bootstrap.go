// Package bootstrap generates the root modules that create account-wide prerequisites. Each module has a separate
// state, so that destroying a cluster never removes a role or disables an API that other clusters depend on.
package bootstrap

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclwrite"

	"willapply/internal/analysis"
	"willapply/internal/diag"
	"willapply/internal/eval"
	"willapply/internal/source"
)

// Directory contains one bootstrap module per provider configuration. It is relative to the checked root module.
const Directory = "willapply-bootstrap"

const (
	grantsFileName   = "grants.tf"
	providerFileName = "provider.tf"
	lockFileName     = ".terraform.lock.hcl"

	grantsFileHeader = "# Account-wide prerequisites. Other clusters may depend on them, so do not destroy this module.\n"
)

// Root is the bootstrap module of one provider configuration.
type Root struct {
	// Dir is relative to the checked root module.
	Dir string
	// SecretEnv contains the TF_VAR_NAME=VALUE environment entries for the provider's sensitive arguments.
	SecretEnv []string

	input *analysis.Input
	// resource is the first resource that requires a grant in this module. It determines the provider.
	resource     *eval.Resource
	providerFile []byte
	grantBlocks  []*hclwrite.Block
}

// BuildRoots returns the modules that create the grants of findings. It writes no files.
func BuildRoots(input *analysis.Input, findings []diag.Finding) []*Root {
	grantsByAddress := map[string]string{}
	for _, finding := range findings {
		if finding.Grant.Terraform != "" {
			grantsByAddress[finding.Address] += finding.Grant.Terraform + "\n"
		}
	}
	if len(grantsByAddress) == 0 {
		return nil
	}
	var roots []*Root
	for instance := range input.Eval.Root.Instances() {
		grants := grantsByAddress[instance.Address()]
		if grants == "" {
			continue
		}
		dir := path.Join(Directory, formatDirectoryName(instance.Resource))
		index := slices.IndexFunc(roots, func(root *Root) bool { return root.Dir == dir })
		if index < 0 {
			root := &Root{Dir: dir, input: input, resource: instance.Resource}
			root.providerFile, root.SecretEnv = generateProviderFile(input, instance.Resource)
			index = len(roots)
			roots = append(roots, root)
		}
		roots[index].addGrants(grants)
	}
	return roots
}

// formatDirectoryName returns the directory name for the provider configuration of resource: [MODULE.]NAME[.ALIAS].
// The name must stay stable, because existing directories contain state.
func formatDirectoryName(resource *eval.Resource) string {
	provider, _ := resource.Module.Tree.ResolveProvider(resource.Config.Provider.ProviderConfig)
	return strings.TrimPrefix(provider.Tree.Key+"."+provider.String(), ".")
}

// parseBlocks returns the top-level blocks of content, or nil if content has a syntax error.
func parseBlocks(content []byte) []*hclwrite.Block {
	file, _ := hclwrite.ParseConfig(content, grantsFileName, hcl.InitialPos)
	if file == nil {
		return nil
	}
	return file.Body().Blocks()
}

func formatAddress(block *hclwrite.Block) string { return strings.Join(block.Labels(), ".") }

// containsAddress reports whether one of blocks has address.
func containsAddress(blocks []*hclwrite.Block, address string) bool {
	return slices.ContainsFunc(blocks, func(block *hclwrite.Block) bool { return formatAddress(block) == address })
}

// addGrants adds the resource blocks in the HCL source grants, except those whose address the module already has.
func (r *Root) addGrants(grants string) {
	for _, block := range parseBlocks([]byte(grants)) {
		if !containsAddress(r.grantBlocks, formatAddress(block)) {
			r.grantBlocks = append(r.grantBlocks, block)
		}
	}
}

// ListAddresses returns the addresses of the resources that the current findings require.
func (r *Root) ListAddresses() []string {
	var addresses []string
	for _, block := range r.grantBlocks {
		addresses = append(addresses, formatAddress(block))
	}
	return addresses
}

// readFile returns the content of the module's file called name, or nil if the file does not exist.
func (r *Root) readFile(name string) ([]byte, error) {
	content, err := os.ReadFile(r.input.Files.Path(path.Join(r.Dir, name)))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return content, err
}

// HasEarlierGrants reports whether the grants file contains resources from earlier runs. Call it after WriteFiles.
func (r *Root) HasEarlierGrants() bool {
	content, _ := r.readFile(grantsFileName) // WriteFiles has already reported any read error.
	return len(parseBlocks(content)) > len(r.grantBlocks)
}

// ComputeChanges returns the file changes that create or update the module, sorted by file name.
// It fails if an existing file of the module cannot be read.
func (r *Root) ComputeChanges() ([]source.Change, error) {
	generators := map[string]func(existing []byte) []byte{
		providerFileName: func([]byte) []byte { return r.providerFile },
		grantsFileName:   r.appendGrants,
	}
	if rootLockFile, err := source.ReadRegular(r.input.Files.Path(lockFileName)); err == nil {
		generators[lockFileName] = func(existing []byte) []byte {
			if existing != nil {
				return existing
			}
			return extractProviderLock(rootLockFile, r.resource)
		}
	}
	var changes []source.Change
	for name, generateContent := range generators {
		filePath := path.Join(r.Dir, name)
		existing, err := r.readFile(name)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", filePath, source.UnwrapPathError(err))
		}
		if content := generateContent(existing); !bytes.Equal(existing, content) {
			changes = append(changes, source.Change{Name: filePath, Old: existing, New: content})
		}
	}
	slices.SortFunc(changes, func(a, b source.Change) int { return strings.Compare(a.Name, b.Name) })
	return changes, nil
}

// appendGrants returns the existing grants file followed by the blocks that it does not contain yet.
// Existing blocks are preserved, because an apply would destroy the resources of removed blocks.
func (r *Root) appendGrants(existing []byte) []byte {
	content := slices.Clone(existing)
	if existing == nil {
		content = []byte(grantsFileHeader)
	}
	existingBlocks := parseBlocks(existing)
	for _, block := range r.grantBlocks {
		if !containsAddress(existingBlocks, formatAddress(block)) {
			content = append(content, '\n')
			content = append(content, hclwrite.Format(block.BuildTokens(nil).Bytes())...)
		}
	}
	return content
}

// WriteFiles writes the result of ComputeChanges to disk.
func (r *Root) WriteFiles() error {
	changes, err := r.ComputeChanges()
	if err != nil {
		return err
	}
	return r.input.Files.Write(changes)
}

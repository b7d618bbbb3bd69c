package main

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"math/big"
	"regexp"
	"slices"
	"strings"

	"willapply/internal/providers/azuretypes"
)

// coveredTypePattern matches TYPE@API_VERSION for the resource types that commonly accompany a cluster.
var coveredTypePattern = regexp.MustCompile(`(?i)^Microsoft\.(` + strings.Join([]string{
	`ContainerService`, `KubernetesConfiguration`, `ContainerRegistry`, `ManagedIdentity`, `ServiceNetworking`,
	`Network/(virtualNetworks|natGateways|publicIPAddresses|publicIPPrefixes|networkSecurityGroups|routeTables)`,
	`Network/(applicationSecurityGroups|applicationGateways|loadBalancers|privateEndpoints|privateDnsZones|dnsZones)`,
	`Authorization/(roleAssignments|roleDefinitions|locks)`, `Resources/resourceGroups`, `KeyVault/vaults`,
	`Insights/(diagnosticSettings|dataCollection\w+)`, `Monitor/accounts`, `AlertsManagement/prometheusRuleGroups`,
}, "|") + `)[/@]|^Microsoft\.OperationalInsights/workspaces@`)

// archiveBuilder accumulates the types of consecutive releases.
type archiveBuilder struct {
	source repository
	tags   []string
	// namespaces is keyed by archive member.
	namespaces map[string]*namespaceBuilder
	// revisionsByBlobID contains the resource types of each converted file by index.
	revisionsByBlobID map[string]map[int]azuretypes.Revision
}

type namespaceBuilder struct {
	azuretypes.Namespace
	// setIndexes is keyed by the JSON encoding of a set of objects.
	setIndexes map[string]int
}

func newArchiveBuilder(source repository) *archiveBuilder {
	return &archiveBuilder{
		source:            source,
		namespaces:        map[string]*namespaceBuilder{},
		revisionsByBlobID: map[string]map[int]azuretypes.Revision{},
	}
}

// addRelease adds the release with the given tag, which must be newer than all earlier ones.
func (b *archiveBuilder) addRelease(ctx context.Context, tag string) error {
	blobIDs, err := b.source.listBlobIDs(ctx, tag)
	if err != nil {
		return err
	}
	index, err := decodeBlob[struct{ Resources map[string]reference }](ctx, b.source, blobIDs["index.json"])
	if err != nil {
		return err
	}
	current := map[[2]string]azuretypes.Revision{}
	for _, name := range slices.Sorted(maps.Keys(index.Resources)) {
		if !coveredTypePattern.MatchString(name) {
			continue
		}
		resourceType, apiVersion, _ := strings.Cut(name, "@")
		resourceType = strings.ToLower(resourceType)
		ref := index.Resources[name]
		revisions, err := b.loadFile(ctx, blobIDs[ref.path], b.registerNamespace(resourceType))
		if err != nil {
			return err
		}
		current[[2]string{resourceType, apiVersion}] = revisions[ref.index]
		b.registerNamespace(resourceType).registerAPIVersion(resourceType, apiVersion)
	}
	for _, namespace := range b.namespaces {
		for resourceType, history := range namespace.Resources {
			for apiVersion, revisions := range history {
				revision := current[[2]string{resourceType, apiVersion}]
				history[apiVersion] = appendRevision(revisions, revision, len(b.tags))
			}
		}
	}
	b.tags = append(b.tags, tag)
	return nil
}

// appendRevision appends revision for the release at releaseIndex, unless it only repeats the last of revisions.
func appendRevision(
	revisions []azuretypes.Revision, revision azuretypes.Revision, releaseIndex int,
) []azuretypes.Revision {
	if len(revisions) > 0 {
		last := revisions[len(revisions)-1]
		revision.FirstRelease = last.FirstRelease
		if revision == last {
			return revisions
		}
	}
	revision.FirstRelease = releaseIndex
	return append(revisions, revision)
}

// registerNamespace returns the namespace of resourceType, creating it on first use.
func (b *archiveBuilder) registerNamespace(resourceType string) *namespaceBuilder {
	name := azuretypes.GetMemberName(resourceType)
	if b.namespaces[name] == nil {
		namespace := &namespaceBuilder{setIndexes: map[string]int{}}
		namespace.Resources = map[string]map[string][]azuretypes.Revision{}
		namespace.Objects = map[string][]azuretypes.StoredObject{}
		b.namespaces[name] = namespace
	}
	return b.namespaces[name]
}

// loadFile adds the objects of a type file to namespace, once, and returns its resource types by index.
func (b *archiveBuilder) loadFile(
	ctx context.Context, blobID string, namespace *namespaceBuilder,
) (map[int]azuretypes.Revision, error) {
	if revisions, isLoaded := b.revisionsByBlobID[blobID]; isLoaded {
		return revisions, nil
	}
	types, err := decodeBlob[[]sourceType](ctx, b.source, blobID)
	if err != nil {
		return nil, err
	}
	revisions, objects := convertFile(types)
	setIndex, err := namespace.addObjects(objects)
	for index, revision := range revisions {
		revision.SetIndex = setIndex
		revisions[index] = revision
	}
	b.revisionsByBlobID[blobID] = revisions
	return revisions, err
}

// registerAPIVersion adds apiVersion without revisions, unless resourceType has it.
func (n *namespaceBuilder) registerAPIVersion(resourceType, apiVersion string) {
	if n.Resources[resourceType] == nil {
		n.Resources[resourceType] = map[string][]azuretypes.Revision{}
	}
	if n.Resources[resourceType][apiVersion] == nil {
		n.Resources[resourceType][apiVersion] = []azuretypes.Revision{}
	}
}

// addObjects stores a set of objects and returns its index. Equal sets and equal objects are stored once.
func (n *namespaceBuilder) addObjects(objects map[string]*azuretypes.Object) (setIndex int, err error) {
	encodedSet, err := json.Marshal(objects)
	if err != nil {
		return 0, err
	}
	setIndex, isStored := n.setIndexes[string(encodedSet)]
	if isStored {
		return setIndex, nil
	}
	setIndex = len(n.setIndexes)
	n.setIndexes[string(encodedSet)] = setIndex
	for name, object := range objects {
		encoded, err := json.Marshal(object)
		if err != nil {
			return 0, err
		}
		stored := n.Objects[name]
		index := slices.IndexFunc(stored, func(s azuretypes.StoredObject) bool { return bytes.Equal(s.Object, encoded) })
		if index < 0 {
			index = len(stored)
			stored = append(stored, azuretypes.StoredObject{Sets: new(big.Int), Object: encoded})
		}
		stored[index].Sets.SetBit(stored[index].Sets, setIndex, 1)
		n.Objects[name] = stored
	}
	return setIndex, nil
}

// encodeArchive returns the content of the zip file, which depends only on the releases.
func (b *archiveBuilder) encodeArchive() ([]byte, error) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	err := writeMember(writer, azuretypes.ReleasesFile, []byte(strings.Join(b.tags, "\n")+"\n"))
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(b.namespaces)) {
		content, err := json.Marshal(b.namespaces[name].Namespace)
		if err != nil {
			return nil, err
		}
		if err := writeMember(writer, name, content); err != nil {
			return nil, err
		}
	}
	err = writer.Close()
	return archive.Bytes(), err
}

func writeMember(writer *zip.Writer, name string, content []byte) error {
	member, err := writer.Create(name)
	if err == nil {
		_, err = member.Write(content)
	}
	return err
}

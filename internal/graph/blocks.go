package graph

import (
	"slices"

	"github.com/hashicorp/hcl/v2"

	"willapply/internal/addr"
	"willapply/internal/config"
	"willapply/internal/state"
)

// moduleEndPrefix precedes the module address in the name of a moduleEndNode.
const moduleEndPrefix = "the completion of "

// BlockGraph is the graph that the engines build during validation. A block depends on every object that it
// references, including references in the unselected result of a conditional expression.
type BlockGraph struct {
	graph
	root           *config.Tree
	nodeIndexes    map[nodeKey]int
	blockByAddress map[string]int // the blockNode for each address, in the format of state.Object.Dependencies
}

// nodeKey identifies a node by its module and its address relative to that module.
type nodeKey struct {
	tree *config.Tree
	name string
}

// NewBlockGraph builds the graph of root and its descendant modules.
func NewBlockGraph(root *config.Tree) *BlockGraph {
	b := &BlockGraph{root: root, nodeIndexes: map[nodeKey]int{}, blockByAddress: map[string]int{}}
	for tree := range root.All() {
		if tree.Parent != nil {
			b.addModuleCall(tree)
		}
		if tree.IsUsable() {
			b.addModuleObjects(tree)
		}
	}
	return b
}

// ensureNode returns the index of the node name in tree, adding the node on first use. A node in a child module
// depends on the module's start, and the module's end depends on the node.
func (b *BlockGraph) ensureNode(tree *config.Tree, kind nodeKind, name string) int {
	key := nodeKey{tree: tree, name: name}
	if index, exists := b.nodeIndexes[key]; exists {
		return index
	}
	index := b.addNode(node{kind: kind, name: addr.Module(tree.Address()).Join(name), tree: tree})
	b.nodeIndexes[key] = index
	if tree.Parent != nil {
		start, end := b.ensureModuleNodes(tree)
		b.addEdge(index, edge{to: start, kind: moduleStartEdge, sourceRange: tree.Call.Range})
		b.addEdge(end, edge{to: index, kind: moduleEndEdge, sourceRange: tree.Call.Range})
	}
	return index
}

// ensureModuleNodes returns the moduleStartNode and the moduleEndNode of the call of tree.
func (b *BlockGraph) ensureModuleNodes(tree *config.Tree) (start, end int) {
	start = b.ensureNode(tree.Parent, moduleStartNode, "module."+tree.Call.Name)
	end = b.ensureNode(tree.Parent, moduleEndNode, moduleEndPrefix+"module."+tree.Call.Name)
	return start, end
}

func (b *BlockGraph) ensureOutputNode(tree *config.Tree, name string) int {
	if tree.Parent == nil {
		return b.ensureNode(tree, rootOutputNode, "output."+name)
	}
	return b.ensureNode(tree, valueNode, "output."+name)
}

// ensureProviderNode returns the node of provider, adding the node and its references on first use.
// Unused provider configurations have no node, because the engines prune them.
func (b *BlockGraph) ensureProviderNode(provider config.ResolvedProvider) int {
	name := "provider." + provider.String()
	if index, exists := b.nodeIndexes[nodeKey{tree: provider.Tree, name: name}]; exists {
		return index
	}
	index := b.ensureNode(provider.Tree, providerNode, name)
	if provider.Block != nil {
		b.graph[index].body = provider.Block.Body
		visitor := b.newEdgeVisitor(index, provider.Tree, referenceEdge)
		visitor.VisitExprs(provider.Block.ForEach)
		visitor.VisitBody(provider.Block.Body)
	}
	return index
}

// addModuleCall adds the dependencies of the module block that calls tree.
func (b *BlockGraph) addModuleCall(tree *config.Tree) {
	start, end := b.ensureModuleNodes(tree)
	b.graph[end].name = moduleEndPrefix + tree.Address()
	b.addEdge(end, edge{to: start, kind: moduleEndEdge, sourceRange: tree.Call.Range})
	b.newEdgeVisitor(start, tree.Parent, repetitionEdge).VisitExprs(tree.Call.Expr())
	b.addDependsOnEdges(start, tree.Parent, tree.Call.DependsOn)
	for _, argument := range config.SortAttributes(tree.Call.Arguments) {
		variable := b.ensureNode(tree, valueNode, "var."+argument.Name)
		b.newEdgeVisitor(variable, tree.Parent, referenceEdge).VisitExprs(argument.Expr)
	}
}

// addModuleObjects adds the local values, outputs, resources and imports that tree declares.
func (b *BlockGraph) addModuleObjects(tree *config.Tree) {
	module := tree.Module
	for _, local := range module.Locals.All() {
		index := b.ensureNode(tree, valueNode, "local."+local.Name)
		b.newEdgeVisitor(index, tree, referenceEdge).VisitExprs(local.Expr)
	}
	for _, output := range module.Outputs.All() {
		index := b.ensureOutputNode(tree, output.Name)
		visitor := b.newEdgeVisitor(index, tree, referenceEdge)
		visitor.VisitExprs(output.Value)
		visitor.VisitConditions(output.Preconditions)
		b.addDependsOnEdges(index, tree, output.DependsOn)
	}
	for _, resource := range module.Resources.All() {
		b.addResource(tree, resource)
	}
	for _, importBlock := range module.Imports {
		target := importBlock.Target
		if tree.FindResource(target) != nil {
			index := b.ensureNode(tree.FindDescendant(target.Calls), blockNode, target.Resource.String())
			b.newEdgeVisitor(index, tree, referenceEdge).VisitExprs(importBlock.ID, importBlock.ForEach)
		}
	}
}

func (b *BlockGraph) addResource(tree *config.Tree, resource *config.Resource) {
	index := b.ensureNode(tree, blockNode, resource.String())
	b.graph[index].body = resource.Body
	b.blockByAddress[b.graph[index].name] = index
	b.newEdgeVisitor(index, tree, repetitionEdge).VisitExprs(resource.Expr())
	b.addDependsOnEdges(index, tree, resource.DependsOn)

	visitor := b.newEdgeVisitor(index, tree, referenceEdge)
	visitor.VisitConditions(resource.Preconditions)
	visitor.VisitConditions(resource.Postconditions)
	visitor.VisitExprs(resource.ReplaceTriggeredBy...)
	visitor.VisitExprs(resource.Provider.Key, resource.ComputedPreventDestroy)
	visitor.VisitProvisioners(resource)
	for _, traversal := range resource.References() {
		visitor.OnReference(traversal)
	}

	provider, _ := tree.ResolveProvider(resource.Provider.ProviderConfig)
	providerIndex := b.ensureProviderNode(provider)
	b.addEdge(index, edge{to: providerIndex, kind: providerEdge, sourceRange: resource.Provider.Range})
}

func (b *BlockGraph) addDependsOnEdges(from int, tree *config.Tree, targets []hcl.Traversal) {
	for _, target := range targets {
		b.addReferenceEdges(from, tree, dependsOnEdge, target)
	}
}

// newEdgeVisitor returns a visitor that calls addReferenceEdges for each reference.
func (b *BlockGraph) newEdgeVisitor(from int, tree *config.Tree, kind edgeKind) config.Visitor {
	return config.Visitor{OnReference: func(traversal hcl.Traversal) {
		b.addReferenceEdges(from, tree, kind, traversal)
	}}
}

// addReferenceEdges makes the node from depend on the objects that traversal references in the scope of tree.
// It ignores invalid and undeclared references. Only a value node can depend on itself.
func (b *BlockGraph) addReferenceEdges(from int, tree *config.Tree, kind edgeKind, traversal hcl.Traversal) {
	ref, err := addr.ParseRef(traversal)
	if err != nil {
		return
	}
	key, rest := addr.SplitKey(ref.Rest)
	addDependency := func(to int) {
		if to != from || b.graph[to].kind == valueNode {
			b.addEdge(from, edge{to: to, kind: kind, sourceRange: traversal.SourceRange(), key: key})
		}
	}
	module := tree.Module
	switch {
	case ref.Kind == addr.VariableRef && tree.Parent != nil && module.Variables.Get(ref.Name) != nil:
		addDependency(b.ensureNode(tree, valueNode, "var."+ref.Name))
	case ref.Kind == addr.LocalRef && module.Locals.Get(ref.Name) != nil:
		addDependency(b.ensureNode(tree, valueNode, "local."+ref.Name))
	case ref.Kind == addr.ResourceRef && module.Resources.Get(ref.Resource) != nil:
		addDependency(b.ensureNode(tree, blockNode, ref.Resource.String()))
	case ref.Kind == addr.CallRef && tree.Children[ref.Name] != nil:
		child := tree.Children[ref.Name]
		isEntireModule := len(rest) == 0
		if isEntireModule {
			_, end := b.ensureModuleNodes(child)
			addDependency(end)
		}
		if !child.IsUsable() {
			return
		}
		for _, output := range child.Module.Outputs.All() {
			if isEntireModule || isAttributeStep(rest[0], output.Name) {
				addDependency(b.ensureOutputNode(child, output.Name))
			}
		}
	}
}

// isAttributeStep reports whether step selects the attribute name.
func isAttributeStep(step hcl.Traverser, name string) bool {
	attribute, ok := step.(hcl.TraverseAttr)
	return ok && attribute.Name == name
}

// FindProviderConfig returns the provider configuration that manages object: the configuration of its resource
// block or, if the block was removed, the configuration recorded in the state. It returns false if the recorded
// configuration was removed too.
func FindProviderConfig(root *config.Tree, object *state.Object) (config.ResolvedProvider, bool) {
	if resource := root.FindResource(object.Target); resource != nil {
		return root.FindDescendant(object.Calls).ResolveProvider(resource.Provider.ProviderConfig)
	}
	recorded := object.Provider
	tree := root.FindDescendant(recorded.Calls)
	if tree != nil && tree.IsUsable() {
		if block := tree.Module.FindProviderBySource(recorded.Source, recorded.Alias); block != nil {
			return config.ResolvedProvider{Tree: tree, ProviderConfig: block.ProviderConfig, Block: block}, true
		}
	}
	implied, _ := root.FindInheritedProvider(recorded.Source)
	isRootDefault := len(recorded.Calls) == 0 && recorded.Alias == ""
	isInUnloadedModule := tree != nil && !tree.IsUsable()
	return implied, isRootDefault || isInUnloadedModule
}

// FindCycles returns a shortest cycle of each strongly connected component that contains a cycle.
func (b *BlockGraph) FindCycles() []Cycle {
	var cycles []Cycle
	for _, component := range b.findCyclicComponents() {
		cycles = append(cycles, b.findShortestCycle(component, blockNode))
	}
	return cycles
}

// ListDependencies returns the sorted addresses of the resource blocks on which the block at address depends,
// directly or transitively, as a state records them. It returns nil if address is not declared.
func (b *BlockGraph) ListDependencies(address string) []string {
	start, isDeclared := b.blockByAddress[address]
	if !isDeclared {
		return nil
	}
	var dependencies []string
	for index := range b.findReachable(start, func(edge) bool { return true }) {
		if index != start && b.graph[index].kind == blockNode {
			dependencies = append(dependencies, b.graph[index].name)
		}
	}
	slices.Sort(dependencies)
	return dependencies
}

// FindCreateBeforeDestroyBlocks returns the set of block addresses that have create_before_destroy, either
// explicitly or because the engine propagates the setting from a dependent block.
func (b *BlockGraph) FindCreateBeforeDestroyBlocks() map[string]bool {
	isMarked := make([]bool, len(b.graph))
	for tree := range b.root.All() {
		if !tree.IsUsable() {
			continue
		}
		for _, resource := range tree.Module.Resources.All() {
			if resource.CreateBeforeDestroy {
				index := b.nodeIndexes[nodeKey{tree: tree, name: resource.String()}]
				isMarked[index] = true
				b.markReachable(index, isMarked)
			}
		}
	}
	addresses := map[string]bool{}
	for address, index := range b.blockByAddress {
		if isMarked[index] {
			addresses[address] = true
		}
	}
	return addresses
}

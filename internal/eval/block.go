package eval

import (
	"maps"
	"slices"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	"github.com/zclconf/go-cty/cty"

	"willapply/internal/config"
	"willapply/internal/diag"
	"willapply/internal/engine"
	"willapply/internal/eval/funcs"
	"willapply/internal/schema"
)

// Block is the body of a resource instance or of a nested block, with its dynamic blocks expanded.
type Block struct {
	Instance *Instance
	Parent   *Block
	// Path is the block's key in the resource schema.
	Path  schema.Key
	Label string
	Range hcl.Range
	// Fields is nil if the block has no schema.
	Fields schema.Fields
	// Condition describes when the block exists. It is empty if the block is known to exist.
	Condition string
	// ForEach is the for_each argument of the dynamic block that generated this block, or nil.
	ForEach *ScopedExpr

	body  *hclsyntax.Body
	scope *Scope
	// hasSensitiveForEach makes each argument of the block sensitive in the resource's value.
	hasSensitiveForEach bool
	args                map[string]*memo[*Arg]
	nestedBlocks        map[string]*memo[[]*Block]
}

// Arg is an evaluated argument of a Block.
type Arg struct {
	ScopedExpr
	Name  string
	Block *Block
	// Value is RawValue converted to the schema's type. It is unknown if the conversion fails.
	Value, RawValue cty.Value
	ConversionErr   error
}

func (b *Block) evaluator() *Evaluator { return b.scope.Module.ev }

// Arg returns the named argument, or nil if the block does not set it.
func (b *Block) Arg(name string) *Arg {
	attr := b.body.Attributes[name]
	field := b.Fields.Get(name)
	if attr == nil || field != nil && field.Is(schema.Block) {
		return nil
	}
	expr := b.scope.NewScopedExpr(attr.Expr)
	fallback := &Arg{ScopedExpr: expr, Name: name, Block: b, Value: unknown, RawValue: unknown}
	return getOrCreate(&b.args, name, newZero).getOrCompute(b.evaluator(), attr.NameRange, fallback, func() *Arg {
		arg := &Arg{ScopedExpr: expr, Name: name, Block: b, RawValue: b.scope.evalAndReport(attr.Expr)}
		arg.Value, arg.ConversionErr = ConvertToFieldType(arg.RawValue, field)
		return arg
	})
}

// Key returns the argument's key in the resource schema.
func (a *Arg) Key() schema.Key { return a.Block.Path.Child(a.Name) }

// FindArg returns the argument at key, or nil. It searches only the first nested block of each type.
func (b *Block) FindArg(key schema.Key) *Arg {
	var path Path
	for _, name := range key.Names() {
		path = append(path, NewNameStep(name))
	}
	arg, _ := b.FindArgAt(path)
	return arg
}

// FindArgAt follows path through nested blocks to an argument, and returns the argument and the remaining steps.
// A block index that path omits defaults to 0. The argument is nil if path selects none.
func (b *Block) FindArgAt(path Path) (*Arg, Path) {
	for len(path) > 0 {
		name, _ := path[0].AsString()
		path = path[1:]
		if arg := b.Arg(name); arg != nil {
			return arg, path
		}
		blockIndex := 0
		if len(path) > 0 {
			if index, ok := path[0].AsInt(); ok {
				blockIndex = index
				path = path[1:]
			}
		}
		blocks := b.ListBlocks(name)
		if blockIndex < 0 || blockIndex >= len(blocks) {
			break
		}
		b = blocks[blockIndex]
	}
	return nil, nil
}

// IsDynamic reports whether a dynamic block generated b or one of its ancestors.
func (b *Block) IsDynamic() bool { return b.ForEach != nil || b.Parent != nil && b.Parent.IsDynamic() }

// Scope returns the scope of the block's arguments.
func (b *Block) Scope() *Scope { return b.scope }

// ListArgs returns the arguments that the block sets, in source order.
func (b *Block) ListArgs() []*Arg {
	args := make([]*Arg, 0, len(b.body.Attributes))
	for _, attr := range config.SortAttributes(b.body.Attributes) {
		if arg := b.Arg(attr.Name); arg != nil {
			args = append(args, arg)
		}
	}
	return args
}

// ListBlockNames returns the distinct types of the static and dynamic blocks nested in b.
func (b *Block) ListBlockNames() (names []string) {
	for _, block := range b.body.Blocks {
		if name := config.BlockName(block); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if !config.IsJSON(b.Range) {
		return names
	}
	// In JSON syntax, only the schema distinguishes a block from an argument.
	for _, attr := range config.SortAttributes(b.body.Attributes) {
		field := b.Fields.Get(attr.Name)
		if field != nil && field.Is(schema.Block) && !slices.Contains(names, attr.Name) {
			names = append(names, attr.Name)
		}
	}
	return names
}

// ListBlocks returns the nested blocks of type name. A dynamic block whose for_each is unknown generates one
// placeholder with a non-empty Condition.
func (b *Block) ListBlocks(name string) []*Block {
	declarations := config.ListNestedBlocks(b.body, name, b.Fields.Get(name))
	if len(declarations) == 0 {
		return nil
	}
	cached := getOrCreate(&b.nestedBlocks, name, newZero)
	return cached.getOrCompute(b.evaluator(), b.Range, nil, func() (blocks []*Block) {
		for _, block := range declarations {
			if block.Type != "dynamic" {
				nested := b.newChild(name, block, block.Body, b.scope)
				if len(block.Labels) > 0 {
					nested.Label = block.Labels[0]
				}
				blocks = append(blocks, nested)
			} else if dynamic, ok := config.AsDynamic(block); ok {
				blocks = append(blocks, b.expandDynamic(name, block, dynamic)...)
			}
		}
		return blocks
	})
}

func (b *Block) newChild(name string, block *hclsyntax.Block, body *hclsyntax.Body, scope *Scope) *Block {
	child := &Block{
		Instance:  b.Instance,
		Parent:    b,
		Path:      b.Path.Child(name),
		Range:     block.DefRange(),
		Condition: b.Condition,
		body:      body,
		scope:     scope,
	}
	if field := b.Fields.Get(name); field != nil {
		child.Fields = field.Fields
	}
	return child
}

var sensitiveDynamicBlocks = engine.NewSince("1.10", "1.7")

// expandDynamic returns the blocks that dynamic generates, or nil if they would exceed MaxInstances.
func (b *Block) expandDynamic(name string, block *hclsyntax.Block, dynamic config.Dynamic) (blocks []*Block) {
	ev := b.evaluator()
	if ev.exceedsInstanceLimit() {
		return nil
	}
	forEach := b.scope.NewScopedExpr(dynamic.ForEach)
	collection := b.scope.evalForEach(dynamic.ForEach)
	elements := ListElements(collection)
	unmarked, _ := collection.Unmark()
	if unmarked.IsNull() || !unmarked.CanIterateElements() && unmarked.Type() != cty.DynamicPseudoType {
		finding := diag.Errorf(diag.InvalidInstances, forEach.Range(),
			"the for_each of dynamic %q is %s, not a collection", name, FormatValue(collection))
		ev.reportProblem(Problem{Finding: finding, Operands: []ScopedExpr{forEach}})
		collection = unknown
	}
	isSensitive := collection.IsKnown() && collection.HasMark(funcs.Sensitive)
	if isSensitive && !ev.Engine.Has(sensitiveDynamicBlocks) {
		feature := config.Feature{
			Since:       sensitiveDynamicBlocks,
			Description: "dynamic blocks with a sensitive for_each",
			Range:       forEach.Range(),
		}
		ev.reportProblem(Problem{Finding: feature.NewUnsupportedError(ev.Engine), Operands: []ScopedExpr{forEach}})
	}
	condition := b.Condition
	if !collection.IsKnown() || isOpen(collection) {
		elements = []Element{newUnknownElement(collection)}
		condition = "the for_each of dynamic block " + string(b.Path.Child(name)) + " is not empty"
		// This condition implies those of the enclosing blocks, but does not mention the instance's.
		if b.Instance.Condition != "" {
			condition = b.Instance.Condition + ", and " + condition
		}
	}
	if !ev.reserveInstances(len(elements), forEach.Range()) {
		return nil
	}
	for _, scope := range b.scope.newChildren(&loop{collection: forEach, iteratorName: dynamic.Iterator}, elements) {
		nested := b.newChild(name, block, dynamic.Content, scope)
		nested.Condition = condition
		nested.ForEach = &forEach
		nested.hasSensitiveForEach = isSensitive
		if dynamic.Labels != nil {
			nested.Label, _ = AsString(Path{NewIndexStep(0)}.SelectValue(scope.evalAndReport(dynamic.Labels)))
		}
		blocks = append(blocks, nested)
	}
	return blocks
}

// HasUnknownFields reports whether b or a nested block has an argument or block type that the schema does not list.
func (b *Block) HasUnknownFields() (found bool) {
	b.Walk(func(nested *Block) {
		for _, name := range slices.AppendSeq(nested.ListBlockNames(), maps.Keys(nested.body.Attributes)) {
			found = found || nested.Fields.Get(name) == nil
		}
	})
	return found
}

// Walk calls visit for b and every nested block, in preorder.
func (b *Block) Walk(visit func(*Block)) {
	visit(b)
	for _, name := range b.ListBlockNames() {
		for _, nested := range b.ListBlocks(name) {
			nested.Walk(visit)
		}
	}
}

package limit

import "github.com/hashicorp/hcl/v2/hclsyntax"

// nestingStack has one level for the input itself, followed by one for each open bracket or template directive.
type nestingStack []nestingLevel

// nestingLevel bounds the height of the syntax tree inside one bracket.
type nestingLevel struct {
	closer hclsyntax.TokenType
	// outerOperators counts the operators in the enclosing levels that precede the bracket.
	outerOperators int
	// itemOperators counts the operators of the current item, such as an argument or a tuple element.
	itemOperators int
	// innerHeight is the maximum height of the brackets in the current item.
	innerHeight int
	// openConditionals counts the conditionals in the current item whose colon has not been read.
	openConditionals int
	// previousHeight is the maximum height of the preceding items.
	previousHeight int
}

const endOfDirective = hclsyntax.TokenNil

func (l *nestingLevel) height() int { return max(l.previousHeight, l.itemOperators+l.innerHeight) }

// processToken updates the stack for token and returns "" unless a limit is exceeded.
func (s *nestingStack) processToken(token hclsyntax.Token, following hclsyntax.Tokens) ExceededError {
	switch top := s.top(); token.Type {
	case hclsyntax.TokenOParen:
		s.pushLevel(hclsyntax.TokenCParen)
	case hclsyntax.TokenOBrace:
		s.pushLevel(hclsyntax.TokenCBrace)
	case hclsyntax.TokenOBrack:
		top.itemOperators++ // the bracket may be an index operator
		s.pushLevel(hclsyntax.TokenCBrack)
	case hclsyntax.TokenTemplateControl:
		switch findFirstWord(following) {
		case "if", "for":
			s.pushLevel(endOfDirective)
		case "endif", "endfor":
			s.popLevel(endOfDirective)
		}
		fallthrough
	case hclsyntax.TokenTemplateInterp:
		s.pushLevel(hclsyntax.TokenTemplateSeqEnd)
	case hclsyntax.TokenCParen, hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenTemplateSeqEnd:
		s.popLevel(token.Type)
	case hclsyntax.TokenQuestion:
		top.itemOperators++
		top.openConditionals++
	case hclsyntax.TokenColon:
		top.openConditionals--
		if top.openConditionals >= 0 {
			break
		}
		fallthrough
	case hclsyntax.TokenComma, hclsyntax.TokenEqual:
		*top = nestingLevel{closer: top.closer, outerOperators: top.outerOperators, previousHeight: top.height()}
	case hclsyntax.TokenBang, hclsyntax.TokenMinus, hclsyntax.TokenPlus, hclsyntax.TokenStar,
		hclsyntax.TokenSlash, hclsyntax.TokenPercent,
		hclsyntax.TokenAnd, hclsyntax.TokenOr, hclsyntax.TokenEqualOp, hclsyntax.TokenNotEqual, hclsyntax.TokenDot,
		hclsyntax.TokenLessThan, hclsyntax.TokenLessThanEq, hclsyntax.TokenGreaterThan, hclsyntax.TokenGreaterThanEq:
		top.itemOperators++
	case hclsyntax.TokenNumberLit:
		if IsLongNumber(token.Bytes) {
			return ErrDigits
		}
	}
	return s.checkLimits()
}

func (s *nestingStack) top() *nestingLevel { return &(*s)[len(*s)-1] }

func (s *nestingStack) pushLevel(closer hclsyntax.TokenType) {
	*s = append(*s, nestingLevel{closer: closer, outerOperators: s.top().outerOperators + s.top().itemOperators})
}

// popLevel closes the top level. It ignores a closer that does not match, as the parser's error recovery may.
func (s *nestingStack) popLevel(closer hclsyntax.TokenType) {
	if top := *s.top(); len(*s) > 1 && top.closer == closer {
		*s = (*s)[:len(*s)-1]
		s.top().innerHeight = max(s.top().innerHeight, top.height())
	}
}

func (s *nestingStack) checkLimits() ExceededError {
	switch top := s.top(); {
	case len(*s)-1 > MaxBrackets:
		return ErrBrackets
	case top.outerOperators+top.height() > MaxOperators:
		return ErrOperators
	}
	return ""
}

func findFirstWord(tokens hclsyntax.Tokens) string {
	for _, token := range tokens {
		if token.Type != hclsyntax.TokenNewline && token.Type != hclsyntax.TokenComment {
			return string(token.Bytes)
		}
	}
	return ""
}

package script

import (
	"slices"
	"strings"
)

// Callee is what the call at a line and column of Code calls, such as view.ball.owner.pass, or "" if there is none.
func (p *Program) Callee(line, column int) string {
	code, _ := scan(p.Code)
	i := code.covering(engineGrid.offset(p.Code, line-1, column-1))
	if code.match(i, "return") {
		i = tailCall(p.Code, code, i)
	}
	if !code.match(i, "(") {
		return ""
	}
	return shortened(strings.TrimRight(chainBefore(p.Code, code, i), "?."))
}

// tailCall gives the index of the bracket of the call that ends the return statement at index i. The engine places
// such a call at the return.
func tailCall(text string, code tokens, i int) (bracket int) {
	bracket = -1
	for depth := code[i].depth; i < len(code) && code[i].depth >= depth; i++ {
		t := code[i]
		startsStatement := t.kind == word && code.match(i-1, ")") &&
			strings.ContainsAny(text[code[i-1].end():t.offset], "\r\n")
		switch {
		case t.depth > depth:
		case t.text == ";" || startsStatement:
			return bracket
		case t.text == "(":
			bracket = i
		}
	}
	return bracket
}

// chainBefore writes the names, dots and brackets that end just before index i, with long brackets emptied.
func chainBefore(text string, code tokens, i int) string {
	const most = 12 // parts
	var parts []string
chain:
	for i--; len(parts) < most; i-- {
		switch t, next := code.at(i), code.at(i+1); {
		case t.text == "." || t.text == "#" || t.text == "?" && next.text == ".":
			parts = append(parts, t.text)
		case next.kind == word: // nothing else can come before a name
			break chain
		case t.kind == word &&
			!isKeyword(code, i, "return", "await", "yield", "throw", "typeof",
				"else", "in", "of", "case", "void", "new"):
			parts = append(parts, t.text)
		case t.text == ")" || t.text == "]":
			for i--; code.at(i).depth > t.depth; {
				i--
			}
			if isKeyword(code, i-1, "if", "while", "for") {
				break chain
			}
			inside := text[code.at(i).end():t.offset]
			if t.text == ")" || len(inside) > 20 {
				inside = "..."
			}
			parts = append(parts, code.at(i).text+inside+t.text)
		default:
			break chain
		}
	}
	slices.Reverse(parts)
	return strings.Join(parts, "")
}

package script

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

type tokenKind uint8

const (
	punctuation tokenKind = iota + 1
	word                  // a name, a keyword or a number
	quoted                // a string or a regular expression
	template              // a template's text, up to and including its next ${ or closing backtick
	comment
	stray // a character that JavaScript allows only in strings and comments
)

type token struct {
	text   string
	offset int
	depth  int // brackets open around it; a bracket is outside itself
	kind   tokenKind
}

func (t token) end() int { return t.offset + len(t.text) }

// tokens is scanned source. Its methods take any index, so that a pattern may look past either end.
type tokens []token

func (ts tokens) at(i int) token {
	if i < 0 || i >= len(ts) {
		return token{}
	}
	return ts[i]
}

// match reports whether these texts follow each other from index i.
func (ts tokens) match(i int, texts ...string) bool {
	for n, text := range texts {
		if ts.at(i+n).text != text {
			return false
		}
	}
	return true
}

// has reports whether these texts follow each other anywhere.
func (ts tokens) has(texts ...string) bool {
	for i := range ts {
		if ts[i].text == texts[0] && ts.match(i, texts...) {
			return true
		}
	}
	return false
}

// isProperty reports whether the word at i follows a dot.
func (ts tokens) isProperty(i int) bool { return ts.at(i-1).text == "." }

// covering gives the index of the token that holds a byte offset, or else of the next one.
func (ts tokens) covering(offset int) int {
	i, _ := slices.BinarySearchFunc(ts, offset, func(t token, offset int) int { return t.end() - 1 - offset })
	return i
}

// scan splits any text into tokens, in linear time. It tells code from strings and comments, and leaves it to esbuild
// to say whether the code is valid.
func scan(text string) (code, comments tokens) {
	s := scanner{code: make(tokens, 0, len(text)/2)}
	for offset := 0; offset < len(text); {
		r, size := utf8.DecodeRuneInString(text[offset:])
		if isSpace(r) {
			offset += size
			continue
		}
		kind, size := s.measure(text[offset:], r, size)
		t := token{text: text[offset : offset+size], offset: offset, kind: kind}
		if kind == comment {
			comments = append(comments, t)
		} else {
			s.add(t)
		}
		offset += size
	}
	return s.code, comments
}

type scanner struct {
	code         tokens
	open         []int // indexes in code of the open brackets
	afterOperand bool  // so a slash divides, and does not start a regular expression
}

// measure gives the kind and size of the token with which rest begins. Its first character is r.
func (s *scanner) measure(rest string, r rune, size int) (tokenKind, int) {
	switch {
	case isWordPart(r):
		return word, until(rest, strings.IndexFunc(rest, func(r rune) bool { return !isWordPart(r) }), 0)
	case r >= utf8.RuneSelf || r < ' ':
		return stray, size
	case strings.HasPrefix(rest, "//"):
		return comment, until(rest, strings.IndexAny(rest, jsLineBreaks), 0)
	case strings.HasPrefix(rest, "/*"):
		return comment, until(rest, strings.Index(rest[2:], "*/"), len("/**/"))
	case r == '"' || r == '\'' || r == '/' && !s.afterOperand:
		return quoted, quotedSize(rest)
	case r == '`' || r == '}' && len(s.open) > 0 && s.code[s.open[len(s.open)-1]].kind == template:
		return template, templateSize(rest)
	}
	if len(rest) > 1 && strings.IndexByte(".=+-!", rest[1]) >= 0 || strings.HasPrefix(rest, "=>") {
		for _, operator := range [...]string{"...", "===", "!==", "==", "!=", "=>", "++", "--"} {
			if strings.HasPrefix(rest, operator) {
				return punctuation, len(operator)
			}
		}
	}
	return punctuation, 1
}

func (s *scanner) add(t token) {
	closes := t.text[0] == ')' || t.text[0] == ']' || t.text[0] == '}'
	opens := t.text == "(" || t.text == "[" || t.text == "{" || t.kind == template && strings.HasSuffix(t.text, "${")
	opener := 0
	if last := len(s.open) - 1; closes && last >= 0 {
		opener, s.open = s.open[last], s.open[:last]
	}
	t.depth = len(s.open)
	if opens {
		s.open = append(s.open, len(s.code))
	}
	switch {
	case t.text == ")":
		s.afterOperand = !isKeyword(s.code, opener-1, "if", "while", "for", "with")
	case t.text == "}": // an object follows an operator, and a block does not
		before := s.code.at(opener - 1)
		s.afterOperand = before.kind == punctuation &&
			!slices.Contains([]string{")", "{", "}", ";", ">", "=>"}, before.text)
	case t.text == "++" || t.text == "--" || t.text == "!": // postfix after an operand (x! is TypeScript), else prefix
	case t.kind == punctuation:
		s.afterOperand = t.text == "]"
	default:
		s.afterOperand = !opens
	}
	s.code = append(s.code, t)
	if t.kind == word && isKeyword(s.code, len(s.code)-1, "return", "typeof", "case", "in", "of", "else", "do", "void",
		"throw", "yield", "await", "delete", "instanceof") {
		s.afterOperand = false
	}
}

func isKeyword(code tokens, i int, keywords ...string) bool {
	return slices.Contains(keywords, code.at(i).text) && !code.isProperty(i)
}

// until turns a search's result into a token's size. A token that never ends takes the rest.
func until(rest string, found, extra int) int {
	if found < 0 {
		return len(rest)
	}
	return found + extra
}

// quotedSize measures a string or a regular expression. One that is not closed ends with its line.
func quotedSize(rest string) int {
	inClass := false
	for i := 1; i < len(rest); i++ {
		switch c := rest[i]; {
		case strings.HasPrefix(rest[i:], "\\\r\n"):
			i += 2
		case c == '\\':
			i++
		case c == '\n' || c == '\r':
			return i
		case rest[0] == '/' && (c == '[' || c == ']'):
			inClass = c == '['
		case c == rest[0] && !inClass:
			return i + 1
		}
	}
	return len(rest)
}

func templateSize(rest string) int {
	for i := 1; i < len(rest); i++ {
		switch {
		case rest[i] == '\\':
			i++
		case rest[i] == '`':
			return i + 1
		case strings.HasPrefix(rest[i:], "${"):
			return i + 2
		}
	}
	return len(rest)
}

func isSpace(r rune) bool {
	if r < utf8.RuneSelf {
		return r == ' ' || '\t' <= r && r <= '\r'
	}
	return r == '\ufeff' || unicode.Is(unicode.Z, r)
}

func isWordPart(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9' || r == '_' || r == '$'
	}
	return unicode.In(r, unicode.L, unicode.Nl, unicode.Nd, unicode.Mn, unicode.Mc, unicode.Pc)
}

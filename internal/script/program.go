package script

import (
	"strings"
	"sync"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/go-sourcemap/sourcemap"
)

// Program is a bot that is ready for the engine.
type Program struct {
	// Code is a classic script whose completion value is the bot's decide, or undefined if it has none.
	// A bot may declare any name at its top level, so the engine's own globals must be configurable.
	Code string

	text      string // the user's source
	body      string // the part of Code that stands for text
	bodyStart int
	sourceMap func() *sourcemap.Consumer // nil when body is text itself
	tokens    func() tokens              // of text
	origins   *origins                   // nil unless text is a bundle
}

// The text around a bot's code. It is part of what an op count measures, so a change needs a new rules version.
const (
	// The bot's own function called module or exports is hoisted above this, and stays.
	// A module with a parent is not the main one, so code that tests itself under Node does not do so here.
	modulePreamble  = `const __module$={exports:{},parent:{}};this.module??=__module$;this.exports??=__module$.exports;`
	requirePreamble = `this.require??=name=>{throw new Error("a bot cannot require "+name)};`

	ownDecide = `typeof decide=="function"?decide:void 0`
	// An export called decide comes first, then a top-level decide, then a function that is the whole export.
	// An async function or a generator is not bound, which would hide its kind from the loader.
	exportedDecide = `((all,own)=>{` +
		`for(const from of[all,all?.default]){const f=from?.decide;if(typeof f=="function")` +
		`return f===own||f.constructor.name!="Function"?f:f.bind(from)}` +
		`return own??(typeof all=="function"?all:typeof all?.default=="function"?all.default:void 0)` +
		`})(__module$.exports,` + ownDecide + `)`
)

// link puts a bot's code between what it needs of CommonJS and the expression that finds its decide.
func link(text string, code tokens, built translation) *Program {
	p := &Program{text: text, body: text}
	p.tokens = sync.OnceValue(func() tokens { // scanned again if needed, since a Program is kept and most have no error
		code, _ := scan(text)
		return code
	})
	if built.needed {
		p.body = withOurPow(built.output)
		p.sourceMap = sync.OnceValue(func() *sourcemap.Consumer {
			options := built.options
			options.Sourcemap, options.SourcesContent = api.SourceMapExternal, api.SourcesContentExclude
			consumer, _ := sourcemap.Parse("", transform(withoutSourceMap(text), options).Map) // nil if no code was printed
			return consumer
		})
	}
	preamble, result := "", ownDecide
	if built.options.Format == api.FormatCommonJS || code.has("module") || code.has("exports") {
		preamble, result = modulePreamble, exportedDecide
		if code.has("require", ".", "main") { // otherwise a guard on typeof require should find none
			preamble += requirePreamble
		}
		if isStrict(built.output) {
			preamble = `"use strict";` + preamble
		}
		preamble += "\n"
	}
	p.Code, p.bodyStart = preamble+p.body+"\n;"+result, len(preamble)
	return p
}

// isStrict reads the directives with which esbuild's output begins.
func isStrict(output string) bool {
	for strings.HasPrefix(output, `"`) {
		size := quotedSize(output)
		rest, isDirective := strings.CutPrefix(output[size:], ";")
		if !isDirective || output[:size] == `"use strict"` {
			return isDirective
		}
		output = rest
	}
	return false
}

// Place turns a line and column of Code, as the engine reports them, into the user's own. All count from 1, in
// characters. It reports false for a place that the user did not write.
func (p *Program) Place(line, column int) (Place, bool) {
	offset := p.textOffset(line, column)
	if offset == nowhere {
		return Place{}, false
	}
	return p.origins.place(locate(p.text, offset))
}

// Start is the first line of the main file.
func (p *Program) Start() Place {
	if p.origins == nil {
		return Place{Line: 1}
	}
	return Place{File: p.origins.files[0], Line: 1}
}

func (p *Program) textOffset(line, column int) int {
	offset := engineGrid.offset(p.Code, line-1, column-1) - p.bodyStart
	switch {
	case line < 1 || offset < 0 || offset >= len(p.body):
		return nowhere
	case p.sourceMap != nil:
		return p.originalOffset(offset)
	default:
		return offset
	}
}

// originalOffset maps an offset in the translated body to one in the user's text.
func (p *Program) originalOffset(offset int) int {
	consumer := p.sourceMap()
	if consumer == nil {
		return nowhere
	}
	if offset > 0 && strings.IndexByte(")]}", p.body[offset]) >= 0 {
		// new A() is printed without its (, which the engine blames
		offset--
	}
	line, column := sourceMapGrid.place(p.body, offset)
	_, _, userLine, userColumn, ok := consumer.Source(line+1, column)
	if !ok {
		return nowhere
	}
	mapped := sourceMapGrid.offset(p.text, userLine-1, userColumn)

	// The map marks operands, but the engine often blames the dot, bracket or operator after one.
	if blamed := p.body[offset]; strings.IndexByte(".([=+-*/%<>&|^", blamed) >= 0 {
		code := p.tokens()
		operand := code.covering(mapped)
		for _, t := range code[operand:min(operand+4, len(code))] {
			if t.text[0] == blamed {
				return t.offset
			}
		}
	}
	return mapped
}

// NoDecide is the diagnostic for a Program whose Code ran and gave no function.
func (p *Program) NoDecide() Diagnostic {
	return p.origins.relocate(diagnose(p.text, []finding{missingDecide(p.tokens())}))[0]
}

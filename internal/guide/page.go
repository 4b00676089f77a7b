package guide

import (
	"html/template"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/locale"
)

// Page is the player's guide as HTML. Body starts with its h1, and has no style attribute or script.
type Page struct {
	Body     template.HTML
	Contents []Heading
}

// Heading is an h2 of the Page. Its ID is the same in every language.
type Heading struct{ ID, Text string }

// HTML returns the player's guide, for the server at baseURL.
func HTML(lang locale.Lang, baseURL string, in *game.League) Page {
	markdown := goldmark.New(
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignNone))),
		goldmark.WithParserOptions(parser.WithHeadingAttribute()),
	)
	source := []byte(render(lang, "guide.md", baseURL, in))
	document := markdown.Parser().Parse(text.NewReader(source))

	var page Page
	for node := document.FirstChild(); node != nil; node = node.NextSibling() {
		if heading, ok := node.(*ast.Heading); ok && heading.Level == 2 {
			id, _ := heading.AttributeString("id") // every h2 has one
			page.Contents = append(page.Contents, Heading{
				string(id.([]byte)), strings.TrimSpace(string(heading.Lines().Value(source))),
			})
		}
	}
	var body strings.Builder
	_ = markdown.Renderer().Render(&body, source, document) // a Builder takes every write
	page.Body = template.HTML(body.String())                // goldmark escapes text, and drops raw HTML
	return page
}

// Package guide is what players and their agents read: the player's guide, /llms.txt, the brief of a starter folder,
// and the type declarations of a bot.
//
// The texts are Markdown templates under text/. They take every number from facts, and both languages share the code
// in text/examples.md, which the tests run.
package guide

import (
	"embed"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"text/template"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/locale"
)

// Types is arena.d.ts.
//
//go:embed arena.d.ts
var Types string

//go:embed text
var texts embed.FS

// Markdown returns the player's guide to a league, for the server at baseURL.
func Markdown(lang locale.Lang, baseURL string, in *game.League) string {
	return headingID.ReplaceAllString(render(lang, "guide.md", baseURL, in), "")
}

// headingID gives a section the same anchor in every language. It is noise to a reader of the Markdown.
var headingID = regexp.MustCompile(`(?m) \{#[a-z-]+\}$`)

// Essentials returns the least that one must know to write a good bot, whatever way it reaches the server.
func Essentials(lang locale.Lang, in *game.League) string {
	return render(lang, "essentials.md", "", in)
}

// LLMs returns /llms.txt: the essentials, and how to work with curl.
func LLMs(lang locale.Lang, baseURL string, in *game.League) string {
	return render(lang, "llms.md", baseURL, in)
}

// Brief returns a starter folder's AGENTS.md: the essentials, and how to work with the arena command.
func Brief(lang locale.Lang, baseURL string, in *game.League) string {
	return render(lang, "brief.md", baseURL, in)
}

func render(lang locale.Lang, name, baseURL string, in *game.League) string {
	if lang == "" {
		lang = locale.English
	}
	var out strings.Builder
	if err := templates()[lang].ExecuteTemplate(&out, name, newFacts(lang, baseURL, in)); err != nil {
		panic(fmt.Errorf("embedded %s/%s: %w", lang, name, err))
	}
	return out.String()
}

// templates loads on first use, so that a sandbox child starts quickly.
var templates = sync.OnceValue(func() map[locale.Lang]*template.Template {
	all := map[locale.Lang]*template.Template{}
	for _, lang := range []locale.Lang{locale.English, locale.Chinese} {
		all[lang] = template.Must(template.New("").Funcs(formats).ParseFS(texts, "text/examples.md",
			"text/"+string(lang)+"/*.md"))
	}
	return all
})

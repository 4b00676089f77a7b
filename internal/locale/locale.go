// Package locale holds the text that users read, in English and Chinese.
//
// Text lives in messages/AREA.en.toml and messages/AREA.zh.toml, in go-i18n's format. Every id in an area's files
// starts with that area's name, as in order.no_power. Code passes a Message around, stores it, and renders it at
// the edge, where the reader's language is known.
//
// Stored matches refer to messages by id and argument name, so a released id keeps both.
package locale

import (
	"embed"
	"fmt"
	"io/fs"
	"os"
	"strings"
	"sync"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
	"golang.org/x/text/language"
)

// Lang is a language that the arena speaks.
type Lang string

// The languages. English is the default.
const (
	English Lang = "en"
	Chinese Lang = "zh"
)

// Match returns the first language of an Accept-Language list that the arena speaks.
func Match(acceptLanguage string) Lang {
	tags, _, _ := language.ParseAcceptLanguage(acceptLanguage) // a malformed list has no tags
	for _, tag := range tags {
		base, _ := tag.Base()
		if lang := Lang(base.String()); lang == English || lang == Chinese {
			return lang
		}
	}
	return English
}

// FromEnv returns the terminal's language, or else the system's.
func FromEnv() Lang {
	for _, name := range []string{"ARENA_LANG", "LC_ALL", "LC_MESSAGES", "LANG"} {
		if value := os.Getenv(name); value != "" {
			tag, _, _ := strings.Cut(value, ".")
			return Match(tag)
		}
	}
	return Match(strings.Join(systemLanguages(), ","))
}

// Message is text whose language is not chosen yet. The zero Message renders as "".
type Message struct {
	ID   string            `json:"id"`
	Args map[string]string `json:"args,omitempty"`
}

// M makes a Message from an id and alternating argument names and values.
// An argument called count also selects the English plural form.
func M(id string, args ...any) Message {
	m := Message{ID: id}
	if len(args) > 0 {
		m.Args = make(map[string]string, len(args)/2)
	}
	for i := 0; i+1 < len(args); i += 2 {
		m.Args[fmt.Sprint(args[i])] = fmt.Sprint(args[i+1])
	}
	return m
}

// In renders the message as plain text. An unknown id renders as itself.
func (m Message) In(lang Lang) string {
	if m.ID == "" {
		return ""
	}
	config := i18n.LocalizeConfig{MessageID: m.ID, TemplateData: m.Args}
	if count, ok := m.Args["count"]; ok {
		config.PluralCount = count
	}
	// Localize reports a missing plural form as an error, and still gives the general form.
	if text, _ := localizers()[lang].Localize(&config); text != "" {
		return text
	}
	return m.ID
}

// T renders a message at once.
func (l Lang) T(id string, args ...any) string { return M(id, args...).In(l) }

//go:embed messages/*.toml
var files embed.FS

// localizers loads on first use, so that a sandbox child, which renders nothing, starts quickly.
var localizers = sync.OnceValue(func() map[Lang]*i18n.Localizer {
	bundle := i18n.NewBundle(language.English)
	bundle.RegisterUnmarshalFunc("toml", toml.Unmarshal)
	paths, _ := fs.Glob(files, "messages/*.toml") // the pattern is well formed
	for _, path := range paths {
		if _, err := bundle.LoadMessageFileFS(files, path); err != nil {
			panic(fmt.Errorf("embedded %s: %w", path, err))
		}
	}
	english := i18n.NewLocalizer(bundle, string(English))
	return map[Lang]*i18n.Localizer{"": english, English: english, Chinese: i18n.NewLocalizer(bundle, string(Chinese))}
})

package web

import (
	"bytes"
	"crypto/rand"
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/dustin/go-humanize"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/assets"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/rating"
	"github.com/football-code-arena/arena/internal/respond"
	"github.com/football-code-arena/arena/internal/team"
)

//go:embed templates
var templateFiles embed.FS

// templates holds every page, by language and name.
type templates map[locale.Lang]map[string]*template.Template

func functions(lang locale.Lang, bundle *assets.Bundle) template.FuncMap {
	return template.FuncMap{
		// {{t "site.nav.home"}} or, with arguments, {{t "site.key.welcome" "name" .Name}}
		"t": lang.T,
		// {{say .Message}} renders a locale.Message.
		"say":    func(m locale.Message) string { return m.In(lang) },
		"asset":  bundle.URL,
		"ticket": rand.Text,
		"bytes":  humanize.Bytes,
		"ago":    func(at time.Time) string { return ago(time.Since(at)).In(lang) },
		// {{league "bronze"}} is what a league is called.
		"league": func(name string) string { return league.Title(game.FindLeague(name)).In(lang) },
		"boss": func(key string) bots.Boss {
			boss, _ := bots.FindBoss(key)
			return boss
		},
		"json": func(value any) (string, error) {
			encoded, err := json.Marshal(value)
			return string(encoded), err
		},
		"percent":  func(share float64) string { return fmt.Sprintf("%.0f%%", 100*share) },
		"margin":   func(uncertainty int) int { return rating.Caution * uncertainty },
		"cautious": cautious,
		"grouped":  message.NewPrinter(language.English).Sprint, // Chinese groups digits alike
		"short":    func(hash string) string { return hash[:min(len(hash), team.ShortHash)] },
		// {{when .Time}} is in UTC until site.js puts it in the reader's zone.
		"when": func(at time.Time) template.HTML {
			at = at.UTC()
			return template.HTML(`<time datetime="` + at.Format(time.RFC3339) + `">` + at.Format("2006-01-02 15:04 UTC") + `</time>`)
		},
	}
}

func parseTemplates(bundle *assets.Bundle) (templates, error) {
	pages, _ := fs.Glob(templateFiles, "templates/pages/*.html") // the pattern is well formed
	all := templates{}
	for _, lang := range []locale.Lang{locale.English, locale.Chinese} {
		all[lang] = map[string]*template.Template{}
		shared, err := template.New("layout.html").Funcs(functions(lang, bundle)).
			ParseFS(templateFiles, "templates/layout.html", "templates/parts/*.html")
		if err != nil {
			return nil, err
		}
		for _, file := range pages {
			page, err := template.Must(shared.Clone()).ParseFS(templateFiles, file) // Clone fails only after Execute
			if err != nil {
				return nil, err
			}
			all[lang][strings.TrimSuffix(path.Base(file), ".html")] = page
		}
	}
	return all, nil
}

// frame is what the layout shows around a view.
type frame struct {
	apitypes.Reader
	View        any
	Page, Theme string
	Team        team.Team
	Host        host.Host
	// Arena is what the site is called.
	Arena         string
	Announcements announcements
	// Path is the address asked for, and Back is where the switches return to.
	Path, Back string
	// Posted says that the page answers a form. Typed is the code in that form, if the page has no editor to hold it.
	Posted bool
	Typed  string
}

// Under reports whether the page is this one or one below it.
func (f frame) Under(section string) bool {
	return f.Path == section || strings.HasPrefix(f.Path, section+"/")
}

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self' 'nonce-%s'; img-src 'self' data:; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// render answers with templates/pages/NAME.html.
func (v *visit) render(name string, view any) error { return v.renderStatus(http.StatusOK, name, view) }

func (v *visit) renderStatus(status int, name string, view any) error {
	around := frame{
		Reader: v.Reader, View: view, Page: name, Theme: v.theme(), Team: v.Team, Host: v.Host,
		Path: v.r.URL.Path, Back: v.back(), Arena: v.arenaName(), Announcements: announcements{v.Settings},
	}
	if around.Posted = v.r.Method == http.MethodPost; around.Under("/team") && name != "workbench" {
		around.Typed = v.field("code")
	}
	return v.execute(status, name, "layout.html", around)
}

// renderPart answers a script with one template that a page defines.
func (v *visit) renderPart(name, part string, view any) error {
	return v.execute(http.StatusOK, name, part, view)
}

func (v *visit) execute(status int, name, part string, data any) error {
	page, ok := v.templates[v.Lang][name]
	if !ok {
		return fmt.Errorf("there is no template for the page %s", name)
	}
	var html bytes.Buffer
	if err := page.ExecuteTemplate(&html, part, data); err != nil {
		return err
	}
	header := v.w.Header()
	header.Set("Content-Type", "text/html; charset=utf-8")
	header.Set("Content-Security-Policy", fmt.Sprintf(contentSecurityPolicy, v.nonce))
	header.Set("Cache-Control", "no-store") // a page may hold a key or code, on a computer that a class shares
	v.w.WriteHeader(status)
	_, _ = html.WriteTo(v.w) // the browser has gone
	return nil
}

// refusal is an error as a page shows it, with {{template "refusal" .Refusal}}.
type refusal struct {
	apitypes.Problem
	Status int
}

// refuse answers with the error's status, and a page that shows it beside the form that caused it.
func (v *visit) refuse(err error, name string, view func(*refusal) any) error {
	explained := respond.Explain(v.ctx, err)
	respond.SetRetryAfter(v.w, explained)
	return v.renderStatus(explained.Code.Status(), name, view(v.refusal(explained)))
}

func (v *visit) refusal(e *problem.Error) *refusal {
	plain := *e
	plain.Message, plain.Hint = forPeople(e.Message), forPeople(e.Hint)
	return &refusal{Problem: v.Failure(&plain).Error, Status: e.Code.Status()}
}

// forPeople gives the site's own wording of a message that speaks of the API: site.plain.ID, if there is one.
func forPeople(m locale.Message) locale.Message {
	plain := locale.Message{ID: "site.plain." + m.ID, Args: m.Args}
	if plain.In(locale.English) == plain.ID {
		return m
	}
	return plain
}

// showError answers with the error page, unless err is nil.
func (v *visit) showError(err error) {
	if err == nil {
		return
	}
	if err := v.refuse(err, "error", func(r *refusal) any { return r }); err != nil {
		respond.Error(v.w, v.r, err)
	}
}

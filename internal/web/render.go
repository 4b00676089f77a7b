package web

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/football-code-arena/arena/internal/assets"
	"github.com/football-code-arena/arena/internal/edge"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/team"
	"github.com/football-code-arena/arena/internal/wire"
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
		"say":   func(m locale.Message) string { return m.In(lang) },
		"asset": bundle.URL,
		"short": func(hash string) string { return hash[:min(len(hash), 7)] },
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
		shared, err := template.New("layout.html").Funcs(functions(lang, bundle)).ParseFS(templateFiles, "templates/layout.html", "templates/parts/*.html")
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
	wire.Reader
	View        any
	Page, Theme string
	Team        team.Team
	// Path is the address asked for, and Back is where the switches return to.
	Path, Back string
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
	page, ok := v.templates[v.Lang][name]
	if !ok {
		return fmt.Errorf("there is no template for the page %s", name)
	}
	var html bytes.Buffer
	err := page.Execute(&html, frame{Reader: v.Reader, View: view, Page: name, Theme: v.theme(), Team: v.Team, Path: v.r.URL.Path, Back: v.back()})
	if err != nil {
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
	wire.Problem
	Status int
}

// refuse answers with the error's status, and a page that shows it beside the form that caused it.
func (v *visit) refuse(err error, name string, view func(*refusal) any) error {
	explained := edge.Explain(v.ctx, err)
	edge.SetRetryAfter(v.w, explained)
	return v.renderStatus(explained.Code.Status(), name, view(v.refusal(explained)))
}

func (v *visit) refusal(e *problem.Error) *refusal {
	return &refusal{Problem: v.Failure(e).Error, Status: e.Code.Status()}
}

// showError answers with the error page, unless err is nil.
func (v *visit) showError(err error) {
	if err == nil {
		return
	}
	if err := v.refuse(err, "error", func(r *refusal) any { return r }); err != nil {
		edge.WriteError(v.w, v.r, err)
	}
}

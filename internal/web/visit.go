package web

import (
	"context"
	"crypto/rand"
	"errors"
	"net/http"
	"net/url"
	"strings"
	"time"

	"github.com/klauspost/compress/gzhttp"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/respond"
	"github.com/football-code-arena/arena/internal/settings"
)

// visit is one request. Its Team is the one that is logged in, or the zero Team.
type visit struct {
	caller.Caller
	// Host is the host that is logged in, or the zero Host. One browser can hold both logins.
	Host host.Host
	// Settings are those in force when the request came.
	Settings settings.Settings
	w        http.ResponseWriter
	r        *http.Request
	ctx      context.Context
	// askedLeague is nil unless the request names one.
	askedLeague *game.League
	// formPage is the address of the page that a posted form belongs to, or "".
	formPage string
	// nonce lets CodeMirror add its styles to this page.
	nonce     string
	templates templates
}

// handler answers a visit, or returns an error having written nothing.
type handler func(*visit) error

// page serves anyone, and shows an error as a page.
func (s *site) page(handle handler) http.Handler {
	return s.serve(handle, (*visit).showError)
}

// ownerPage sends a visitor who is not logged in to do that first.
func (s *site) ownerPage(handle handler) http.Handler {
	return s.serve(s.forOwner(handle), func(v *visit, err error) {
		switch {
		case v.Team.ID != "" || !problem.Has(err, problem.Unauthorized):
			v.showError(err)
		case v.r.Method == http.MethodPost: // a redirect would look like success to a script
			v.showError(v.refuse(err, "login", func(r *refusal) any { return loginView{Next: v.back(), Refusal: r} }))
		default:
			_ = v.redirect("/login?" + url.Values{"next": {v.back()}}.Encode())
		}
	})
}

// data serves JSON to a page's script.
func (s *site) data(answer func(*visit) (any, error)) http.Handler {
	handle := func(v *visit) error {
		value, err := answer(v)
		if err == nil {
			respond.JSON(v.w, http.StatusOK, value)
		}
		return err
	}
	return gzhttp.GzipHandler(s.serve(handle, func(v *visit, err error) { respond.Error(v.w, v.r, err) }))
}

// ownerData is data for a team that is logged in.
func (s *site) ownerData(answer func(*visit) (any, error)) http.Handler {
	return s.data(func(v *visit) (any, error) {
		if err := s.admitOwner(v); err != nil {
			return nil, err
		}
		return answer(v)
	})
}

// serve reads no form from a visitor whom one of admits refuses.
func (s *site) serve(handle handler, fail func(*visit, error), admits ...handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		v := &visit{
			Caller: caller.Of(r.Context()), w: w, r: r, ctx: r.Context(), nonce: rand.Text(), templates: s.templates,
		}
		v.formPage = s.referringPage(r)

		var err error
		if v.Team, err = s.Teams.Visitor(v.ctx, "", caller.LoginToken(r)); err == nil {
			v.Host, err = s.Hosts.ByLogin(v.ctx, v.hostLogin())
		}
		if err == nil {
			v.Settings, err = s.Settings.Get(v.ctx)
		}
		for _, admit := range admits {
			if err == nil {
				err = admit(v)
			}
		}
		if err == nil {
			err = readForm(r)
		}
		if err == nil {
			err = v.readLeague()
		}
		if err == nil {
			err = handle(v)
		}
		if err != nil {
			fail(v, err)
		}
	}
}

// formMemory is above the server's limit on a body, so that no upload reaches the disk.
const formMemory = 2 * MaxUpload

// readForm refuses what is not text, on which PostgreSQL would fail.
func readForm(r *http.Request) error {
	if r.Method != http.MethodPost {
		return nil
	}
	err := r.ParseForm()
	if err == nil {
		err = r.ParseMultipartForm(formMemory)
	}
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return err
	} else if err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return problem.New(problem.BadRequest, "site.bad_form")
	}
	return nil
}

// field returns a field of the posted form.
func (v *visit) field(name string) string { return v.r.PostForm.Get(name) }

// query returns a parameter of the address.
func (v *visit) query(name string) string { return v.r.URL.Query().Get(name) }

func (v *visit) redirect(path string) error {
	http.Redirect(v.w, v.r, path, http.StatusSeeOther)
	return nil
}

// back is the page to return to after a detour: this one, or the one whose form was posted.
func (v *visit) back() string {
	if v.r.Method == http.MethodPost {
		return v.formPage
	}
	return v.r.URL.RequestURI()
}

// referringPage is "" unless the request came from an address that can be opened, which a refused form's cannot.
// A handler that shows its form again sets formPage itself.
func (s *site) referringPage(r *http.Request) string {
	from, err := url.Parse(r.Referer())
	if err != nil || r.Method != http.MethodPost || from.Path == "" || !hasRoute(s.routes, http.MethodGet, from) {
		return ""
	}
	return localPath(from.RequestURI(), "")
}

// localPath returns path if it stays on this site. Browsers read a backslash as a slash and skip tabs and line
// ends, which url.Parse refuses.
func localPath(path, otherwise string) string {
	_, err := url.Parse(path)
	if err != nil || !strings.HasPrefix(path, "/") || strings.HasPrefix(path, "//") || strings.Contains(path, `\`) {
		return otherwise
	}
	return path
}

// setCookie deletes the cookie if the value is empty.
func (v *visit) setCookie(name, value string, lifetime time.Duration) {
	cookie := http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: strings.HasPrefix(v.BaseURL, "https:"),
	}
	if value == "" {
		cookie.MaxAge = -1
	}
	http.SetCookie(v.w, &cookie)
}

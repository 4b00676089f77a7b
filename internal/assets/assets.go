// Package assets compiles and serves the site's scripts, stylesheets and images.
//
// The TypeScript and CSS under browser/ are embedded as source and compiled at start-up, so building the arena needs
// no Node. Every file in browser/pages/ is an entry point: NAME.ts is served as NAME.js, and any other file under its
// own name. A page uses them like this, with each name passed through [Bundle.URL]:
//
//	<link rel="icon" href="logo.svg">
//	<link rel="stylesheet" href="base.css">
//	<script type="module" src="viewer.js"></script>
//
// base.css holds the whole look (see browser/styles/), the viewer's and the editor's included. viewer.js mounts a
// replay on every element with data-viewer. A script that drives a viewer or an editor itself imports
// browser/viewer/viewer.ts or browser/editor/editor.ts.
//
// A script gets its text, in the language of <html lang>, from any area of package locale or any table in one:
//
//	import { t } from "messages:viewer";
//	t("viewer.tick", { tick: 12 });
package assets

import (
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strconv"

	"github.com/klauspost/compress/gzhttp"
)

// Prefix is the path under which a Bundle expects to be mounted, unstripped.
const Prefix = "/static/"

//go:embed browser all:generated
var embedded embed.FS

// contentTypes does not use package mime, whose answers on Windows come from the registry and can be wrong for .js.
var contentTypes = map[string]string{
	".js":  "text/javascript; charset=utf-8",
	".css": "text/css; charset=utf-8",
	".svg": "image/svg+xml",
	".png": "image/png",
}

// Bundle is the compiled files. It is an http.Handler, and safe for concurrent use.
type Bundle struct {
	urls    map[string]string // by entry point, as in "viewer.js"
	files   map[string][]byte // by URL
	handler http.Handler
}

// Build compiles the embedded sources.
func Build() (*Bundle, error) { return build(embedded) }

func build(sources fs.FS) (*Bundle, error) {
	b := &Bundle{urls: map[string]string{}, files: map[string][]byte{}}
	if err := b.compile(sources); err != nil {
		return nil, fmt.Errorf("compile browser code: %w", err)
	}
	b.handler = gzhttp.GzipHandler(http.HandlerFunc(b.serveFile))
	return b, nil
}

// URL returns the path of an entry point, which changes whenever its content does.
// A name that is not in browser/pages/ is a mistake in the program, and panics.
func (b *Bundle) URL(name string) string {
	url, ok := b.urls[name]
	if !ok {
		panic("assets: no entry point makes " + name)
	}
	return url
}

// ServeHTTP serves the files under Prefix, compressed, to be cached for good.
func (b *Bundle) ServeHTTP(w http.ResponseWriter, r *http.Request) { b.handler.ServeHTTP(w, r) }

func (b *Bundle) serveFile(w http.ResponseWriter, r *http.Request) {
	content, ok := b.files[r.URL.Path]
	if !ok {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Content-Type", contentTypes[path.Ext(r.URL.Path)])
	w.Header().Set("Content-Length", strconv.Itoa(len(content)))
	w.Header().Set("Cache-Control", "public, max-age=31536000, immutable")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	_, _ = w.Write(content) // fails only when the browser has gone
}

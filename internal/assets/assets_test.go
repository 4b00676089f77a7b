package assets

import (
	"compress/gzip"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"path"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/chromedp/chromedp"

	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/testenv/browsertest"
)

// withFiles gives the embedded sources with some files added or replaced.
func withFiles(t *testing.T, files map[string]string) fstest.MapFS {
	t.Helper()
	sources := fstest.MapFS{}
	err := fs.WalkDir(embedded, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := embedded.ReadFile(name)
		sources[name] = &fstest.MapFile{Data: content}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	for name, content := range files {
		sources[name] = &fstest.MapFile{Data: []byte(content)}
	}
	return sources
}

func mustBuild(t *testing.T, sources fs.FS) *Bundle {
	t.Helper()
	bundle, err := build(sources)
	if err != nil {
		t.Fatal(err)
	}
	return bundle
}

// openPage runs browser/pages/test.ts in a Chinese page, under a policy that allows no inline style or data: image.
func openPage(t *testing.T, sources fs.FS, body string) browsertest.Page {
	t.Helper()
	bundle := mustBuild(t, sources)
	routes := http.NewServeMux()
	routes.Handle(Prefix, bundle)
	routes.HandleFunc("/{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; style-src 'self' 'nonce-n0nce'")
		fmt.Fprintf(w, `<!doctype html><html lang="zh"><link rel="icon" href="%s"><link rel="stylesheet" href="%s">
			<script type="module" src="%s"></script>%s`,
			bundle.URL("logo.svg"), bundle.URL("base.css"), bundle.URL("test.js"), body)
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	page := browsertest.Page{T: t, Tab: browsertest.Chromium(t)}
	page.Do(chromedp.Navigate(server.URL))
	return page
}

func get(bundle *Bundle, url, encoding string) *httptest.ResponseRecorder {
	request := httptest.NewRequest(http.MethodGet, url, nil)
	request.Header.Set("Accept-Encoding", encoding)
	reply := httptest.NewRecorder()
	bundle.ServeHTTP(reply, request)
	return reply
}

func TestEntryPointsAreServedWithTheirTypeAndCachedForGood(t *testing.T) {
	bundle := mustBuild(t, embedded)
	for name, want := range map[string]string{
		"viewer.js": "text/javascript", "base.css": "text/css", "logo.svg": "image/svg+xml",
	} {
		reply := get(bundle, bundle.URL(name), "")
		if reply.Code != http.StatusOK || reply.Body.Len() == 0 ||
			!strings.HasPrefix(reply.Header().Get("Content-Type"), want) ||
			!strings.Contains(reply.Header().Get("Cache-Control"), "immutable") {
			t.Errorf("%s: status %d, %d bytes, headers %v", name, reply.Code, reply.Body.Len(), reply.Header())
		}
	}
	for url := range bundle.files {
		if contentTypes[path.Ext(url)] == "" {
			t.Errorf("%s has no content type", url)
		}
	}
}

func TestSourcesAndStaleURLsAreNotFoundAndNotCached(t *testing.T) {
	bundle := mustBuild(t, embedded)
	for _, url := range []string{
		"/static/", "/static/viewer.js", "/static/viewer-AAAAAAAA.js", "/static/browser/pages/viewer.ts",
	} {
		if reply := get(bundle, url, ""); reply.Code != http.StatusNotFound || reply.Header().Get("Cache-Control") != "" {
			t.Errorf("%s: status %d, headers %v", url, reply.Code, reply.Header())
		}
	}
}

func TestABrowserThatAcceptsGzipGetsIt(t *testing.T) {
	bundle := mustBuild(t, embedded)
	plain := get(bundle, bundle.URL("base.css"), "").Body.String()
	reader, err := gzip.NewReader(get(bundle, bundle.URL("base.css"), "gzip").Body)
	if err != nil {
		t.Fatal(err)
	}
	if unzipped, err := io.ReadAll(reader); err != nil || string(unzipped) != plain {
		t.Errorf("unzipped %d bytes (%v), want the %d plain ones", len(unzipped), err, len(plain))
	}
}

func TestAURLChangesWithWhatItsFileImportsAndOnlyThen(t *testing.T) {
	url := func(word string) string {
		return mustBuild(t, withFiles(t, map[string]string{
			"browser/pages/new-page.ts": `import { word } from "../lib/word"; document.title = word;`,
			"browser/lib/word.ts":       `export const word: string = "` + word + `";`,
		})).URL("new-page.js")
	}
	if first, again, changed := url("goal"), url("goal"), url("miss"); first != again || first == changed {
		t.Errorf("first %s, again %s, changed %s", first, again, changed)
	}
}

func TestAMistakeInASourceIsNamed(t *testing.T) {
	for source, want := range map[string]string{
		"let = = 1;":                              "browser/pages/broken.ts:1",
		`import "./absent";`:                      "browser/pages/absent.ts",
		`export { t } from "messages:absent";`:    "absent.en.toml",
		`export { t } from "messages:viewer.no";`: "no message under viewer.no",
	} {
		_, err := build(withFiles(t, map[string]string{"browser/pages/broken.ts": source}))
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want it to name %s", source, err, want)
		}
	}
}

func TestEveryMessageThatAScriptNamesIsOneThatItImports(t *testing.T) {
	imports := regexp.MustCompile(`from "messages:([\w.]+)"`)
	uses := regexp.MustCompile(`\bt\(\s*"([\w.-]+)"`)
	checked := 0
	for name, file := range withFiles(t, nil) {
		if path.Ext(name) != ".ts" {
			continue
		}
		known := map[string]bool{}
		for _, found := range imports.FindAllSubmatch(file.Data, -1) {
			templates, err := locale.English.Templates(string(found[1]))
			if err != nil {
				t.Errorf("%s: %v", name, err)
			}
			for id := range templates {
				known[id] = true
			}
		}
		for _, found := range uses.FindAllSubmatch(file.Data, -1) {
			if checked++; !known[string(found[1])] {
				t.Errorf("%s names the missing message %s", name, found[1])
			}
		}
	}
	if checked == 0 {
		t.Error("found no use of a message")
	}
}

func BenchmarkBuild(b *testing.B) {
	for b.Loop() {
		if _, err := Build(); err != nil {
			b.Fatal(err)
		}
	}
}

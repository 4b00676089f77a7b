package assets

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/football-code-arena/arena/internal/locale"
)

var loaders = map[string]api.Loader{
	".ts": api.LoaderTS, ".css": api.LoaderCSS, ".svg": api.LoaderCopy, ".png": api.LoaderCopy,
}

// oldestBrowsers reaches back to the last Chrome for Windows 7, which school computers still run.
var oldestBrowsers = []api.Engine{
	{Name: api.EngineChrome, Version: "109"},
	{Name: api.EngineFirefox, Version: "115"},
	{Name: api.EngineSafari, Version: "16.4"},
}

func (b *Bundle) compile(sources fs.FS) error {
	entryPoints, _ := fs.Glob(sources, "browser/pages/*") // the pattern is well formed
	richEditorURL, err := b.addRichEditor(sources)
	if err != nil {
		return err
	}
	result := api.Build(api.BuildOptions{
		EntryPoints:       entryPoints,
		Plugins:           []api.Plugin{messagesPlugin(), sourcesPlugin(sources)},
		Define:            map[string]string{"RICH_EDITOR_URL": fmt.Sprintf("%q", richEditorURL)},
		Bundle:            true,
		Splitting:         true,
		Format:            api.FormatESModule,
		Engines:           oldestBrowsers,
		Charset:           api.CharsetUTF8,
		MinifyWhitespace:  true,
		MinifySyntax:      true,
		MinifyIdentifiers: true,
		Outdir:            "static",
		PublicPath:        Prefix,
		EntryNames:        "[name]-[hash]",
		ChunkNames:        "shared-[hash]",
	})
	if len(result.Errors) > 0 {
		return errors.New(strings.Join(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}), ""))
	}
	for _, file := range result.OutputFiles {
		hashed := filepath.Base(file.Path)
		name := hashed[:strings.LastIndexByte(hashed, '-')] + path.Ext(hashed)
		b.files[Prefix+hashed] = file.Contents
		b.urls[name] = Prefix + hashed
	}
	return nil
}

// addRichEditor adds what `npm run bundle` made, as it is. Its URL is "" in a binary built without that step.
func (b *Bundle) addRichEditor(sources fs.FS) (string, error) {
	content, err := fs.ReadFile(sources, "generated/codemirror.js")
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	} else if err != nil {
		return "", err
	}
	hash := sha256.Sum256(content)
	url := fmt.Sprintf("%scodemirror-%X.js", Prefix, hash[:5])
	b.files[url] = content
	return url, nil
}

// sourcesPlugin makes esbuild read from sources instead of the disk. Imports are relative.
func sourcesPlugin(sources fs.FS) api.Plugin {
	const namespace = "source"
	return api.Plugin{Name: namespace, Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: ".*"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			if strings.HasPrefix(args.Path, Prefix) || strings.HasPrefix(args.Path, "data:") {
				return api.OnResolveResult{Path: args.Path, External: true}, nil
			}
			file := path.Join(path.Dir(args.Importer), args.Path)
			if path.Ext(file) == "" {
				file += ".ts"
			}
			return api.OnResolveResult{Path: file, Namespace: namespace}, nil
		})
		ours := api.OnLoadOptions{Filter: ".*", Namespace: namespace}
		build.OnLoad(ours, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			content, err := fs.ReadFile(sources, args.Path)
			return api.OnLoadResult{Contents: new(string(content)), Loader: loaders[path.Ext(args.Path)]}, err
		})
	}}
}

// messagesPlugin makes the modules called "messages:PREFIX".
func messagesPlugin() api.Plugin {
	const namespace = "messages"
	return api.Plugin{Name: namespace, Setup: func(build api.PluginBuild) {
		build.OnResolve(api.OnResolveOptions{Filter: "^messages:"}, func(args api.OnResolveArgs) (api.OnResolveResult, error) {
			return api.OnResolveResult{Path: strings.TrimPrefix(args.Path, "messages:"), Namespace: namespace}, nil
		})
		ours := api.OnLoadOptions{Filter: ".*", Namespace: namespace}
		build.OnLoad(ours, func(args api.OnLoadArgs) (api.OnLoadResult, error) {
			module, err := messagesModule(args.Path)
			return api.OnLoadResult{Contents: &module, Loader: api.LoaderJS}, err
		})
	}}
}

func messagesModule(prefix string) (string, error) {
	catalogues := map[locale.Lang]map[string]locale.Template{}
	for _, lang := range []locale.Lang{locale.English, locale.Chinese} {
		templates, err := lang.Templates(prefix)
		if err != nil {
			return "", err
		}
		catalogues[lang] = templates
	}
	encoded, err := json.Marshal(catalogues)
	return fmt.Sprintf(`import { translator } from "./browser/lib/text"; export const t = translator(%s);`, encoded), err
}

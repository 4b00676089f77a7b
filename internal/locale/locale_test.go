package locale

import (
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
)

var placeholder = regexp.MustCompile(`\{\{\s*\.(\w+)\s*\}\}`)

// argumentsByID gives the sorted argument names of every message in one language.
func argumentsByID(t *testing.T, lang Lang) map[string][]string {
	t.Helper()
	paths, _ := fs.Glob(files, "messages/*."+string(lang)+".toml")
	all := map[string][]string{}
	for _, path := range paths {
		data, _ := files.ReadFile(path)
		file, err := i18n.ParseMessageFileBytes(data, path, map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
		if err != nil {
			t.Fatalf("%s: %v", path, err)
		}
		for _, message := range file.Messages {
			names := []string{}
			for _, found := range placeholder.FindAllStringSubmatch(message.Other, -1) {
				names = append(names, found[1])
			}
			slices.Sort(names)
			all[message.ID] = slices.Compact(names)
		}
	}
	return all
}

func TestBothLanguagesHaveTheSameMessagesAndArguments(t *testing.T) {
	english, chinese := argumentsByID(t, English), argumentsByID(t, Chinese)
	if len(english) == 0 || len(english) != len(chinese) {
		t.Errorf("%d English messages, %d Chinese", len(english), len(chinese))
	}
	for id, want := range english {
		if got, ok := chinese[id]; !ok || !slices.Equal(got, want) {
			t.Errorf("%s: English takes %v; Chinese (present: %v) takes %v", id, want, ok, got)
		}
	}
}

func TestEveryMessageThatTheCodeNamesExists(t *testing.T) {
	known := argumentsByID(t, English)
	use := regexp.MustCompile(`(?:locale\.M\(|\.T\(|\.T |\{\{-? ?t )"([a-z_]+\.[\w.-]*\w)"[,) }]`)
	refusal := regexp.MustCompile(`problem\.(?:New|Wait)\(problem\.\w+, "([\w.]+)"`)
	err := filepath.WalkDir("..", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(path, "_test.go") ||
			!slices.Contains([]string{".go", ".html"}, filepath.Ext(path)) {
			return err
		}
		source, err := os.ReadFile(path)
		for _, found := range use.FindAllSubmatch(source, -1) {
			if _, ok := known[string(found[1])]; !ok {
				t.Errorf("%s names the missing message %s", path, found[1])
			}
		}
		for _, found := range refusal.FindAllSubmatch(source, -1) {
			if id := string(found[1]); known[id+".message"] == nil || known[id+".hint"] == nil {
				t.Errorf("%s names %s, which lacks a message or a hint", path, id)
			}
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestTheFirstKnownLanguageOfTheListWins(t *testing.T) {
	for list, want := range map[string]Lang{
		"": English, "zh-CN,zh;q=0.9,en;q=0.8": Chinese, "zh-TW": Chinese, "zh_CN": Chinese, "fr,zh;q=0.5": Chinese,
		"zh;q=0.2,en-GB": English, "de": English, "C": English, ";;;": English,
	} {
		if got := Match(list); got != want {
			t.Errorf("Match(%q) = %s, want %s", list, got, want)
		}
	}
}

func TestArgumentsAreFilledInAsPlainText(t *testing.T) {
	got := Chinese.T("order.too_many", "limit", "<32>")
	if !strings.Contains(got, "<32>") || !strings.Contains(got, "指令") {
		t.Errorf("got %q", got)
	}
}

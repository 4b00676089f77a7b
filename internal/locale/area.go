package locale

import (
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"
	"github.com/nicksnyder/go-i18n/v2/i18n"
)

// Template is a message before its {{.name}} arguments are filled in. One is the form for a count of 1, if it differs.
type Template struct {
	One   string `json:"one,omitempty"`
	Other string `json:"other"`
}

// Templates returns, by id, the messages under a prefix: an area such as "viewer", or a table in one such as
// "viewer.debug". It is for scripts, which render their text in the browser.
func (l Lang) Templates(prefix string) (map[string]Template, error) {
	area, _, _ := strings.Cut(prefix, ".")
	path := fmt.Sprintf("messages/%s.%s.toml", area, l)
	data, err := files.ReadFile(path)
	if err != nil {
		return nil, err
	}
	file, err := i18n.ParseMessageFileBytes(data, path, map[string]i18n.UnmarshalFunc{"toml": toml.Unmarshal})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	templates := map[string]Template{}
	for _, message := range file.Messages {
		if strings.HasPrefix(message.ID, prefix+".") {
			templates[message.ID] = Template{One: message.One, Other: message.Other}
		}
	}
	if len(templates) == 0 {
		return nil, fmt.Errorf("%s has no message under %s", path, prefix)
	}
	return templates, nil
}

package web

import (
	"net/url"
	"time"

	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/locale"
)

const (
	themeCookie        = "theme"
	preferenceLifetime = 365 * 24 * time.Hour
)

// setPreferences answers the language and theme switches.
func setPreferences(v *visit) error {
	if lang := v.field("lang"); lang != "" {
		v.setCookie(caller.LanguageCookie, string(locale.Match(lang)), preferenceLifetime)
	}
	if theme := v.field("theme"); isTheme(theme) {
		v.setCookie(themeCookie, theme, preferenceLifetime)
	}
	back, err := url.Parse(localPath(v.field("next"), "/"))
	if err != nil {
		return err
	}
	query := back.Query()
	query.Del("lang") // it would overrule the switch
	back.RawQuery = query.Encode()
	return v.redirect(localPath(back.String(), "/"))
}

func isTheme(name string) bool { return name == "light" || name == "dark" }

// theme is "" for a visitor who follows the system.
func (v *visit) theme() string {
	if cookie, err := v.r.Cookie(themeCookie); err == nil && isTheme(cookie.Value) {
		return cookie.Value
	}
	return ""
}

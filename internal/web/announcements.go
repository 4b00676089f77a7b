package web

import (
	"cmp"
	"time"

	"github.com/football-code-arena/arena/internal/settings"
)

const productName = "Football Code Arena"

func (v *visit) arenaName() string { return cmp.Or(v.Settings.Name, productName) }

// announcements are the host's notice and the freeze, which stand above every page.
type announcements struct{ settings.Settings }

// MsLeft is what the countdown starts from.
func (a announcements) MsLeft() int64 { return time.Until(a.FreezeAt).Milliseconds() }

// showAnnouncements answers the script of a page that stays open, such as the editor's.
func showAnnouncements(v *visit) error {
	return v.renderPart("error", "announcements", announcements{v.Settings})
}

package web

import (
	"time"

	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/team"
)

// The server keeps only a key's hash, so the browser holds a new key for as long as its page can be opened again.
const (
	keyCookie   = "arena_new_key"
	keyLifetime = 10 * time.Minute
)

// keyView is the one page that ever shows a key. Key is "" once that is over.
type keyView struct {
	Name, Key, BaseURL string
	NewTeam            bool
	// Minutes is how long the page can be opened again, or 0.
	Minutes int
}

func (v *visit) ticket() team.Ticket { return team.Ticket(v.field("ticket")) }

func (s *site) resetKey(v *visit) (err error) {
	var key string
	if v.ticket() == "" {
		key, err = s.Accounts.ResetKey(v.ctx, v.Team.ID)
	} else {
		key, err = s.Accounts.ResetKeyOnce(v.ctx, v.ticket(), v.Team.ID, caller.LoginToken(v.r), v.field("replaces"))
	}
	if err != nil {
		return err
	}
	return v.handOver(key, false)
}

// handOver leads to a page that survives Back and a reload. A program, which sends no ticket, gets the key at once.
func (v *visit) handOver(key string, newTeam bool) error {
	if v.ticket() == "" {
		return v.render("key", keyView{Name: v.Team.Name, Key: key, BaseURL: v.BaseURL, NewTeam: newTeam})
	}
	v.setCookie(keyCookie, key, keyLifetime)
	if newTeam {
		return v.redirect("/team/key?done=signed-up")
	}
	return v.redirect("/team/key")
}

// showKey shows the browser's key only to its own team, and only while it works.
func (s *site) showKey(v *visit) error {
	view := keyView{
		Name: v.Team.Name, BaseURL: v.BaseURL, NewTeam: v.query("done") == "signed-up",
		Minutes: int(keyLifetime.Minutes()),
	}
	if cookie, err := v.r.Cookie(keyCookie); err == nil {
		holder, err := s.Teams.Visitor(v.ctx, cookie.Value, "")
		if err != nil {
			return err
		}
		if holder.ID == v.Team.ID {
			view.Key = cookie.Value
		}
	}
	return v.render("key", view)
}

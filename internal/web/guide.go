package web

import "github.com/football-code-arena/arena/internal/guide"

func showGuide(v *visit) error { return v.render("guide", guide.HTML(v.Lang, v.BaseURL)) }

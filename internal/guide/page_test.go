package guide_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/guide"
	"github.com/football-code-arena/arena/internal/locale"
)

const base = "https://arena.example.org"

var languages = []locale.Lang{locale.English, locale.Chinese}

func TestThePageHasTheSameAnchorsInBothLanguagesAndNothingThatTheCSPForbids(t *testing.T) {
	english := guide.HTML(locale.English, base, game.Lowest()).Contents
	for _, lang := range languages {
		page := guide.HTML(lang, base, game.Lowest())
		body := string(page.Body)
		if len(page.Contents) < 5 || !slices.EqualFunc(page.Contents, english, func(a, b guide.Heading) bool {
			return a.ID == b.ID
		}) {
			t.Errorf("%s has the sections %v, English %v", lang, page.Contents, english)
		}
		for _, heading := range page.Contents {
			if !strings.Contains(body, `<h2 id="`+heading.ID+`">`+heading.Text+"</h2>") {
				t.Errorf("%s: no heading for %+v", lang, heading)
			}
		}
		if left := regexp.MustCompile(`style=|<script|raw HTML|[^/]\*\*|\{#|\|---|%!`).FindString(body); left != "" {
			t.Errorf("%s: the page holds %q", lang, left)
		}
	}
}

func TestAnAddressThatHoldsMarkupStaysText(t *testing.T) {
	body := string(guide.HTML(locale.English, `http://x)<img src=x onerror="alert(1)">`, game.Lowest()).Body)
	if strings.Contains(body, "<img") {
		t.Error("the address became an element")
	}
}

func TestBothLanguagesQuoteTheSameNumbersAndNames(t *testing.T) {
	quoted := regexp.MustCompile("`[a-zA-Z_./]+`|[0-9][0-9,.]*[0-9]")
	for name, text := range map[string]func(locale.Lang, string, *game.League) string{
		"guide": guide.Markdown, "llms": guide.LLMs, "brief": guide.Brief,
	} {
		for _, league := range game.Leagues {
			english, chinese := text(locale.English, base, league), text(locale.Chinese, base, league)
			for _, fact := range quoted.FindAllString(english+chinese, -1) {
				if !strings.Contains(english, fact) || !strings.Contains(chinese, fact) {
					t.Errorf("%s, %s: only one language has %s", name, league.Name, fact)
				}
			}
		}
	}
}

func TestTheTextsForAgentsStayShort(t *testing.T) {
	for _, lang := range languages {
		for above, league := range game.Leagues { // each league's rules may add 2 KB, and to the guide its longer starter
			if size := len(guide.LLMs(lang, base, league)); size > (7+2*above)<<10 {
				t.Errorf("%s's llms.txt in %s has %d bytes", league.Name, lang, size)
			}
			if size := len(guide.Markdown(lang, base, league)); size > (26+3*above)<<10 {
				t.Errorf("%s's guide in %s has %d bytes", league.Name, lang, size)
			}
		}
	}
}

package guide_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/internal/guide"
	"github.com/football-code-arena/arena/internal/locale"
)

const base = "https://arena.example.org"

var languages = []locale.Lang{locale.English, locale.Chinese}

func TestThePageHasTheSameAnchorsInBothLanguagesAndNothingThatTheCSPForbids(t *testing.T) {
	english := guide.HTML(locale.English, base).Contents
	for _, lang := range languages {
		page := guide.HTML(lang, base)
		body := string(page.Body)
		if len(page.Contents) < 5 || !slices.EqualFunc(page.Contents, english, func(a, b guide.Heading) bool { return a.ID == b.ID }) {
			t.Errorf("%s has the sections %v, English %v", lang, page.Contents, english)
		}
		for _, heading := range page.Contents {
			if !strings.Contains(body, `<h2 id="`+heading.ID+`">`+heading.Text+"</h2>") {
				t.Errorf("%s: no heading for %+v", lang, heading)
			}
		}
		if left := regexp.MustCompile(`style=|<script|raw HTML|\*\*|\{#|\|---|%!`).FindString(body); left != "" {
			t.Errorf("%s: the page holds %q", lang, left)
		}
	}
}

func TestAnAddressThatHoldsMarkupStaysText(t *testing.T) {
	body := string(guide.HTML(locale.English, `http://x)<img src=x onerror="alert(1)">`).Body)
	if strings.Contains(body, "<img") {
		t.Error("the address became an element")
	}
}

func TestBothLanguagesQuoteTheSameNumbersAndNames(t *testing.T) {
	quoted := regexp.MustCompile("`[a-zA-Z_./]+`|[0-9][0-9,.]*[0-9]")
	for name, text := range map[string]func(locale.Lang, string) string{"guide": guide.Markdown, "llms": guide.LLMs, "brief": guide.Brief} {
		english, chinese := text(locale.English, base), text(locale.Chinese, base)
		for _, fact := range quoted.FindAllString(english+chinese, -1) {
			if !strings.Contains(english, fact) || !strings.Contains(chinese, fact) {
				t.Errorf("%s: only one language has %s", name, fact)
			}
		}
	}
}

func TestTheTextsForAgentsStayShort(t *testing.T) {
	for _, lang := range languages {
		if size := len(guide.LLMs(lang, base)); size > 6<<10 {
			t.Errorf("llms.txt in %s has %d bytes", lang, size)
		}
		if size := len(guide.Markdown(lang, base)); size > 21<<10 {
			t.Errorf("the guide in %s has %d bytes", lang, size)
		}
	}
}

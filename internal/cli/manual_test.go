package cli

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/internal/bots"
)

// The page's commands are run, its diff is applied, and each line of output that it quotes must have been printed.
func TestTheManualsWayFromAGoalToAPushWorks(t *testing.T) {
	page, err := os.ReadFile("../../docs/lab.md")
	if err != nil {
		t.Fatal(err)
	}
	_, mine := workFor(t)
	read := func(name string) string {
		text, _ := os.ReadFile(name)
		return string(text)
	}
	var last outcome
	for _, block := range regexp.MustCompile("(?s)```(\\w+)\n(.*?)\n```").FindAllStringSubmatch(string(page), -1) {
		switch kind, text := block[1], block[2]; kind {
		case "text":
			last.prints(0, strings.Split(text, "\n")...)
		case "diff":
			before, after, _ := strings.Cut(text[1:], "\n+")
			putFile(t, "bot.js", strings.Replace(read("bot.js"), before, strings.ReplaceAll(after, "\n+", "\n"), 1))
		default:
			for line := range strings.SplitSeq(strings.ReplaceAll(text, " && ", "\n"), "\n") {
				words := regexp.MustCompile(`"[^"]*"|\S+`).FindAllString(line, -1)
				switch words[0] {
				case "cd":
					t.Chdir(words[1])
				case "cp":
					putFile(t, words[2], read(words[1]))
				default:
					last = command(t, words[1:]...).prints(0)
				}
			}
		}
	}
	last.prints(0, "/team/review")
	if expectDraft(t, mine, read("bot.js")); read("bot.js") == read("old.js") {
		t.Error("the diff changed nothing")
	}
}

func TestTheFirstMatchGoesAsTheManualSays(t *testing.T) {
	page, err := os.ReadFile("../../docs/first-match.md")
	if err != nil {
		t.Fatal(err)
	}
	told := regexp.MustCompile(`(?s)Type .(\w+). in the box.*You lose (\d+-\d+).*\n-(.*?)\n\+(.*?)\n.*now win (\d+-\d+)`).
		FindStringSubmatch(string(page))
	seed, lost, line, changed, won := told[1], told[2], told[3], told[4], told[5]
	t.Chdir(t.TempDir())
	putFile(t, "bot.js", strings.Replace(bots.Tutorial, line, changed, 1))
	for bot, score := range map[string]string{"tutorial": lost, "bot.js": won} {
		first, _, _ := strings.Cut(command(t, "play", bot, "wood-1", "--seed", seed).prints(0).stdout, "\n")
		if !strings.Contains(strings.ReplaceAll(first, " ", ""), score) {
			t.Errorf("%s should end %s: %s", bot, score, first)
		}
	}
}

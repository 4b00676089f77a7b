package web

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestADiffNumbersItsLinesTrulyAndHidesNoChange(t *testing.T) {
	lines := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "a", "a", "a", "b", "}", ""}), 0, 60)
	text := func(lines []string) string { return strings.Join(append(lines, ""), "\n") }
	rapid.Check(t, func(t *rapid.T) {
		before, after := lines.Draw(t, "before"), lines.Draw(t, "after")
		deleted, inserted := map[int]bool{}, map[int]bool{}
		for _, hunk := range diffOf(text(before), text(after)).Hunks {
			for _, line := range hunk {
				if line.Before > 0 && before[line.Before-1] != line.Text ||
					line.After > 0 && after[line.After-1] != line.Text {
					t.Fatalf("%+v is not that line", line)
				}
				deleted[line.Before-1], inserted[line.After-1] = line.Kind == "delete", line.Kind == "insert"
			}
		}
		without := func(lines []string, changed map[int]bool) (rest []string) {
			for i, line := range lines {
				if !changed[i] {
					rest = append(rest, line)
				}
			}
			return rest
		}
		if text(without(before, deleted)) != text(without(after, inserted)) {
			t.Fatal("the unmarked lines differ")
		}
	})
}

func TestADiffIgnoresLineEndsAndShowsWhatWouldHideCode(t *testing.T) {
	if diff := diffOf("a\nb\n", "a\r\nb\r\n"); len(diff.Hunks) > 0 {
		t.Errorf("got %+v", diff)
	}
	if got := diffOf("", "// safe\u2028run()\u202e").Hunks[0][0].Text; got != "// safe‹U+2028›run()‹U+202E›" {
		t.Errorf("got %q", got)
	}
}

package web

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// diffView is the changed lines with a few around them. It has no hunks if only line ends differ.
type diffView struct {
	Added, Removed int
	Hunks          [][]diffLine
}

// diffLine has no number on the side where it is absent.
type diffLine struct {
	Kind, Text    string // insert, delete or equal
	Before, After int
}

func diffOf(before, after string) diffView {
	before, after = reviewable(before), reviewable(after)
	edits := udiff.Lines(before, after)
	unified, _ := udiff.ToUnifiedDiff("", "", before, edits, udiff.DefaultContextLines) // the edits are its own
	var diff diffView
	for _, hunk := range unified.Hunks {
		lines := make([]diffLine, len(hunk.Lines))
		inBefore, inAfter := hunk.FromLine, hunk.FromLine+diff.Added-diff.Removed
		for i, line := range hunk.Lines {
			lines[i] = diffLine{Kind: line.Kind.String(), Text: strings.TrimSuffix(line.Content, "\n")}
			if line.Kind == udiff.Insert {
				diff.Added++
			} else {
				lines[i].Before = inBefore
				inBefore++
			}
			if line.Kind == udiff.Delete {
				diff.Removed++
			} else {
				lines[i].After = inAfter
				inAfter++
			}
		}
		diff.Hunks = append(diff.Hunks, lines)
	}
	return diff
}

// deceptive are the characters that reorder text on screen, or end a comment without seeming to.
var deceptive = regexp.MustCompile(`[\x{202A}-\x{202E}\x{2066}-\x{2069}\x{2028}\x{2029}]`)

// reviewable is code that reads as it runs.
func reviewable(code string) string {
	return deceptive.ReplaceAllStringFunc(asInTextarea(code), func(found string) string {
		return fmt.Sprintf("‹%U›", []rune(found)[0])
	})
}

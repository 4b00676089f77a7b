package jsvm

import (
	_ "embed"
	"math/rand/v2"
	"regexp"
	"strings"
	"sync"
)

//go:embed testdata/grammar.txt
var grammarText string

// grammar gives each rule's choices.
var grammar = sync.OnceValue(func() map[string][]string {
	rules, name := map[string][]string{}, ""
	for line := range strings.Lines(grammarText) {
		switch text := strings.TrimSpace(line); {
		case text == "" || line[0] == '#':
		case line[0] == ' ':
			rules[name] = append(rules[name], strings.Split(text, " ¦ ")...)
		default:
			name = strings.TrimSuffix(text, ":")
		}
	}
	return rules
})

var ruleName = regexp.MustCompile(`\$[A-Z][a-z]+`)

// recursive rules take their first choice once a branch is deep enough.
var recursive = map[string]bool{"Number": true, "Test": true, "Vector": true, "Any": true, "Do": true, "Place": true}

// writeProgram returns the program of a seed. It is one line, so a column says where in it something happened.
func writeProgram(seed uint64) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var expand func(text string, depth int) string
	expand = func(text string, depth int) string {
		return ruleName.ReplaceAllStringFunc(text, func(reference string) string {
			choices, below := grammar()[reference[1:]], depth
			if recursive[reference[1:]] {
				if below--; depth <= 0 {
					choices = choices[:1]
				}
			}
			return expand(choices[random.IntN(len(choices))], below)
		})
	}
	return expand("$Program", 2+int(seed%4))
}

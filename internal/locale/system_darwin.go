package locale

import (
	"os/exec"
	"regexp"
)

// systemLanguages are those of System Settings. Terminal sets LANG from them, but a program that an app starts has
// none.
func systemLanguages() []string {
	list, _ := exec.Command("/usr/bin/defaults", "read", "-g", "AppleLanguages").Output() // without them it is English
	return regexp.MustCompile(`[\w-]+`).FindAllString(string(list), -1)
}

package bots

import (
	"io/fs"
	"regexp"
	"slices"
	"strings"
)

// A File is one file of a boss, as it was written.
type File struct{ Name, Text string }

// Files returns what there is to read of a boss: its one file, or its main file and then all that it imports.
func (b Boss) Files() []File {
	main := b.Key + ".js"
	if _, err := fs.Stat(files, "summit/"+main); err != nil {
		return []File{{main, b.Source}}
	}
	imported := regexp.MustCompile(`from '\./([\w-]+\.js)';`)
	all := []File{{Name: main}}
	for i := 0; i < len(all); i++ {
		all[i].Text = read("summit/" + strings.TrimSuffix(all[i].Name, ".js"))
		for _, found := range imported.FindAllStringSubmatch(all[i].Text, -1) {
			if !slices.ContainsFunc(all, func(f File) bool { return f.Name == found[1] }) {
				all = append(all, File{Name: found[1]})
			}
		}
	}
	return all
}

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

var licenceFile = regexp.MustCompile(`(?i)licen[cs]e|^copying|^notice|^patents`)

// licences gathers the terms of everything in the binary: Go itself, the modules linked for this target, and the
// editor's npm packages.
func (t target) licences() ([]byte, error) {
	goRoot, err := t.goCommand("env", "GOROOT")
	if err != nil {
		return nil, err
	}
	modules, err := t.goCommand("list",
		"-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", program)
	if err != nil {
		return nil, err
	}
	packages, err := exec.Command("npm", "ls", "--omit=dev", "--all", "--parseable").Output()
	if err != nil {
		return nil, fmt.Errorf("list npm packages: %w", err)
	}

	parts := strings.Split("Go\t"+goRoot+modules, "\n")
	for dir := range strings.Lines(string(packages)) {
		dir = strings.TrimSpace(dir)
		if _, name, ok := strings.Cut(filepath.ToSlash(dir), "node_modules/"); ok {
			parts = append(parts, "npm "+name+"\t"+dir)
		}
	}
	slices.Sort(parts)

	out := bytes.NewBufferString(
		"Football Code Arena includes this software, unmodified. The source of each Go module is at its path.\n")
	for _, part := range slices.Compact(parts) {
		if name, dir, ok := strings.Cut(part, "\t"); ok {
			if err := writeLicences(out, name, dir); err != nil {
				return nil, err
			}
		}
	}
	return out.Bytes(), nil
}

func writeLicences(out *bytes.Buffer, name, dir string) error {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return err
	}
	entries = slices.DeleteFunc(entries, func(e os.DirEntry) bool {
		return e.IsDir() || !licenceFile.MatchString(e.Name()) || filepath.Ext(e.Name()) == ".go"
	})
	if len(entries) == 0 {
		return fmt.Errorf("%s has no licence file", name)
	}
	for _, entry := range entries {
		text, err := os.ReadFile(filepath.Join(dir, entry.Name()))
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "\n======== %s: %s\n\n%s\n", name, entry.Name(), text)
	}
	return nil
}

// Release builds an archive for each supported system into dist/, with the licences of all that is inside.
package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"
	"os/exec"
	"path/filepath"
)

type target struct{ os, arch string }

var targets = []target{
	{"linux", "amd64"}, {"linux", "arm64"}, {"darwin", "amd64"}, {"darwin", "arm64"}, {"windows", "amd64"},
}

const (
	program = "./cmd/arena"
	dist    = "dist"
)

func main() {
	name := flag.String("name", "dev", "the release's name")
	flag.Parse()
	if err := release(*name); err != nil {
		log.Fatal(err)
	}
}

func release(name string) error {
	if err := os.MkdirAll(dist, 0o755); err != nil {
		return err
	}
	var sums bytes.Buffer
	for _, t := range targets {
		file, archive, err := t.build(name)
		if err != nil {
			return fmt.Errorf("%s/%s: %w", t.os, t.arch, err)
		}
		if err := os.WriteFile(filepath.Join(dist, file), archive, 0o644); err != nil {
			return err
		}
		fmt.Fprintf(&sums, "%x  %s\n", sha256.Sum256(archive), file)
		fmt.Printf("%s/%s  %d MB\n", dist, file, len(archive)>>20)
	}
	return os.WriteFile(filepath.Join(dist, "SHA256SUMS"), sums.Bytes(), 0o644)
}

// goCommand runs the go command for this target, and returns what it prints.
func (t target) goCommand(args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.os, "GOARCH="+t.arch), os.Stderr
	out, err := command.Output()
	return string(out), err
}

// build returns the name and the bytes of this target's archive.
func (t target) build(name string) (string, []byte, error) {
	stage, err := os.MkdirTemp("", "arena-release")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(stage)
	base := fmt.Sprintf("arena-%s-%s-%s", name, t.os, t.arch)
	folder := filepath.Join(stage, base)
	if err := os.CopyFS(filepath.Join(folder, "docs"), os.DirFS("docs")); err != nil {
		return "", nil, err
	}
	for _, file := range []string{"LICENSE", "README.md", "README.zh.md"} {
		text, err := os.ReadFile(file)
		if err = errors.Join(err, os.WriteFile(filepath.Join(folder, file), text, 0o644)); err != nil {
			return "", nil, err
		}
	}
	licences, err := t.licences()
	notices := filepath.Join(folder, "THIRD-PARTY-LICENSES.txt")
	if err = errors.Join(err, os.WriteFile(notices, licences, 0o644)); err != nil {
		return "", nil, err
	}
	linker := "-s -w -X github.com/football-code-arena/arena/internal/cli.Release=" + name
	into := folder + string(filepath.Separator)
	if _, err := t.goCommand("build", "-trimpath", "-ldflags", linker, "-o", into, program); err != nil {
		return "", nil, err
	}

	var archive bytes.Buffer
	extension, err := t.pack(&archive, stage)
	return base + extension, archive.Bytes(), err
}

func (t target) pack(w io.Writer, dir string) (extension string, err error) {
	if t.os == "windows" {
		files := zip.NewWriter(w)
		return ".zip", errors.Join(files.AddFS(os.DirFS(dir)), files.Close())
	}
	compressed := gzip.NewWriter(w)
	files := tar.NewWriter(compressed)
	return ".tar.gz", errors.Join(files.AddFS(os.DirFS(dir)), files.Close(), compressed.Close())
}

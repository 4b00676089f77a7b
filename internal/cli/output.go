package cli

import (
	"errors"
	"io"
	"io/fs"
	"os"

	"github.com/football-code-arena/arena/internal/problem"
)

// output is standard output. It remembers its first failure, so that a command can print line by line and still not
// succeed when nobody could read it.
type output struct {
	io.Writer
	failure error
}

func (o *output) Write(text []byte) (int, error) {
	n, err := o.Writer.Write(text)
	if err != nil && o.failure == nil {
		o.failure = problem.New(problem.Unavailable, "cli.output_failed", "cause", err)
	}
	return n, o.failure
}

// writeNewFile never overwrites, and leaves either the whole file, on the disk, or none.
func writeNewFile(path string, content []byte, mode fs.FileMode) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if errors.Is(err, fs.ErrExist) {
		return problem.New(problem.Conflict, "store.file_exists", "file", path)
	}
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

package sandbox

import (
	"io"
	"os"
	"runtime"
	"time"

	"golang.org/x/sys/unix"
)

// promptReply is the longest that Input keeps a core awake for its next bytes.
const promptReply = 100 * time.Microsecond

// Input is standard input for a process that has called Become. Waking a sleeping core can take as long as playing a
// tick, so while the writer has been replying promptly, and has a core of its own, a read watches instead of sleeping.
func Input() io.Reader {
	if runtime.GOMAXPROCS(0) == 1 {
		return os.Stdin
	}
	return &watchedInput{}
}

type watchedInput struct{ lastWait time.Duration }

func (in *watchedInput) Read(to []byte) (int, error) {
	began := time.Now()
	for in.lastWait < promptReply && time.Since(began) < promptReply {
		if ready, err := unix.IoctlGetInt(unix.Stdin, unix.TIOCINQ); ready != 0 || err != nil {
			break
		}
	}
	n, err := os.Stdin.Read(to)
	in.lastWait = time.Since(began)
	return n, err
}

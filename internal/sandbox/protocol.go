package sandbox

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"io"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/match"
	"github.com/football-code-arena/arena/internal/script"
)

// Parent and child are the same program, so nothing here needs to last between releases.

// A job is what a parent asks. Its text travels as bytes, which JSON keeps even when they are not UTF-8.
type job struct {
	CheckOnly bool // the home side's source
	League    string
	Seed      []byte
	Sources   [2][]byte
	Drill     *game.Drill
	Timeouts  *[2]*match.Forfeit
	Trace     *match.TraceRequest
	Profile   *game.Side
	Attempt   match.Attempt
	// Narrate has the child announce each call into a bot, so that a crash can be put down to one.
	Narrate bool
}

// A message is what a child says: a greeting when it starts, then for each job any calls and one outcome.
type message struct {
	Greeting *greeting     `json:",omitempty"`
	Call     *match.Call   `json:",omitempty"`
	Stall    *match.Stall  `json:",omitempty"`
	Checked  *Checked      `json:",omitempty"`
	Report   *match.Report `json:",omitempty"` // without its frames
	// Frames follow a Report as a block of their own.
	Frames []byte `json:"-"`
	// Bloated means that the child holds memory that only its end will give back.
	Bloated bool `json:",omitempty"`
}

type greeting struct {
	// Unlocked says what the system could not take away from the child. It is empty when the lock-down is whole.
	Unlocked string
}

// Checked is what compiling and loading a bot showed.
type Checked struct {
	Diagnostics []script.Diagnostic
	CPU         time.Duration
}

// Limits on one message. JSON may take six bytes for one of a log's.
const (
	maxMessage       = 2 << 20
	maxTracedMessage = maxMessage + 6*match.MaxTraceBytes
)

// send writes v as JSON, then any attachments, each after its length.
func send(w io.Writer, v any, attachments ...[]byte) error {
	body, err := json.Marshal(v)
	if err != nil {
		return err
	}
	var blocks []byte
	for _, block := range append([][]byte{body}, attachments...) {
		blocks = append(binary.LittleEndian.AppendUint32(blocks, uint32(len(block))), block...)
	}
	_, err = w.Write(blocks)
	return err
}

func receive(r io.Reader, limit uint32, v any) error {
	body, err := receiveBlock(r, limit)
	if err != nil {
		return err
	}
	return json.Unmarshal(body, v)
}

func receiveBlock(r io.Reader, limit uint32) ([]byte, error) {
	var header [4]byte
	if _, err := io.ReadFull(r, header[:]); err != nil {
		return nil, err
	}
	size := binary.LittleEndian.Uint32(header[:])
	if size > limit {
		return nil, fmt.Errorf("a message of %d bytes is over the limit of %d", size, limit)
	}
	block := make([]byte, size)
	_, err := io.ReadFull(r, block)
	return block, err
}

// Frames are packed by hand because, as JSON, they would cost more than a light bot's whole match.
const spotBytes = 2 * len(game.Spot{})

const frameBytes = spotBytes*(1+2*game.Squad) + 2

func spotsOf(f *game.Frame) (spots [1 + 2*game.Squad]*game.Spot) {
	spots[0] = &f.Ball
	for i := range game.Squad {
		spots[1+i], spots[1+game.Squad+i] = &f.Players[game.Home][i], &f.Players[game.Away][i]
	}
	return spots
}

func packFrames(frames []game.Frame) []byte {
	packed := make([]byte, 0, len(frames)*frameBytes)
	for i := range frames {
		for _, spot := range spotsOf(&frames[i]) {
			for _, number := range spot {
				packed = binary.LittleEndian.AppendUint16(packed, uint16(number))
			}
		}
		packed = append(packed, byte(frames[i].Owner.Side), byte(frames[i].Owner.Player))
	}
	return packed
}

func unpackFrames(packed []byte) []game.Frame {
	frames := make([]game.Frame, len(packed)/frameBytes)
	for i := range frames {
		for _, spot := range spotsOf(&frames[i]) {
			for n := range spot {
				spot[n], packed = int16(binary.LittleEndian.Uint16(packed)), packed[2:]
			}
		}
		frames[i].Owner, packed = game.PlayerID{Side: game.Side(packed[0]), Player: int(packed[1])}, packed[2:]
	}
	return frames
}

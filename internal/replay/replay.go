// Package replay is the stored form of a match: every event, rounded positions for every tick, and each bot's own
// report. It can be read without running any bot. docs/storage.md describes the bytes.
package replay

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/match"
)

const (
	magic = "FCAR"
	// version is the format that Encode writes. Decode must go on reading every earlier one.
	version = 2
	// maxBytes bounds an unpacked replay. The busiest possible match is under a quarter of it.
	maxBytes = 2 << 20
)

// ErrDamaged means that the bytes are not a whole replay.
var ErrDamaged = errors.New("the replay is damaged")

// Replay is what is kept of a match beyond its result. Bots is private to each side's owner.
type Replay struct {
	Events []game.Event       `json:"events"`
	Bots   [2]match.BotReport `json:"bots"`
	Frames []game.Frame       `json:"-"`
}

// The options are constants, so neither constructor can fail.
var (
	packer = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil, zstd.WithWindowSize(1<<16), zstd.WithLowerEncoderMem(true))
		return encoder
	})
	unpacker = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(maxBytes))
		return decoder
	})
)

// Encode returns the replay's bytes in the current format.
func (r *Replay) Encode() ([]byte, error) {
	head, err := json.Marshal(r)
	if err != nil {
		return nil, fmt.Errorf("encode replay: %w", err)
	}
	// Text and positions go in separate zstd frames, so that each gets its own entropy tables.
	data := packer().EncodeAll(append(head, '\n'), append([]byte(magic), version))
	return packer().EncodeAll(encodeFrames(r.Frames), data), nil
}

// Decode reads a replay written by this release or any earlier one.
func Decode(data []byte) (*Replay, error) {
	packed, ok := bytes.CutPrefix(data, []byte(magic))
	if !ok || len(packed) == 0 {
		return nil, ErrDamaged
	}
	if packed[0] == 0 || packed[0] > version {
		return nil, fmt.Errorf("the replay has format %d, which needs a newer release", packed[0])
	}
	body, err := unpacker().DecodeAll(packed[1:], nil)
	if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	head, positions, _ := bytes.Cut(body, []byte{'\n'})
	var r Replay
	if err := json.Unmarshal(head, &r); err != nil {
		return nil, fmt.Errorf("%w: %w", ErrDamaged, err)
	}
	if r.Frames, err = decodeFrames(positions, packed[0]); err != nil {
		return nil, err
	}
	return &r, nil
}

// A track is one number of one body, through all the frames. First come x and y of the ball and of every player, which
// are all that format 1 has, and then the third number of each.
const (
	bodies       = 1 + 2*game.Squad
	groundTracks = 2 * bodies
	tracks       = 3 * bodies
)

func coordinate(frame *game.Frame, track int) *int16 {
	body, axis := track/2, track%2
	if track >= groundTracks {
		body, axis = track-groundTracks, 2
	}
	if body == 0 {
		return &frame.Ball[axis]
	}
	return &frame.Players[(body-1)/game.Squad][(body-1)%game.Squad][axis]
}

// encodeFrames writes each coordinate's change of speed, which is nearly always tiny and so packs well.
func encodeFrames(frames []game.Frame) []byte {
	out := binary.AppendUvarint(make([]byte, 0, len(frames)*(tracks+2)), uint64(len(frames)))
	for _, frame := range frames {
		owner := 0
		if frame.Owner.Side != game.Nobody {
			owner = 1 + int(frame.Owner.Side)*game.Squad + frame.Owner.Player
		}
		out = append(out, byte(owner))
	}
	for track := range tracks {
		var position, speed int64
		for i := range frames {
			step := int64(*coordinate(&frames[i], track)) - position
			out = binary.AppendVarint(out, step-speed)
			position, speed = position+step, step
		}
	}
	return out
}

func decodeFrames(data []byte, format byte) ([]game.Frame, error) {
	tracks := tracks
	if format == 1 {
		tracks = groundTracks
	}
	in := bytes.NewReader(data)
	count, err := binary.ReadUvarint(in)
	if err != nil || count > uint64(in.Len()/(tracks+1)) {
		return nil, ErrDamaged
	}
	frames := make([]game.Frame, count)
	for i := range frames {
		owner, _ := in.ReadByte() // count was checked against the length
		switch {
		case owner == 0:
			frames[i].Owner.Side = game.Nobody
		case owner <= 2*game.Squad:
			frames[i].Owner = game.PlayerID{
				Side: game.Side((owner - 1) / game.Squad), Player: int((owner - 1) % game.Squad),
			}
		default:
			return nil, ErrDamaged
		}
	}
	for track := range tracks {
		var position, speed int64
		for i := range frames {
			change, err := binary.ReadVarint(in)
			if err != nil {
				return nil, ErrDamaged
			}
			speed += change
			position += speed
			*coordinate(&frames[i], track) = int16(position)
		}
	}
	return frames, nil
}

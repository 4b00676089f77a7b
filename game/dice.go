package game

import (
	"crypto/sha256"
	"encoding/binary"
	"strconv"
)

// dice is the referee's only source of chance. Kick-off positions show draws to the bots, so it is a hash
// rather than a small-state generator, from which a bot could foresee every tackle.
type dice struct {
	prefix []byte
	draws  int64
}

func newDice(seed string) dice { return dice{prefix: []byte(seed + ":")} }

// draw returns the next number in [0, 1).
func (d *dice) draw() float64 {
	sum := sha256.Sum256(strconv.AppendInt(d.prefix, d.draws, 10))
	d.draws++
	return float64(float64(binary.BigEndian.Uint32(sum[:])) / (1 << 32))
}

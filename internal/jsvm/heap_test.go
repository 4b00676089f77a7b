package jsvm

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"modernc.org/libc"
)

func TestBlocksNeverOverlapAndAllSpaceComesBack(t *testing.T) {
	const size = 1 << 20
	tls := libc.NewTLS()
	region := libc.Xmalloc(tls, size)
	defer libc.Xfree(tls, region)
	h, random := newHeap(region, size), rand.New(rand.NewPCG(1, 2))

	type held struct {
		pointer uintptr
		content []byte
	}
	fill := func(b *held, length int) {
		b.content = bytes.Repeat([]byte{byte(random.Uint32())}, length)
		copy(sliceAt[byte](b.pointer, length), b.content)
	}
	var blocks [100]held
	for step := range 20_000 + len(blocks) {
		b, length := &blocks[random.IntN(len(blocks))], 1+random.IntN(1<<random.IntN(17))
		clearing := step >= 20_000
		if clearing {
			b = &blocks[step-20_000]
		}
		switch {
		case b.pointer == 0:
			if !clearing {
				if b.pointer = h.allocate(uintptr(length)); b.pointer != 0 {
					fill(b, length)
				}
			}
		case !bytes.Equal(sliceAt[byte](b.pointer, len(b.content)), b.content):
			t.Fatalf("step %d: a block was overwritten", step)
		case !clearing && length > len(b.content) && h.grow(b.pointer, uintptr(length)):
			fill(b, length)
		default:
			h.free(b.pointer)
			b.pointer = 0
		}
	}
	if h.top != h.start || h.filled != 0 {
		t.Errorf("%d bytes did not come back", h.top-h.start)
	}
}

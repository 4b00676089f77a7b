package jsvm

import (
	"math/bits"
	"unsafe"
)

// heap hands out blocks of one region of memory, and merges free neighbours so that growing arrays and strings do not
// fragment it. It is a plain value, and all else that it knows is in the region, so copying both takes a snapshot.
type heap struct {
	start, end uintptr
	top        uintptr // the header of the untouched rest
	filled     uint32  // which bins have a block
	bins       [32]uintptr
}

// A block's header precedes its bytes. Sizes include the header.
type block struct {
	previousSize uint32 // 0 for the first block
	size         uint32
	asked        uint32 // the bytes requested, rounded up, which is all that the engine may use
	isFree       bool
	_            [3]byte
	// A free block links its bin through what were its first bytes. These are addresses, not Go pointers, whose
	// stores would show the collector the bot's old data.
	next, previous uintptr
}

const (
	headerSize = unsafe.Offsetof(block{}.next)
	minBlock   = 256 // smaller remainders are not worth splitting off
)

func newHeap(start, size uintptr) heap {
	*at[block](start) = block{}
	return heap{start: start, top: start, end: start + size - headerSize}
}

func blockOf(pointer uintptr) *block { return at[block](pointer - headerSize) }
func (b *block) address() uintptr    { return uintptr(unsafe.Pointer(b)) }
func (b *block) following() *block   { return at[block](b.address() + uintptr(b.size)) }
func binOf(size uint32) int          { return bits.Len32(size) - 1 }

func rounded(bytes uintptr) uint32   { return uint32(bytes+15) &^ 15 }
func blockSize(bytes uintptr) uint32 { return max(minBlock, rounded(bytes)+uint32(headerSize)) }

func (b *block) resize(size uint32) {
	b.size = size
	b.following().previousSize = size
}

// allocate returns 0 when the region is full.
func (h *heap) allocate(bytes uintptr) uintptr {
	size := blockSize(bytes)
	bin := binOf(size)
	b := at[block](h.bins[bin])
	if b == nil || b.size < size {
		b = nil
		if larger := h.filled >> (bin + 1) << (bin + 1); larger != 0 {
			b = at[block](h.bins[bits.TrailingZeros32(larger)])
		}
	}
	switch {
	case b != nil:
		h.unlink(b)
		h.trim(b, size)
	case h.top+uintptr(size) <= h.end:
		b = at[block](h.top)
		b.isFree = false
		b.resize(size)
		h.top += uintptr(size)
	default:
		return 0
	}
	b.asked = rounded(bytes)
	return b.address() + headerSize
}

// grow extends a block in place if there is room after it.
func (h *heap) grow(pointer, bytes uintptr) bool {
	b, size := blockOf(pointer), blockSize(bytes)
	switch after := b.following(); {
	case size <= b.size:
	case after.address() == h.top:
		if b.address()+uintptr(size) > h.end {
			return false
		}
		b.resize(size)
		h.top = b.following().address()
	case after.isFree && b.size+after.size >= size:
		h.unlink(after)
		b.resize(b.size + after.size)
		h.trim(b, size)
	default:
		return false
	}
	b.asked = rounded(bytes)
	return true
}

func (h *heap) free(pointer uintptr) {
	b := blockOf(pointer)
	if before := at[block](b.address() - uintptr(b.previousSize)); before.isFree {
		h.unlink(before)
		before.resize(before.size + b.size)
		b = before
	}
	after := b.following()
	if after.address() == h.top {
		h.top = b.address()
		return
	}
	if after.isFree {
		h.unlink(after)
		b.resize(b.size + after.size)
	}
	h.link(b)
}

// trim gives back the end of a block whose following block is in use.
func (h *heap) trim(b *block, size uint32) {
	if spare := b.size - size; spare >= minBlock {
		b.resize(size)
		b.following().resize(spare)
		h.link(b.following())
	}
}

func (h *heap) link(b *block) {
	bin := binOf(b.size)
	b.isFree, b.previous, b.next = true, 0, h.bins[bin]
	if b.next != 0 {
		at[block](b.next).previous = b.address()
	}
	h.bins[bin] = b.address()
	h.filled |= 1 << bin
}

func (h *heap) unlink(b *block) {
	b.isFree = false
	if b.next != 0 {
		at[block](b.next).previous = b.previous
	}
	if b.previous != 0 {
		at[block](b.previous).next = b.next
		return
	}
	bin := binOf(b.size)
	if h.bins[bin] = b.next; b.next == 0 {
		h.filled &^= 1 << bin
	}
}

// inUse returns the part of the region that a snapshot must keep.
func (h *heap) inUse() []byte { return sliceAt[byte](h.start, int(h.top+headerSize-h.start)) }

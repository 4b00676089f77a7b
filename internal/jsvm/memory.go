package jsvm

import (
	"modernc.org/libc"
	q "modernc.org/libquickjs"
)

const (
	// pageSize is what the engine asks for when it needs room for small blocks, which it manages itself.
	pageSize = 4096
	// bytesPerOp prices a block larger than a page. Pages are free: their coming and going is not the bot's doing.
	bytesPerOp = 512
	// collectFrom keeps the cycle collector from running, and visiting every built-in, while the heap is small.
	collectFrom = 2 << 20
)

// The memory limit is on what a bot still holds after a collection, so garbage never breaks it. Between two polls the
// heap may reach twice the limit, which also leaves room to copy a growing array. The region has room for gaps.
func (vm *VM) heapCeiling() uint64 { return vm.emptyBytes + 2*uint64(vm.config.MemoryBytes) }
func (vm *VM) regionSize() uintptr { return 4 * uintptr(vm.config.MemoryBytes) }

func (vm *VM) heapBytes() *uint64 { return &vm.runtime.Fmalloc_ctx.Fmalloc_state.Fmalloc_size }

// checkMemory reports whether the bot is within its limit. Call it only where the engine could collect.
func (vm *VM) checkMemory() bool {
	if *vm.heapBytes() > vm.checkAbove {
		q.XJS_RunGC(vm.tls, vm.rt)
		if *vm.heapBytes() > vm.emptyBytes+uint64(vm.config.MemoryBytes) {
			return false
		}
		// A bot that lives just under the limit is not collected again at every step.
		vm.checkAbove = max(vm.emptyBytes+uint64(vm.config.MemoryBytes), *vm.heapBytes()+collectFrom)
	}
	vm.runtime.Fmalloc_gc_threshold = max(vm.runtime.Fmalloc_gc_threshold, collectFrom)
	return true
}

// admit applies the limits to a block that is to grow from one size to another.
func (vm *VM) admit(usage *q.TJSMallocState, from, to uint64) {
	if !vm.metered {
		return
	}
	vm.checkNative()
	if to > uint64(vm.config.MemoryBytes) || usage.Fmalloc_size+to-from > vm.heapCeiling() {
		vm.stop(OutOfMemory)
	}
	if usage.Fmalloc_size+to-from > vm.checkAbove {
		vm.pollSoon()
	}
	if to > pageSize && !vm.isNextShapeTable(to) {
		vm.charge(int64(to-from) / bytesPerOp)
	}
}

// isNextShapeTable recognises the engine doubling its table of shapes. That is free, because when it happens depends on
// which shapes the fast path keeps alive, and op counts must not.
func (vm *VM) isNextShapeTable(bytes uint64) bool {
	size := vm.runtime.Fshape_hash_size
	return 2*(vm.runtime.Fshape_hash_count+1) > size && bytes == 2*8*uint64(size)+uint64(blockHeaderSize)
}

func (vm *VM) allocate(usage *q.TJSMallocState, bytes uint64) uintptr {
	pointer := vm.heap.allocate(uintptr(bytes))
	if pointer == 0 {
		vm.stop(OutOfMemory)
	}
	usage.Fmalloc_size += uint64(blockOf(pointer).asked)
	vm.highWater = max(vm.highWater, vm.heap.top-vm.heap.start)
	return pointer
}

func onMalloc(_ *libc.TLS, state uintptr, bytes uint64) uintptr {
	usage := at[q.TJSMallocState](state)
	running.admit(usage, 0, bytes)
	return running.allocate(usage, bytes)
}

func onFree(_ *libc.TLS, state, pointer uintptr) {
	if pointer != 0 {
		at[q.TJSMallocState](state).Fmalloc_size -= uint64(blockOf(pointer).asked)
		running.heap.free(pointer)
	}
}

func onRealloc(tls *libc.TLS, state, pointer uintptr, bytes uint64) uintptr {
	vm, usage := running, at[q.TJSMallocState](state)
	if pointer == 0 {
		return onMalloc(tls, state, bytes)
	}
	b := blockOf(pointer)
	had := uint64(b.asked)
	switch {
	case bytes > had:
		vm.admit(usage, had, bytes)
		if vm.heap.grow(pointer, uintptr(bytes)) {
			usage.Fmalloc_size += uint64(b.asked) - had
			vm.highWater = max(vm.highWater, vm.heap.top-vm.heap.start)
			return pointer
		}
	case bytes > had/2:
		return pointer
	}
	moved, kept := vm.allocate(usage, bytes), int(min(had, bytes))
	copy(sliceAt[byte](moved, kept), sliceAt[byte](pointer, kept))
	onFree(tls, state, pointer)
	return moved
}

func onUsableSize(_ *libc.TLS, pointer uintptr) uint64 { return uint64(blockOf(pointer).asked) }

// pinPages keeps a few pages of the commonest block sizes from ever emptying. The engine gives back a page the moment
// it is empty and must lay out the next one afresh, which it would otherwise do several times a tick.
func (vm *VM) pinPages() {
	const pagesEach = 3
	for _, bytes := range []uint64{24, 32, 40, 48, 56, 64, 72, 80, 88, 96, 112, 128, 160} {
		perPage := int(pageSize / (bytes + 8))
		blocks := make([]uintptr, pagesEach*perPage)
		for i := range blocks {
			blocks[i] = q.Xjs_malloc_rt(vm.tls, vm.rt, bytes)
		}
		for i, pointer := range blocks {
			if i%(perPage/2) != 0 {
				q.Xjs_free_rt(vm.tls, vm.rt, pointer)
			}
		}
	}
}

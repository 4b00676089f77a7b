package quota

import (
	"maps"
	"sync"
	"time"

	"golang.org/x/time/rate"
)

// Throttle limits how often each key may do something. It counts in this process only.
type Throttle struct {
	burst int
	every time.Duration

	mu      sync.Mutex
	buckets map[string]*rate.Limiter
	sweepAt int
}

// NewThrottle allows a burst at once, and one more at each interval.
func NewThrottle(burst int, every time.Duration) *Throttle {
	return &Throttle{burst: burst, every: every, buckets: map[string]*rate.Limiter{}}
}

// Take spends one use and returns 0, or spends nothing and returns how long to wait.
func (t *Throttle) Take(key string) time.Duration {
	t.mu.Lock()
	defer t.mu.Unlock()
	bucket := t.buckets[key]
	if bucket == nil {
		t.sweep()
		bucket = rate.NewLimiter(rate.Every(t.every), t.burst)
		t.buckets[key] = bucket
	}
	if bucket.Allow() {
		return 0
	}
	return max(time.Millisecond, time.Duration((1-bucket.Tokens())*float64(t.every)))
}

// Forget gives a key its whole burst again.
func (t *Throttle) Forget(key string) {
	t.mu.Lock()
	defer t.mu.Unlock()
	delete(t.buckets, key)
}

// sweep drops the buckets that have filled up again, whenever their number has doubled.
func (t *Throttle) sweep() {
	if len(t.buckets) < t.sweepAt {
		return
	}
	maps.DeleteFunc(t.buckets, func(_ string, bucket *rate.Limiter) bool { return bucket.Tokens() >= float64(t.burst) })
	t.sweepAt = max(1024, 2*len(t.buckets))
}

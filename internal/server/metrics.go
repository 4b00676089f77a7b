package server

import (
	"context"
	"log/slog"
	"net/http"
	"slices"
	"strconv"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"github.com/football-code-arena/arena/internal/queue"
	"github.com/football-code-arena/arena/internal/store"
)

type metrics struct {
	registry        *prometheus.Registry
	requests, steps *prometheus.HistogramVec
}

// durations are the histograms' bounds, in seconds. They go past the slowest legal match, to the limit on a reply.
var durations = slices.Concat(prometheus.DefBuckets, []float64{20, 40, 60, 120, 180})

func newMetrics(db *store.DB) *metrics {
	histogram := func(name, help string, labels ...string) *prometheus.HistogramVec {
		return prometheus.NewHistogramVec(prometheus.HistogramOpts{Name: name, Help: help, Buckets: durations}, labels)
	}
	m := &metrics{
		registry: prometheus.NewRegistry(),
		requests: histogram("arena_http_request_duration_seconds", "Requests, by route and status.", "route", "status"),
		steps: histogram("arena_queue_step_duration_seconds", "Official matches (series) and slices of comparisons.",
			"kind", "outcome"),
	}
	m.registry.MustRegister(m.requests, m.steps, queueDepth{db},
		collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return m
}

func (m *metrics) handler() http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /metrics", promhttp.HandlerFor(m.registry,
		promhttp.HandlerOpts{ErrorHandling: promhttp.ContinueOnError}))
	return mux
}

// observe counts and logs requests by their route's pattern. A URL is never logged: it may be a secret link.
func (m *metrics) observe(log *slog.Logger, next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		began, recorder := time.Now(), &statusRecorder{ResponseWriter: w, status: http.StatusOK}
		next.ServeHTTP(recorder, r)
		took := time.Since(began)
		m.requests.WithLabelValues(r.Pattern, strconv.Itoa(recorder.status)).Observe(took.Seconds())
		log.Debug("request", "route", r.Pattern, "status", recorder.status, "ms", took.Milliseconds())
	})
}

type statusRecorder struct {
	http.ResponseWriter
	status int
}

func (s *statusRecorder) WriteHeader(status int) {
	s.status = status
	s.ResponseWriter.WriteHeader(status)
}

func (s *statusRecorder) Unwrap() http.ResponseWriter { return s.ResponseWriter }

func (m *metrics) timed(kind queue.TaskKind, step queue.Step) queue.Step {
	return func(ctx context.Context, id string) error {
		began, outcome := time.Now(), "ok"
		err := step(ctx, id)
		if err != nil {
			outcome = "failed"
		}
		m.steps.WithLabelValues(string(kind), outcome).Observe(time.Since(began).Seconds())
		return err
	}
}

// queueDepth asks the database at each scrape, so every process reports the whole queue.
type queueDepth struct{ db *store.DB }

var queueTasks = prometheus.NewDesc("arena_queue_tasks", "Unfinished series and comparisons, by lane.",
	[]string{"lane"}, nil)

func (queueDepth) Describe(out chan<- *prometheus.Desc) { out <- queueTasks }

func (q queueDepth) Collect(out chan<- prometheus.Metric) {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	rows, err := q.db.CountTasks(ctx)
	if err != nil {
		out <- prometheus.NewInvalidMetric(queueTasks, err)
		return
	}
	tasks := map[queue.Lane]int64{}
	for _, row := range rows {
		tasks[queue.Lane(row.Lane)] = row.Tasks
	}
	for lane := range queue.Lanes(1) {
		out <- prometheus.MustNewConstMetric(queueTasks, prometheus.GaugeValue, float64(tasks[lane]), string(lane))
	}
}

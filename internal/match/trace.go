package match

import (
	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/jsvm"
)

// MaxTraceBytes bounds the logs and drawings of one trace, at about their size as JSON.
const MaxTraceBytes = 4 << 20

// What an entry takes as JSON, apart from its text.
const (
	logOverhead     = 40
	drawingOverhead = 110
)

// A tracer collects the ticks that were asked for. A nil tracer collects nothing.
type tracer struct {
	request TraceRequest
	ticks   []TickTrace
	bytes   int
}

// at returns nil for a tick that was not asked for.
func (t *tracer) at(tick int) *TickTrace {
	if t == nil || tick < t.request.From || tick > t.request.To || (tick-t.request.From)%max(1, t.request.Step) != 0 {
		return nil
	}
	if len(t.ticks) == 0 || t.ticks[len(t.ticks)-1].Tick != tick {
		t.ticks = append(t.ticks, TickTrace{Tick: tick})
	}
	return &t.ticks[len(t.ticks)-1]
}

func (t *tracer) saw(view *game.View, orders game.Orders) {
	if entry := t.at(view.Tick); entry != nil {
		entry.Orders = orders
		if t.request.Views {
			entry.View = new(*view)
		}
	}
}

func (t *tracer) did(tick int, turn *jsvm.Turn) {
	entry := t.at(tick)
	if entry == nil {
		return
	}
	entry.Ops += turn.Ops
	if t.bytes >= MaxTraceBytes {
		entry.Trimmed = len(turn.Logs)+len(turn.Drawings) > 0
		return
	}
	for _, log := range turn.Logs {
		entry.Logs = append(entry.Logs, Log{Tick: tick, Level: log.Level, Text: log.Text})
		t.bytes += logOverhead + len(log.Text)
	}
	for _, d := range turn.Drawings {
		drawing := Drawing{Shape: string(d.Shape), X: d.X, Y: d.Y, Text: d.Text, Color: d.Color}
		switch d.Shape {
		case jsvm.Line:
			drawing.X2, drawing.Y2 = new(d.X2), new(d.Y2)
		case jsvm.Circle:
			drawing.Radius = new(d.Radius)
		}
		entry.Drawings = append(entry.Drawings, drawing)
		t.bytes += drawingOverhead + len(d.Text) + len(d.Color)
	}
}

package profile

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	pprof "github.com/google/pprof/profile"

	"github.com/football-code-arena/arena/internal/match"
)

// WritePprof writes a profile with the sample types ops and dearest_tick. pathOf says where a file is on the disk.
func WritePprof(w io.Writer, p *match.Profile, pathOf func(file string) string) error {
	// A mapping that has its symbols keeps pprof from looking for a binary.
	bot := &pprof.Mapping{ID: 1, File: pathOf(""), HasFunctions: true, HasFilenames: true, HasLineNumbers: true}
	out := &pprof.Profile{
		SampleType:        []*pprof.ValueType{{Type: "ops", Unit: "count"}, {Type: "dearest_tick", Unit: "count"}},
		DefaultSampleType: "ops", Mapping: []*pprof.Mapping{bot},
	}
	functions, named := map[match.Function]*pprof.Function{}, map[string]bool{}
	for i, site := range p.Sites {
		f := site.Function
		f.File = site.Line.File // the top level runs through every file
		if functions[f] == nil {
			name := strings.Trim(f.Name, "()") // pprof takes brackets for a parameter list, and joins functions by name
			if name != f.Name || named[name] {
				name += fmt.Sprintf(" %s:%d", filepath.Base(pathOf(f.File)), f.Line)
			}
			functions[f] = &pprof.Function{
				ID: uint64(len(functions) + 1), Name: name, Filename: pathOf(f.File), StartLine: int64(f.Line),
			}
			out.Function, named[name] = append(out.Function, functions[f]), true
		}
		line := pprof.Line{Function: functions[f], Line: int64(site.Line.Line)}
		out.Location = append(out.Location, &pprof.Location{ID: uint64(i + 1), Mapping: bot, Line: []pprof.Line{line}})
		sample := &pprof.Sample{Value: []int64{site.Ops, site.PeakOps}}
		for ; i != match.NoCaller; i = p.Sites[i].Caller {
			sample.Location = append(sample.Location, out.Location[i])
		}
		out.Sample = append(out.Sample, sample)
	}
	return out.Compact().Write(w)
}

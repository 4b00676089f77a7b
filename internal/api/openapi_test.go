package api_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"testing"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/server/servertest"
	"github.com/football-code-arena/arena/internal/tournament"
)

type content map[string]struct {
	Schema  *jsonschema.Schema
	Example json.RawMessage
}

type openAPI struct {
	Servers []struct{ URL string }
	Paths   map[string]map[string]struct {
		Security    []any
		Parameters  []struct{ Name, In string }
		RequestBody *struct{ Content content }
		Responses   map[string]struct{ Content content }
	}
	Components struct{ Schemas map[string]*jsonschema.Schema }
}

// closed forbids the fields that a schema does not name, so that an undocumented one fails the test.
func closed(schema *jsonschema.Schema) {
	if schema.Items != nil {
		closed(schema.Items)
	}
	for _, property := range schema.Properties {
		schema.AdditionalProperties = &jsonschema.Schema{Not: &jsonschema.Schema{}}
		closed(property)
	}
}

func (d openAPI) validate(t *testing.T, what string, body content, text string) {
	t.Helper()
	schema := d.Components.Schemas[strings.TrimPrefix(body["application/json"].Schema.Ref, "#/components/schemas/")]
	closed(schema)
	var value any
	resolved, err := schema.Resolve(nil)
	if err == nil {
		err = json.Unmarshal([]byte(text), &value)
	}
	if err == nil {
		err = resolved.Validate(value)
	}
	if err != nil {
		t.Errorf("%s: %v\n%.400s", what, err, text)
	}
}

func TestEveryOperationAnswersAsItsOpenAPIDescriptionSays(t *testing.T) {
	t.Parallel()
	servertest.Each(t, func(t *testing.T, arena *servertest.Arena) {
		document := servertest.Decode[openAPI](arena.Get("/openapi.json"))
		if document.Servers[0].URL != arena.URL || len(document.Paths) < 15 {
			t.Fatalf("servers %v, %d paths", document.Servers, len(document.Paths))
		}

		// A team with something in every list, and a match with a forfeit, a warning, a log and a drawing.
		me := arena.NewTeam("Lions")
		me.Publish(bots.Tutorial)
		arena.NewTeam("Cubs").Publish(idle)
		arena.NewTeam("Owls").Publish(idle)
		id, err := arena.Organiser.Create(t.Context(), tournament.Plan{Name: "Cup", Format: bracket.RoundRobin})
		if err != nil {
			t.Fatal(err)
		}
		clumsy := `function decide(v) { console.log(1); arena.draw.line(0, 0, 1, 1); if (v.tick > 800) throw 1; return [{ player: 1, kick: v.ball.pos }] }`
		sim := servertest.Decode[apitypes.Simulation](me.Do(http.MethodPost, simulate,
			apitypes.SimulateRequest{Opponent: boss, Code: &clumsy}))
		arena.EndCooldowns()
		comparison := servertest.Decode[apitypes.CompareStarted](me.Do(http.MethodPost, "/api/agent/compare",
			apitypes.CompareRequest{Baseline: boss, Pairs: new(2), Code: &clumsy}))
		servertest.Eventually(t, "all have results", func() bool {
			return me.Status().Ladder.Rank != nil &&
				servertest.Decode[apitypes.CompareStatus](me.Get(comparison.URL)).Comparison != nil
		})
		me.Save(clumsy)
		fill := strings.NewReplacer(
			"matches/{id}", "matches/"+sim.MatchID, "compare/{id}",
			"compare/"+comparison.ID, "teams/{id}", "teams/"+me.ID,
			"tournaments/{id}", "tournaments/"+id, "{number}", "1", "{hash}", me.Status().Draft.Hash,
		)

		for path, operations := range document.Paths {
			for method, operation := range operations {
				method, what := strings.ToUpper(method), method+" "+path
				inPath := 0
				for _, parameter := range operation.Parameters {
					if parameter.In == "path" {
						inPath++
					}
				}
				if want := strings.Count(path, "{"); inPath != want {
					t.Errorf("%s describes %d path parameters", what, inPath)
				}
				var example any
				if operation.RequestBody != nil {
					example = string(operation.RequestBody.Content["application/json"].Example)
					document.validate(t, what+" example", operation.RequestBody.Content, example.(string))
				}

				arena.EndCooldowns()
				reply := me.Do(method, fill.Replace(path), example)
				described, ok := operation.Responses[strconv.Itoa(reply.Status)]
				if !ok {
					t.Fatalf("%s answered %d: %s", what, reply.Status, reply.Body)
				}
				document.validate(t, what, described.Content, reply.Body)

				keyless := arena.Do(method, fill.Replace(path), example)
				if (keyless.Status == http.StatusUnauthorized) != (len(operation.Security) == 1) {
					t.Errorf("%s answers %d without a key", what, keyless.Status)
				}
				if len(operation.Security) == 1 {
					document.validate(t, what+" error", operation.Responses["default"].Content, keyless.Body)
				}
			}
		}
	})
}

func TestTheDocumentAndTheServerAgreeOnNullsWholeNumbersAndOptionalInputs(t *testing.T) {
	t.Parallel()
	arena := servertest.Start(t)
	me, document := arena.NewTeam("Lions"), servertest.Decode[openAPI](arena.Get("/openapi.json"))
	if got := fmt.Sprint(document.Paths["/api/agent/draft"]["put"].Parameters); got != "[{note query} {baseHash query} {league query}]" {
		t.Errorf("saving a draft takes %s", got)
	}
	if got := fmt.Sprint(document.Paths["/api/matches/{id}"]["get"].Security); got != "[map[] map[teamKey:[]]]" {
		t.Errorf("a match is read with %s", got)
	}

	me.Publish(idle)
	const first = `"opponent":{"kind":"version","version":1.0,"key":null}`
	routes := map[string]string{
		"SaveRequest": "PUT /api/agent/draft", "SimulateRequest": "POST " + simulate,
		"CompareRequest": "POST /api/agent/compare",
	}
	for _, c := range []struct {
		schema, body string
		valid        bool
	}{
		{"SaveRequest", `{"code":null}`, false},
		{"SaveRequest", `{"code":"function decide() {}","note":null,"baseHash":null}`, true},
		{"SimulateRequest", `{` + first + `,"code":null,"side":null,"from":null,"profileRows":1e1}`, true},
		{"SimulateRequest", `{` + first + `,"profileRows":2.5}`, false},
		{"CompareRequest", `{"baseline":null}`, false},
		{"CompareRequest", `{"baseline":{"kind":"version","version":1},"opponents":null,"pairs":1.0}`, true},
	} {
		var value any
		resolved, err := document.Components.Schemas[c.schema].Resolve(nil)
		if err := errors.Join(err, json.Unmarshal([]byte(c.body), &value)); err != nil {
			t.Fatal(err)
		}
		arena.EndCooldowns()
		method, path, _ := strings.Cut(routes[c.schema], " ")
		reply, fault := me.Do(method, path, c.body), resolved.Validate(value)
		if (fault == nil) != c.valid || (reply.Status/100 == 2) != c.valid {
			t.Errorf("%s: the schema says %v, and the server %d %.200s", c.body, fault, reply.Status, reply.Body)
		}
	}
	arena.EndCooldowns()
	seed := servertest.Decode[apitypes.Simulation](me.Do(http.MethodPost, simulate, `{`+first+`,"seed":7.0}`)).Seed
	if seed != "7.0" {
		t.Errorf("the seed became %s", seed)
	}
	if drafts := servertest.Decode[apitypes.Drafts](me.Get("/api/agent/drafts?limit=2.0")).Drafts; len(drafts) != 2 {
		t.Errorf("%d drafts", len(drafts))
	}
}

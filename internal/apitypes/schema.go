package apitypes

import (
	"encoding/json"
	"reflect"
	"regexp"
	"strings"
	"time"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/league"
)

// Schema describes one of this package's types. Objects stay open to fields that later releases add.
func Schema(t reflect.Type) (*jsonschema.Schema, error) {
	schema, err := jsonschema.ForType(t, &jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[game.Optional[float64]](): {Type: "number"},
		reflect.TypeFor[game.Optional[int]]():     {Type: "integer"},
		reflect.TypeFor[game.Optional[bool]]():    {Type: "boolean"},
		reflect.TypeFor[From]():                   {Type: "object"},
		reflect.TypeFor[Seed]():                   {Types: []string{"string", "number"}},
		reflect.TypeFor[time.Time]():              {Type: "string", Format: "date-time"},
		reflect.TypeFor[game.Side](): {
			Types: []string{"string", "null"}, Enum: []any{"home", "away", nil},
		},
	}})
	if err != nil {
		return nil, err
	}
	tidy(schema)
	return schema, nil
}

// tidy corrects what reflection cannot know.
func tidy(schema *jsonschema.Schema) {
	if schema.Items != nil {
		schema.Type, schema.Types = "array", nil // a list is never null
		tidy(schema.Items)
	}
	if isEvent := schema.Properties["kicker"] != nil; isEvent {
		schema.Required = []string{"tick", "type"} // its type decides the rest
	}
	schema.AdditionalProperties = nil
	for name, property := range schema.Properties {
		if name == "league" {
			property.Description = strings.TrimSuffix("one of "+league.List(game.Leagues)+"; "+property.Description, "; ")
		}
		tidy(property)
	}
}

var embedded = regexp.MustCompile(`[A-Z]\w*Request\.`)

// FieldOf names the field of a request that had the wrong type. An embedded struct is no part of the JSON.
func FieldOf(wrong *json.UnmarshalTypeError) string {
	return embedded.ReplaceAllString(wrong.Field, "")
}

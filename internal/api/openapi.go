package api

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/google/jsonschema-go/jsonschema"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/respond"
)

type object = map[string]any

// document is an OpenAPI 3.1 description, lacking only the address of the server.
type document struct {
	root    object
	schemas map[string]*jsonschema.Schema
}

func newDocument(all []route) (*document, error) {
	d := &document{schemas: map[string]*jsonschema.Schema{}}
	paths := map[string]object{}
	for _, route := range all {
		operation, err := d.operation(route)
		if err != nil {
			return nil, fmt.Errorf("describe %s: %w", route.name, err)
		}
		if paths[route.path] == nil {
			paths[route.path] = object{}
		}
		paths[route.path][strings.ToLower(route.method)] = operation
	}
	d.root = object{
		"openapi": "3.1.0",
		"info": object{
			"title": "Football Code Arena", "version": "1", "description": "Start with /llms.txt. No route publishes.",
		},
		"paths": paths,
		"components": object{
			"schemas": d.schemas,
			"securitySchemes": object{
				"teamKey": object{"type": "http", "scheme": "bearer", "description": "The team's key, fk_..."},
			},
		},
	}
	return d, nil
}

func (d *document) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	root := maps.Clone(d.root)
	root["servers"] = []object{{"url": caller.Of(r.Context()).BaseURL}}
	respond.JSON(w, http.StatusOK, root)
}

func (d *document) operation(rt route) (object, error) {
	reply, err := d.content(rt.reply)
	if err != nil {
		return nil, err
	}
	failure, err := d.content(reflect.TypeFor[apitypes.Failure]())
	if err != nil {
		return nil, err
	}
	operation := object{
		"operationId": rt.name,
		"summary":     rt.summary,
		"responses": object{
			strconv.Itoa(rt.status): object{"description": http.StatusText(rt.status), "content": reply},
			"default":               object{"description": "An error, with a hint", "content": failure},
		},
	}
	if rt.keyed() {
		operation["security"] = []object{{"teamKey": []string{}}}
	} else if rt.readsKey {
		operation["security"] = []object{{}, {"teamKey": []string{}}}
	}
	if rt.example == "" {
		operation["parameters"], err = parameters(rt)
		return operation, err
	}

	body, err := d.content(rt.request)
	if err != nil {
		return nil, err
	}
	body["application/json"]["example"] = json.RawMessage(rt.example)
	declareNulls(d.schemas[rt.request.Name()])
	operation["requestBody"] = object{"required": true, "content": body}
	if rt.request != reflect.TypeFor[apitypes.SaveRequest]() {
		return operation, nil
	}
	body["text/plain"] = object{
		"schema": object{"type": "string", "description": "The bare source. The other fields then go in the query."},
	}
	fields, err := parameters(rt)
	fields = slices.DeleteFunc(fields, func(field object) bool { return field["name"] == "code" })
	for _, field := range fields {
		field["description"] = "Read only with a text/plain body."
	}
	operation["parameters"] = fields
	return operation, err
}

// declareNulls says how a body is read: null stands for an absent field, so only an optional one may be null.
func declareNulls(schema *jsonschema.Schema) {
	if schema.Items != nil {
		declareNulls(schema.Items)
	}
	for name, field := range schema.Properties {
		types := slices.DeleteFunc(append([]string{field.Type}, field.Types...), func(t string) bool {
			return t == "" || t == "null"
		})
		if !slices.Contains(schema.Required, name) {
			types = append(types, "null")
		}
		if field.Type, field.Types = "", types; len(types) == 1 {
			field.Type, field.Types = types[0], nil
		}
		declareNulls(field)
	}
}

// content adds a type's schema to the document, and returns a JSON body that refers to it.
func (d *document) content(t reflect.Type) (map[string]object, error) {
	schema, err := apitypes.Schema(t)
	d.schemas[t.Name()] = schema
	return map[string]object{"application/json": {"schema": object{"$ref": "#/components/schemas/" + t.Name()}}}, err
}

func parameters(rt route) ([]object, error) {
	schema, err := apitypes.Schema(rt.request)
	if err != nil {
		return nil, err
	}
	return apitypes.List(schema.PropertyOrder, func(name string) object {
		property := schema.Properties[name]
		if property.Type == "" {
			property.Type, property.Types = property.Types[len(property.Types)-1], nil // a URL has no null
		}
		if strings.Contains(rt.path, "{"+name+"}") {
			return object{"name": name, "in": "path", "required": true, "schema": property}
		}
		return object{"name": name, "in": "query", "schema": property}
	}), nil
}

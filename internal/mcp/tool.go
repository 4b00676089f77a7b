package mcp

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"runtime/debug"
	"slices"

	"github.com/google/jsonschema-go/jsonschema"
	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/respond"
)

// tool is one use case. Its arguments are the API's request, and its text is the API's reply or error.
type tool struct {
	name, description string
	readOnly          bool
	request           reflect.Type
	answer            func(ctx context.Context, c caller.Caller, arguments json.RawMessage) (any, error)
}

type useCase[Request, Reply any] = func(context.Context, caller.Caller, Request) (Reply, error)

// acting makes a tool. example is shown to a caller whose arguments have the wrong type.
func acting[Request, Reply any](name, description, example string, handle useCase[Request, Reply]) tool {
	return tool{
		name: name, description: description, request: reflect.TypeFor[Request](),
		answer: func(ctx context.Context, c caller.Caller, arguments json.RawMessage) (any, error) {
			var request Request
			if len(arguments) > 0 {
				err := apitypes.Decode(arguments, &request)
				if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
					return nil, problem.New(problem.BadRequest, "api.wrong_type", "field", apitypes.FieldOf(wrong),
						"example", example)
				}
				if err != nil {
					return nil, problem.New(problem.BadRequest, "api.wrong_type",
						"field", "arguments", "example", example)
				}
			}
			return handle(ctx, c, request)
		},
	}
}

// reading makes a tool that changes nothing, which a client may run without asking its user.
func reading[Request, Reply any](name, description, example string, handle useCase[Request, Reply]) tool {
	t := acting(name, description, example, handle)
	t.readOnly = true
	return t
}

func (t tool) describe() (*sdk.Tool, error) {
	schema, err := apitypes.Schema(t.request)
	if err != nil {
		return nil, fmt.Errorf("describe the tool %s: %w", t.name, err)
	}
	singleTypes(schema)
	if schema.Properties == nil {
		schema.Properties = map[string]*jsonschema.Schema{}
	}
	hints := &sdk.ToolAnnotations{ReadOnlyHint: t.readOnly, OpenWorldHint: new(false)}
	if !t.readOnly {
		hints.DestructiveHint = new(false)
	}
	return &sdk.Tool{Name: t.name, Description: t.description, InputSchema: schema, Annotations: hints}, nil
}

// singleTypes keeps one type for each field, which is shorter, and is all that some models' tool formats allow.
func singleTypes(schema *jsonschema.Schema) {
	if i := slices.IndexFunc(schema.Types, func(name string) bool { return name != "null" }); i >= 0 {
		schema.Type, schema.Types = schema.Types[i], nil
	}
	if schema.Items != nil {
		singleTypes(schema.Items)
	}
	for _, property := range schema.Properties {
		singleTypes(property)
	}
}

// call gives a refusal as a tool error, which the model gets to read, and not as an error of the protocol.
func (t tool) call(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
	c := visitOf(ctx).caller
	reply, failure := t.answerSafely(ctx, c, request.Params.Arguments)
	if failure != nil {
		reply = c.Failure(respond.Explain(ctx, failure))
	}
	text, isText := reply.(string)
	if !isText {
		encoded, err := encodeToFit(reply, c.Lang)
		if err != nil {
			return nil, err
		}
		text = string(encoded)
	}
	return result(text, failure != nil), nil
}

func result(text string, isError bool) *sdk.CallToolResult {
	return &sdk.CallToolResult{Content: []sdk.Content{&sdk.TextContent{Text: text}}, IsError: isError}
}

// answerSafely turns a panic into an error. The SDK calls tools on goroutines of its own, where net/http would not
// keep one from ending the server.
func (t tool) answerSafely(ctx context.Context, c caller.Caller, arguments json.RawMessage) (reply any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("the tool %s panicked: %v\n%s", t.name, cause, debug.Stack())
		}
	}()
	return t.answer(ctx, c, arguments)
}

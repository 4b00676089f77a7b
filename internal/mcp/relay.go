package mcp

import (
	"context"
	"errors"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/client"
	"github.com/football-code-arena/arena/internal/problem"
)

// Relay offers the tools over a transport until that closes, and has a server answer each call. It lists them without
// asking the server, so a stale key or a lost connection reaches the model as a tool's error, with its hint, and does
// not fail a start-up whose output nobody sees.
func Relay(ctx context.Context, to *client.Client, reader apitypes.Reader, transport sdk.Transport) error {
	forward := func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		answer, err := client.CallTool[sdk.CallToolResult](ctx, to, request.Params.Name, request.Params.Arguments)
		var failure apitypes.Failure
		if refusal, ok := errors.AsType[*client.Refusal](err); ok {
			failure.Error = refusal.Problem
		} else if explained, ok := errors.AsType[*problem.Error](err); ok {
			failure = reader.Failure(explained)
		} else if err != nil {
			return nil, err
		} else {
			return &answer, nil
		}
		text, err := encode(failure)
		return result(string(text), true), err
	}
	server, err := newServer(tools(nil, nil), func(tool) sdk.ToolHandler { return forward })
	if err != nil {
		return err
	}
	return server.Run(ctx, transport)
}

package mcp

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/football-code-arena/arena/internal/apitypes"
)

// Relay offers the tools over standard input and output until that closes, and has forward answer each call. It lists
// them without asking a server, so a stale key or a lost connection can reach the model as a Refusal, with its hint,
// and does not fail a start-up whose output nobody sees.
func Relay(ctx context.Context, forward sdk.ToolHandler) error {
	server, err := newServer(tools(nil, nil), func(tool) sdk.ToolHandler { return forward })
	if err != nil {
		return err
	}
	return server.Run(ctx, &sdk.StdioTransport{})
}

// Refusal is a failure as a tool's result.
func Refusal(failure apitypes.Failure) (*sdk.CallToolResult, error) {
	text, err := encode(failure)
	return result(string(text), true), err
}

package cli

import (
	"context"
	"errors"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/client"
	"github.com/football-code-arena/arena/internal/mcp"
	"github.com/football-code-arena/arena/internal/problem"
)

type mcpCommand struct{ teamFlags }

func (c mcpCommand) Run(ctx context.Context, t *terminal) error {
	server, err := c.connect(t)
	if err != nil {
		return err
	}
	forward := func(ctx context.Context, request *sdk.CallToolRequest) (*sdk.CallToolResult, error) {
		answer, err := client.CallTool[sdk.CallToolResult](ctx, server, request.Params.Name, request.Params.Arguments)
		if refusal, ok := errors.AsType[*client.Refusal](err); ok {
			return mcp.Refusal(apitypes.Failure{Error: refusal.Problem})
		}
		if explained, ok := errors.AsType[*problem.Error](err); ok {
			return mcp.Refusal(t.Failure(explained))
		}
		return &answer, err
	}
	if err := mcp.Relay(ctx, forward); ctx.Err() == nil {
		return err
	}
	return nil // a signal is one of the ways in which a client says that it has finished
}

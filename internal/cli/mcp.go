package cli

import (
	"context"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/football-code-arena/arena/internal/mcp"
)

type mcpCommand struct{ teamFlags }

func (c mcpCommand) Run(ctx context.Context, t *terminal) error {
	server, err := c.connect(t)
	if err != nil {
		return err
	}
	if err := mcp.Relay(ctx, server, t.Reader, &sdk.StdioTransport{}); ctx.Err() == nil {
		return err
	}
	return nil // a signal is one of the ways in which a client says that it has finished
}

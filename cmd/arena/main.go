// Arena is Football Code Arena: the server, the local referee and the operator's tools, in one program.
package main

import (
	"os"

	"github.com/football-code-arena/arena/internal/cli"
	"github.com/football-code-arena/arena/internal/sandbox"
)

func main() {
	sandbox.RunIfChild()
	os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
}

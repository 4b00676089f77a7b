// Arena is Football Code Arena: the server, the local referee and the operator's tools, in one program.
package main

import (
	"os"

	"github.com/football-code-arena/arena/internal/cli"
	_ "github.com/football-code-arena/arena/internal/sandbox/early" // a sandbox child never reaches main
)

func main() {
	os.Exit(cli.Main(os.Args[1:], os.Stdout, os.Stderr))
}

package cli

import (
	"cmp"
	"runtime/debug"
)

// Release is set by the linker in a release build.
var Release string

// release names this build.
func release() string {
	build, _ := debug.ReadBuildInfo() // a module's binary has it
	return cmp.Or(Release, nameBuild(build))
}

// nameBuild gives the commit of a build from a clone, or the version of one that go install fetched.
func nameBuild(build *debug.BuildInfo) string {
	settings := map[string]string{}
	for _, setting := range build.Settings {
		settings[setting.Key] = setting.Value
	}
	commit := settings["vcs.revision"]
	commit = commit[:min(len(commit), 12)]
	switch {
	case commit != "" && settings["vcs.modified"] == "true":
		return commit + "-dirty"
	case commit != "":
		return commit
	case build.Main.Version != "(devel)":
		return cmp.Or(build.Main.Version, "dev")
	}
	return "dev"
}

package web

// Patterns lists every route of the site.
func Patterns() []string { return new(site).router().patterns }

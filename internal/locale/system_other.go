//go:build !windows && !darwin

package locale

// systemLanguages is empty where the variables are the system's setting.
func systemLanguages() []string { return nil }

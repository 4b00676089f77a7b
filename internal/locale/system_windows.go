package locale

import "golang.org/x/sys/windows"

// systemLanguages are the user's display languages, since Windows sets no variable for them.
func systemLanguages() []string {
	tags, _ := windows.GetUserPreferredUILanguages(windows.MUI_LANGUAGE_NAME) // without them it is English
	return tags
}

package cli

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/script"
)

// memoryFile lies beside the bots that it is about. It holds team ids and hashes, and no secret.
const memoryFile = ".arena-sync.json"

// syncMemory is what pull and push remember, as it bears on one file and one team.
type syncMemory struct {
	path, file, teamID string
	// teams is what is stored. It goes by id, which outlasts a new key or address.
	teams map[string]teamMemory
}

type teamMemory struct {
	// Latest is the draft that this folder last pulled or pushed, and Pushed the one that it last pushed.
	Latest string                `json:"latest"`
	Pushed string                `json:"pushed,omitempty"`
	Files  map[string]fileMemory `json:"files"`
	// Main is the file that was last pushed from this folder, and BotText the textHash that bot.js had then.
	Main    string `json:"main,omitempty"`
	BotText string `json:"botText,omitempty"`
}

// fileMemory is the draft that a file was last the same as.
type fileMemory struct {
	Hash     string `json:"hash"`
	TextHash string `json:"textHash"`
}

// textHash is blind to what editors and git change by themselves: a byte order mark, line ends, a final newline.
func textHash(source string) string {
	return script.Hash(strings.TrimSpace(strings.ReplaceAll(strings.TrimPrefix(source, "\uFEFF"), "\r\n", "\n")))
}

func recall(botPath, teamID string) (*syncMemory, error) {
	m := &syncMemory{
		path: filepath.Join(filepath.Dir(botPath), memoryFile), file: filepath.Base(botPath), teamID: teamID,
		teams: map[string]teamMemory{},
	}
	stored, err := os.ReadFile(m.path)
	if errors.Is(err, fs.ErrNotExist) {
		return m, nil
	}
	if err != nil {
		return nil, err
	}
	if json.Unmarshal(stored, &m.teams) != nil || m.teams == nil {
		return nil, problem.New(problem.BadRequest, "shell.bad_memory", "file", m.path)
	}
	return m, nil
}

// syncedText is the file's textHash when it was last pulled or pushed, or "".
func (m *syncMemory) syncedText() string { return m.teams[m.teamID].Files[m.file].TextHash }

// baseHash is the draft that the file may replace, or "" if this folder has never met the team. Pulling someone's
// edit into another file does not make it this file's base; pushing another file from here is no one else's edit.
func (m *syncMemory) baseHash(current string) string {
	team := m.teams[m.teamID]
	if current == team.Pushed {
		return current
	}
	if file, known := team.Files[m.file]; known {
		return file.Hash
	}
	return team.Latest
}

func (m *syncMemory) pushed(source string) error {
	team := m.teams[m.teamID]
	team.Pushed = script.Hash(source)
	m.teams[m.teamID] = team
	return m.pulled(source)
}

// pulled stores that the file and the draft both hold this source.
func (m *syncMemory) pulled(source string) error {
	team := m.teams[m.teamID]
	if team.Files == nil {
		team.Files = map[string]fileMemory{}
	}
	team.Latest = script.Hash(source)
	team.Files[m.file] = fileMemory{Hash: team.Latest, TextHash: textHash(source)}
	m.teams[m.teamID] = team
	return m.save()
}

func (m *syncMemory) save() error {
	encoded, _ := json.MarshalIndent(m.teams, "", "  ") // plain data
	return os.WriteFile(m.path, append(encoded, '\n'), 0o666)
}

func botText() string {
	text, _ := readSource(botFile) // a missing file is as good as an empty one
	return textHash(text)
}

// folderFile is the file that a command means when it names none: the one last pushed from here, unless that is gone
// or bot.js has been worked on since.
func folderFile(teamID string) string {
	m, err := recall(botFile, teamID)
	if err != nil {
		return botFile
	}
	team := m.teams[teamID]
	if _, err := os.Stat(filepath.FromSlash(team.Main)); err != nil || team.BotText != botText() {
		return botFile
	}
	return filepath.FromSlash(team.Main)
}

// rememberFile makes a file the folder's own. It leaves alone a folder that has nothing to do with the bot.
func rememberFile(path, teamID string) error {
	if _, err := os.Stat(botFile); err != nil && !filepath.IsLocal(path) {
		return nil
	}
	m, err := recall(botFile, teamID)
	if err != nil {
		return err
	}
	team := m.teams[teamID]
	team.Main, team.BotText = filepath.ToSlash(path), botText()
	m.teams[teamID] = team
	return m.save()
}

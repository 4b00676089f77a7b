package apitypes

import "time"

// Team is all that an agent needs to know of its own team.
type Team struct {
	ID            string         `json:"id"`
	Name          string         `json:"name"`
	ActiveVersion *int           `json:"activeVersion"`
	Versions      []Version      `json:"versions" jsonschema:"the latest 100, oldest first"`
	Bosses        []BossProgress `json:"bosses"`
	Challenge     *Challenge     `json:"challenge" jsonschema:"the latest boss challenge"`
	Ladder        *Place         `json:"ladder"`
	Leagues       []TeamLeague   `json:"leagues" jsonschema:"every league; activeVersion, bosses, challenge and ladder above are the first's"`
	Draft         DraftSummary   `json:"draft"`
	Next          string         `json:"next" jsonschema:"what to do now"`
	NextLeague    string         `json:"nextLeague" jsonschema:"the league that next is about"`
}

// Advised returns the league that Next is about. A server from before leagues sends none, and has only the first.
func (t Team) Advised() TeamLeague {
	for _, in := range t.Leagues {
		if in.League == t.NextLeague {
			return in
		}
	}
	return TeamLeague{
		ActiveVersion: t.ActiveVersion, Bosses: t.Bosses, Ladder: t.Ladder, Challenge: t.Challenge,
		ReviewURL: t.Draft.ReviewURL,
	}
}

// TeamLeague is how a team stands in one league.
type TeamLeague struct {
	League        string         `json:"league"`
	ActiveVersion *int           `json:"activeVersion"`
	Bosses        []BossProgress `json:"bosses"`
	Ladder        *Place         `json:"ladder"`
	Challenge     *Challenge     `json:"challenge,omitempty" jsonschema:"my latest boss challenge"`
	ReviewURL     string         `json:"reviewUrl,omitempty" jsonschema:"where my owner publishes the draft in this league"`
}

// Leagues lists the leagues, lowest first.
type Leagues struct {
	Leagues []League `json:"leagues"`
}

// League is a set of rules, with its own bosses and ladder.
type League struct {
	League  string `json:"league"`
	Name    string `json:"name"`
	Summary string `json:"summary"`
}

// Version is published code.
type Version struct {
	Number      int       `json:"number"`
	League      string    `json:"league"`
	Hash        string    `json:"hash"`
	Note        string    `json:"note"`
	PublishedAt time.Time `json:"publishedAt"`
}

// VersionCode is one of my own versions in full.
type VersionCode struct {
	Version
	Code string `json:"code"`
}

// BossProgress says whether a team has cleared a boss.
type BossProgress struct {
	Key     string `json:"key"`
	Name    string `json:"name"`
	Cleared bool   `json:"cleared"`
}

// Challenge is one version's attempt at a boss.
type Challenge struct {
	Boss    string   `json:"boss"`
	Version int      `json:"version"`
	Status  string   `json:"status" jsonschema:"running, cleared or failed"`
	Points  float64  `json:"points"`
	Matches int      `json:"matches" jsonschema:"more than half as many points clears the boss"`
	Played  int      `json:"played" jsonschema:"matches so far"`
	Waiting *Waiting `json:"waiting,omitempty" jsonschema:"set while its status is running but its next match is held up"`
}

// Waiting is why queued work is not being done.
type Waiting struct {
	For     string `json:"for" jsonschema:"worker, matches or slow_matches"`
	Ahead   int    `json:"ahead" jsonschema:"how many challenges and ladder pairs come first"`
	Message string `json:"message"`
}

// Place is how a team's active version stands.
type Place struct {
	Rating      int  `json:"rating"`
	Uncertainty int  `json:"uncertainty" jsonschema:"one standard deviation"`
	Rank        *int `json:"rank" jsonschema:"null during placement"`
	Matches     int  `json:"matches"`
}

// DraftSummary is the draft without its code.
type DraftSummary struct {
	Hash      string    `json:"hash"`
	UpdatedAt time.Time `json:"updatedAt"`
	ReviewURL string    `json:"reviewUrl" jsonschema:"give this to the owner, who alone can publish"`
}

// Draft is the draft, exactly as it was saved.
type Draft struct {
	Code      string    `json:"code"`
	Hash      string    `json:"hash"`
	UpdatedAt time.Time `json:"updatedAt"`
}

// Drafts lists a team's drafts, newest first.
type Drafts struct {
	Drafts []DraftEntry `json:"drafts"`
}

// DraftEntry is a draft without its code.
type DraftEntry struct {
	Hash      string    `json:"hash"`
	Note      string    `json:"note"`
	UpdatedAt time.Time `json:"updatedAt"`
	SavedBy   string    `json:"savedBy,omitempty" jsonschema:"owner (on the site) or agent (with the key); absent if not known"`
	Current   bool      `json:"current,omitempty"`
	HasErrors bool      `json:"hasErrors,omitempty"`
}

// DraftsRequest asks for my latest drafts.
type DraftsRequest struct {
	Limit *int `json:"limit,omitempty" jsonschema:"20 by default"`
}

// Saved is the answer to saving a draft.
type Saved struct {
	Hash        string       `json:"hash"`
	Bytes       int          `json:"bytes"`
	Diagnostics []Diagnostic `json:"diagnostics"`
	ReviewURL   string       `json:"reviewUrl" jsonschema:"give this to the owner, who alone can publish"`
}

// Profile is what anyone may know of a team.
type Profile struct {
	ID            string         `json:"id"`
	Name          string         `json:"name"`
	League        string         `json:"league" jsonschema:"the one asked for, which all but versions, matches and leagues are about"`
	Leagues       []TeamLeague   `json:"leagues"`
	ActiveVersion *int           `json:"activeVersion"`
	Versions      []RatedVersion `json:"versions" jsonschema:"the latest 100, oldest first"`
	Bosses        []BossProgress `json:"bosses"`
	Ladder        *Place         `json:"ladder"`
	RatingHistory []RatingPoint  `json:"ratingHistory"`
	HeadToHead    []Rivalry      `json:"headToHead" jsonschema:"against the opponents met most, over all versions"`
	Matches       []MatchSummary `json:"matches" jsonschema:"the latest official ones"`
}

// RatedVersion is a version as the public sees it: without its note, which may describe the code.
type RatedVersion struct {
	Number      int       `json:"number"`
	League      string    `json:"league"`
	Hash        string    `json:"hash"`
	PublishedAt time.Time `json:"publishedAt"`
	Rating      int       `json:"rating"`
	Uncertainty int       `json:"uncertainty"`
	Matches     int       `json:"matches"`
}

// RatingPoint is a point of a rating chart.
type RatingPoint struct {
	Version     int       `json:"version"`
	Matches     int       `json:"matches"`
	Rating      int       `json:"rating"`
	Uncertainty int       `json:"uncertainty"`
	At          time.Time `json:"at"`
}

// Rivalry is a record against one team or boss.
type Rivalry struct {
	Name   string `json:"name"`
	TeamID string `json:"teamId,omitempty"`
	Boss   string `json:"boss,omitempty"`
	Wins   int    `json:"wins"`
	Draws  int    `json:"draws"`
	Losses int    `json:"losses"`
}

// Ladder is a page of the ladder.
type Ladder struct {
	League  string     `json:"league"`
	Teams   []Standing `json:"teams"`
	Total   int        `json:"total" jsonschema:"of ranked teams"`
	Placing []Standing `json:"placing" jsonschema:"teams that have no rank yet; on the first page only"`
}

// Standing is a team's line on the ladder.
type Standing struct {
	TeamID string `json:"teamId"`
	Name   string `json:"name"`
	Place
	Version       int `json:"version"`
	BossesCleared int `json:"bossesCleared"`
}

// Bosses lists the bosses, weakest first.
type Bosses struct {
	League string `json:"league"`
	Bosses []Boss `json:"bosses"`
}

// Boss is a built-in opponent.
type Boss struct {
	Key       string `json:"key"`
	Name      string `json:"name"`
	Lesson    string `json:"lesson"`
	Rating    int    `json:"rating"`
	ClearedBy int    `json:"clearedBy" jsonschema:"how many teams have cleared it"`
}

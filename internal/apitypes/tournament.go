package apitypes

import "time"

// Tournaments lists every tournament, latest first.
type Tournaments struct {
	Tournaments []TournamentSummary `json:"tournaments"`
}

// TournamentSummary is a tournament without its results.
type TournamentSummary struct {
	ID       string    `json:"id"`
	Name     string    `json:"name"`
	League   string    `json:"league"`
	Format   string    `json:"format" jsonschema:"round-robin, swiss or knockout"`
	Status   string    `json:"status" jsonschema:"scheduled, running, finished or cancelled"`
	Pairs    int       `json:"pairs" jsonschema:"in each tie"`
	Round    int       `json:"round" jsonschema:"the round being played, or the last that was"`
	Rounds   int       `json:"rounds"`
	StartsAt time.Time `json:"startsAt"`
	URL      string    `json:"url"`
	Sealed   bool      `json:"sealed,omitempty" jsonschema:"the host has rounds left to reveal; until then round is the last that was revealed"`
}

// TournamentRequest names a tournament and one of its rounds.
type TournamentRequest struct {
	ID    string `json:"id"`
	Round *int   `json:"round,omitempty" jsonschema:"the latest by default"`
}

// Tournament is a tournament as of one round.
type Tournament struct {
	TournamentSummary
	Standings []TournamentStanding `json:"standings" jsonschema:"after the round asked for, or the last finished one"`
	Ties      []Tie                `json:"ties" jsonschema:"of the round asked for"`
	Byes      []Contender          `json:"byes"`
}

// TournamentStanding is an entrant's line in the table.
type TournamentStanding struct {
	Rank int `json:"rank"`
	Contender
	Seeding      int     `json:"seeding"`
	Points       float64 `json:"points"`
	Wins         int     `json:"wins" jsonschema:"of ties"`
	Draws        int     `json:"draws"`
	Losses       int     `json:"losses"`
	Byes         int     `json:"byes"`
	GoalsFor     int     `json:"goalsFor"`
	GoalsAgainst int     `json:"goalsAgainst"`
	TieBreak     float64 `json:"tieBreak"`
	Withdrawn    bool    `json:"withdrawn,omitempty" jsonschema:"it was disabled during the tournament, and ranks last from that round on"`
}

// Tie is one meeting of two entrants.
type Tie struct {
	A        TieSide  `json:"a"`
	B        TieSide  `json:"b"`
	Decided  string   `json:"decided,omitempty" jsonschema:"points, goals, seeding, withdrawal or drawn; absent until it is over"`
	MatchIDs []string `json:"matchIds"`
}

// TieSide is how one entrant has done in a tie.
type TieSide struct {
	Contender
	Points    float64 `json:"points"`
	Goals     int     `json:"goals"`
	Won       bool    `json:"won"`
	Forfeits  int     `json:"forfeits,omitempty" jsonschema:"how many of the matches it forfeited"`
	Withdrawn bool    `json:"withdrawn,omitempty" jsonschema:"it withdrew before the tie was decided"`
}

package bracket

// circleRound returns one round, counted from 0, of a schedule in which everyone meets everyone once.
//
// The top seed stays put and meets the others from the lowest seed up, so that the top two meet last. The others stand
// in a circle, and those equally far to either side of the top seed's opponent meet each other.
func (r Rules) circleRound(round int) []meeting {
	circle := r.seats() - 1
	seatAt := func(offset int) int {
		seat := 1 + (2*circle-1-round+offset)%circle
		if seat == r.Entrants {
			return Nobody
		}
		return seat
	}
	meetings := []meeting{{0, seatAt(0)}}
	for offset := 1; offset <= circle/2; offset++ {
		meetings = append(meetings, meeting{seatAt(offset), seatAt(-offset)})
	}
	return meetings
}

package web

import (
	"fmt"
	"image/color"
	"net"
	"net/url"
	"slices"
	"strings"

	"github.com/boombuler/barcode/qr"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/host"
	"github.com/football-code-arena/arena/internal/problem"
)

// cardsPageSize is 30 sheets of paper.
const cardsPageSize = 240

// toCards answers a form that has made cards with a page that survives Back and a reload.
func (v *visit) toCards(action string, err error) error {
	if err != nil {
		return err
	}
	return v.redirect("/host/cards/" + action)
}

type cardsView struct {
	Action, Arena string
	Total         int
	Cards         []cardView
	Pages         []tab
	// Address is the one on the cards, and Addresses lead to the others that the server has.
	Address   string
	Addresses []tab
	// Unreachable says that Address works only on the server itself.
	Unreachable bool
}

type cardView struct {
	host.Card
	Code qrCode
}

// qrCode is drawn as one SVG path, in a square with this many modules on a side.
type qrCode struct {
	Side int
	Path string
}

func newQRCode(text string) (qrCode, error) {
	const margin = 4 // the blank border that a scanner needs
	code, err := qr.Encode(text, qr.M, qr.Auto)
	if err != nil {
		return qrCode{}, fmt.Errorf("draw a QR code: %w", err)
	}
	var path strings.Builder
	side := code.Bounds().Dx()
	for y := range side {
		for x := 0; x < side; x++ {
			from := x
			for x < side && color.GrayModel.Convert(code.At(x, y)) == (color.Gray{}) {
				x++
			}
			if x > from {
				fmt.Fprintf(&path, "M%d %dH%dv1H%[1]dz", from+margin, y+margin, x+margin)
			}
		}
	}
	return qrCode{side + 2*margin, path.String()}, nil
}

// isLocal reports whether an address means the reader's own machine.
func isLocal(origin string) bool {
	address, err := url.Parse(origin)
	if err != nil {
		return false
	}
	ip := net.ParseIP(address.Hostname())
	return address.Hostname() == "localhost" || ip.IsLoopback() || ip.IsUnspecified()
}

// teamAddresses lists where teams may reach the site, the likeliest first. A host who sits at the server has opened it
// as localhost, which is of no use on a card.
func (s *site) teamAddresses(v *visit) []string {
	if s.PublicURL != "" || !isLocal(v.BaseURL) || !s.Listening.IP.IsUnspecified() {
		return []string{v.BaseURL}
	}
	var origins []string
	own, _ := net.InterfaceAddrs() // without them, the page warns
	for _, address := range own {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			origins = append(origins, fmt.Sprintf("http://%s:%d", network.IP, s.Listening.Port))
		}
	}
	return append(origins, v.BaseURL)
}

func (s *site) showCards(v *visit) error {
	action := v.r.PathValue("action")
	cards, err := s.Operator.Cards(v.ctx, v.actor(), action)
	if err != nil {
		return err
	}
	if only := v.query("only"); only != "" {
		cards = slices.DeleteFunc(cards, func(card host.Card) bool { return card.ID != only })
	}
	if len(cards) == 0 {
		return problem.New(problem.NotFound, "host.no_cards")
	}
	page, err := v.listPage(len(cards), cardsPageSize)
	if err != nil {
		return err
	}
	origins := s.teamAddresses(v)
	view := cardsView{Action: action, Arena: v.arenaName(), Total: len(cards), Pages: page.Tabs}
	view.Address = origins[max(0, slices.Index(origins, v.query("address")))]
	view.Unreachable = isLocal(view.Address)
	if len(origins) > 1 {
		view.Addresses = apitypes.List(origins, func(origin string) tab {
			return tab{Label: origin, URL: v.linkTo("address", origin), Current: origin == view.Address}
		})
	}
	for _, card := range cards[page.From:page.To] {
		// The code holds no secret, since a phone keeps the addresses that it has scanned.
		code, err := newQRCode(view.Address + "/login?for=" + card.ID)
		if err != nil {
			return err
		}
		view.Cards = append(view.Cards, cardView{card, code})
	}
	return v.render("host-cards", view)
}

// sendCards has the columns that `arena admin team import` writes, and reads with --keep-credentials.
func (s *site) sendCards(v *visit) error {
	cards, err := s.Operator.Cards(v.ctx, v.actor(), v.r.PathValue("action"))
	if err != nil {
		return err
	}
	rows := apitypes.List(cards, func(card host.Card) []string { return []string{card.Name, card.Password, card.Key} })
	return v.sendSheet("teams.csv", append([][]string{{"name", "password", "key"}}, rows...))
}

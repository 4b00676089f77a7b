package spreadsheet

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"testing"

	"github.com/xuri/excelize/v2"

	"github.com/football-code-arena/arena/internal/locale"
)

// savedWorkbooks hold one roster, as each of these programs saved it.
var savedWorkbooks = []string{"openpyxl.xlsx", "libreoffice.xlsx"}

func readTestdata(t testing.TB, name string) []byte {
	t.Helper()
	raw, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return raw
}

// outcome is a roster's rows, or its refusal.
func outcome(t *testing.T, raw []byte) string {
	t.Helper()
	roster, err := ReadRoster(raw, "")
	if fault, ok := errors.AsType[*Error](err); ok {
		if chinese := fault.Message.In(locale.Chinese); !strings.HasSuffix(chinese, "。") || roster.Teams != nil {
			t.Errorf("refused with %v and, in Chinese, %q", roster.Teams, chinese)
		}
		return err.Error()
	}
	var rows []string
	for _, row := range roster.Teams {
		rows = append(rows, fmt.Sprintf("%d:%s", row.Number, row.Name))
	}
	return strings.Join(append(rows, roster.OtherSheets...), " ") + "."
}

func TestWorkbooksAreReadAsProgramsSaveThem(t *testing.T) {
	for _, name := range savedWorkbooks {
		if got := outcome(t, readTestdata(t, name)); got != "4:猛虎 6:Red Foxes 8:007 9:2027 Notes Last year." {
			t.Errorf("%s: %s", name, got)
		}
	}
}

// editor changes a workbook whose only sheet has "name" in A1 and "Alpha" in A2.
type editor struct {
	*excelize.File
	t *testing.T
}

func (e editor) must(err error) {
	if err != nil {
		e.t.Fatal(err)
	}
}

func (e editor) set(cell string, value any, format string) {
	e.must(e.SetCellValue("Sheet1", cell, value))
	if format != "" {
		style, err := e.NewStyle(&excelize.Style{CustomNumFmt: &format})
		e.must(errors.Join(err, e.SetCellStyle("Sheet1", cell, cell, style)))
	}
}

func (e editor) addSheet(name string, column ...any) {
	_, err := e.NewSheet(name)
	e.must(errors.Join(err, e.SetSheetCol(name, "A1", &column)))
}

func edited(t *testing.T, edit func(editor)) []byte {
	e := editor{excelize.NewFile(), t}
	e.set("A1", "name", "")
	e.set("A2", "Alpha", "")
	edit(e)
	saved, err := e.WriteToBuffer()
	e.must(err)
	return saved.Bytes()
}

func TestAWorkbookGivesWhatItsAuthorSeesOrSaysWhyNot(t *testing.T) {
	for want, edit := range map[string]func(editor){
		"2:Alpha 3:12345678901.": func(e editor) { e.set("A3", 12345678901, "") },
		"2:Alpha 3:3班.":          func(e editor) { e.set("A3", 3, `0"班"`) },
		"2:Alpha 3:100%.":        func(e editor) { e.set("A3", 1, "0%") },
		"2:Alpha 3:TRUE.":        func(e editor) { e.set("A3", true, "") },
		"2:Alpha 3:1E+5 4:NaN.":  func(e editor) { e.set("A3", "1E+5", ""); e.set("A4", "NaN", "") },
		"2:Alpha 9:a,b;c.":       func(e editor) { e.set("A9", " a,b;c ", ""); e.set("F9", "late", "") },
		"2:Alpha Notes.":         func(e editor) { e.addSheet("Notes", "Bring a laptop"); e.addSheet("Form", "team") },

		"cell A3 into a date":     func(e editor) { e.set("A3", 46082, "m-d") },
		"cell A4 into a date":     func(e editor) { e.set("A4", 0.1257, "h:mm") },
		"cell A5 into a date":     func(e editor) { e.set("A5", 110101200801011234.0, "") },
		"cell B2 into a date":     func(e editor) { e.set("B1", "password", ""); e.set("B2", 39448, "yyyy-mm-dd") },
		"Cell A3 has a formula":   func(e editor) { e.set("A3", "#N/A", "") },
		"Row 2 has a team but is": func(e editor) { e.must(e.SetRowVisible("Sheet1", 2, false)) },
		"Row 3 has nothing":       func(e editor) { e.set("B3", "Bo", "") },
		`"Sheet1" and "B" could`:  func(e editor) { e.addSheet("B", "队名", "猛虎") },
		"No sheet has a column":   func(e editor) { e.set("A1", "pupil", "") },
		"no teams below":          func(e editor) { e.set("A2", nil, "") },
		"The roster is empty":     func(e editor) { e.set("A1", nil, ""); e.set("A2", nil, "") },
		`"Sheet1", which is hidden`: func(e editor) {
			e.addSheet("Notes", "x")
			e.SetActiveSheet(1)
			e.must(e.SetSheetVisible("Sheet1", false))
		},
	} {
		if got := outcome(t, edited(t, edit)); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// repacked is a workbook with one part replaced or added.
func repacked(t *testing.T, name, content string) []byte {
	raw := edited(t, func(editor) {})
	parts, err := zip.NewReader(bytes.NewReader(raw), int64(len(raw)))
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, part := range parts.File {
		if part.Name != name {
			err = errors.Join(err, archive.Copy(part))
		}
	}
	part, created := archive.Create(name)
	_, written := io.WriteString(part, content)
	if err := errors.Join(err, created, written, archive.Close()); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestOddAndOversizedWorkbooks(t *testing.T) {
	sheet := func(rows string) []byte {
		return repacked(t, "xl/worksheets/sheet1.xml",
			`<worksheet xmlns="`+excelize.NameSpaceSpreadSheet.Value+`"><sheetData>`+
				`<row r="1"><c r="A1" t="inlineStr"><is><t>name</t></is></c></row>`+rows+`</sheetData></worksheet>`)
	}
	const ruby = `<row><c t="inlineStr"><is><r><t>猛</t></r><r><t>虎</t></r><rPh sb="0" eb="2"><t>měnghǔ</t></rPh></is></c></row>`
	for want, raw := range map[string][]byte{
		"2:猛虎.":                  sheet(ruby + `<row r="3"><c r="A3" t="str"><f>""</f><v></v></c></row>`),
		"2:ab.":                  sheet(`<row r="2"><c r="A2" t="str"><f>"a"&amp;"b"</f><v>ab</v></c></row>`),
		"Cell A3 has a formula":  sheet(ruby + `<row r="3"><c r="A3"><f>B3</f><v></v></c></row>`),
		"it is damaged":          sheet(ruby + `<row><c t="str"><v>R&D</v></c></row>` + ruby),
		"more than 5000 teams":   sheet(strings.Repeat(`<row><c><v>1</v></c></row>`, MaxRosterTeams+1)),
		"more than 500000 cells": sheet(strings.Repeat(`<row><c r="XFD2"/></row>`, 40)),
		"32 MB when unpacked":    repacked(t, "xl/media/image1.bmp", strings.Repeat("\x00", MaxUnpackedBytes)),
		"OpenDocument (.ods)":    repacked(t, "content.xml", ""),
		"needs a password":       []byte(compoundSignature + "\x00" + encryptedPart),
	} {
		if got := outcome(t, raw); !strings.Contains(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

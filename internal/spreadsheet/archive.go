package spreadsheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"github.com/xuri/excelize/v2"

	"github.com/football-code-arena/arena/internal/locale"
)

// The limits of a workbook, beyond those of any roster. A row counts as many cells as its last one is far to the right.
const (
	MaxUnpackedBytes = 32 << 20
	MaxWorkbookCells = 500_000
)

const (
	zipSignature = "PK\x03\x04"
	// compoundSignature starts an .xls file, and an .xlsx file that needs a password, which has an encryptedPart.
	compoundSignature = "\xD0\xCF\x11\xE0"
	encryptedPart     = "E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00a\x00g\x00e\x00"
)

// otherFormats are the zip files of other spreadsheets, by a part that only they have.
var otherFormats = map[string]string{
	"content.xml": "OpenDocument (.ods)", "Index/Document.iwa": "Numbers", "xl/workbook.bin": "Excel (.xlsb)",
	"word/document.xml": "Word (.docx)",
}

var errDamaged = &Error{locale.M("spreadsheet.damaged")}

func isWorkbook(raw []byte) bool {
	return bytes.HasPrefix(raw, []byte(zipSignature)) || bytes.HasPrefix(raw, []byte(compoundSignature))
}

// vetWorkbook refuses a file that is not an .xlsx workbook within the limits, before the library spends memory on it.
func vetWorkbook(raw []byte) error {
	if bytes.HasPrefix(raw, []byte(compoundSignature)) {
		if bytes.Contains(raw, []byte(encryptedPart)) {
			return &Error{locale.M("spreadsheet.encrypted")}
		}
		return &Error{locale.M("spreadsheet.other_format", "format", "Office 97-2003 / WPS (.xls, .et)")}
	}
	parts, err := zip.NewReader(bytes.NewReader(raw), int64(len(raw)))
	if err != nil {
		return errDamaged
	}
	var unpacked uint64
	for _, part := range parts.File {
		if format := otherFormats[part.Name]; format != "" {
			return &Error{locale.M("spreadsheet.other_format", "format", format)}
		}
		// Package zip fails on a part that is longer than it says.
		if unpacked += min(part.UncompressedSize64, MaxUnpackedBytes+1); unpacked > MaxUnpackedBytes {
			return &Error{locale.M("spreadsheet.unpacks_too_large", "megabytes", MaxUnpackedBytes>>20)}
		}
	}
	cellsLeft := MaxWorkbookCells
	for _, part := range parts.File {
		if strings.Contains(part.Name, "worksheets") && strings.HasSuffix(part.Name, ".xml") {
			if cellsLeft, err = countCells(part, cellsLeft); err != nil {
				return err
			}
		}
	}
	return nil
}

// countCells takes a sheet's cells from those that are left. It also finds broken XML, at which the library's row
// reader would stop as if the sheet ended there.
func countCells(part *zip.File, left int) (int, error) {
	content, err := part.Open()
	if err != nil {
		return 0, errDamaged
	}
	defer content.Close()
	for decoder, width := xml.NewDecoder(content), 0; left >= 0; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return left, nil
		}
		if err != nil {
			return 0, errDamaged
		}
		switch element, _ := token.(xml.StartElement); element.Name.Local {
		case "row":
			width = 0
		case "c":
			wider := max(width+1, columnOfCell(element))
			left, width = left-(wider-width), wider
		}
	}
	return 0, &Error{locale.M("spreadsheet.too_many_cells", "limit", MaxWorkbookCells)}
}

// columnOfCell counts from 1. It is less for a cell that does not say where it is, and so follows the one before.
func columnOfCell(cell xml.StartElement) (column int) {
	for _, attribute := range cell.Attr {
		if attribute.Name.Local == "r" {
			column, _, _ = excelize.CellNameToCoordinates(attribute.Value)
		}
	}
	return column
}

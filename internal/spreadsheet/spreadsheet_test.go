package spreadsheet

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/football-code-arena/arena/internal/locale"
)

const (
	gbkRoster     = "\xb6\xd3\xc3\xfb\r\n\xc3\xcd\xbb\xa2\r\n"       // 队名, 猛虎
	utf16LERoster = "\xff\xfe\x1f\x96\x0d\x54\n\x00\x1b\x73\x4e\x86" // the same
	utf16BERoster = "\xfe\xff\x96\x1f\x54\x0d\x00\n\x73\x1b\x86\x4e"
)

var readable = []struct{ name, file, encoding, want string }{
	{"one column", "name\nAlpha\n猛虎", "", "2:Alpha 3:猛虎"},
	{"BOM and CRLF", "\uFEFFTEAM\r\nAlpha\r\n", "", "2:Alpha"},
	{"CR alone", "Name\rAlpha\rBeta\r", "", "2:Alpha 3:Beta"},
	{"GBK", gbkRoster, "GBK", "2:猛虎"},
	{"UTF-16 LE", utf16LERoster, "", "2:猛虎"},
	{"UTF-16 BE", utf16BERoster, "", "2:猛虎"},
	{"a BOM overrides the flag", "\uFEFF队名\n猛虎", "gbk", "2:猛虎"},
	{"Western Excel", "name\nK\xf6ln", "windows-1252", "2:Köln"},
	{"semicolons", "No;Team name;Fee\n1;Alpha, Inc;1,5\n", "", "2:Alpha, Inc"},
	{"quoted semicolons", "\"No\";\"Name\"\n\"1\";\"Alpha\"\n", "", "2:Alpha"},
	{"tabs and an empty cell", "no\tname\n\tAlpha\n", "", "2:Alpha"},
	{"full-width commas", "序号，队伍名称\n1，猛虎\n", "", "2:猛虎"},
	{"one column keeps other separators", "队名\n你好，世界\na;b\n", "", "2:你好，世界 3:a;b"},
	{"a separator line is no row", "sep=|\r\nno|name\r\n1|Alpha\r\n", "", "2:Alpha"},
	{"title and empty rows", "Cup, 2027;;\n\n;;\nno;name;\n1;Alpha;\n\n ; ;\n2;Beta;\n;;\n", "", "5:Alpha 8:Beta"},
	{"a title that is a heading", "Teams,\nno,name\n1,Alpha\n", "", "3:Alpha"},
	{"a title in quotes", "\"Spring\" Cup\nname\nAlpha\n", "", "3:Alpha"},
	{"stray spaces", " no , 队　名 \n1,　猛虎\u00a0\u200b\n2, \"B, C\" \n", "", "2:猛虎 3:B, C"},
	{"a form's heading", "提交时间,1、队名（必填）\n9:00,猛虎\n", "", "2:猛虎"},
	{"full-width letters", "ＴＥＡＭ_Name *\nAlpha\n", "", "2:Alpha"},
	{"a certain heading wins", "Name,Team,Team Name\nAda,1,Alpha\n", "", "2:Alpha"},
	{"team numbers", "Team #,Name\n1,Alpha\n", "", "2:Alpha"},
	{"line breaks in a cell", "name,members\nAlpha,\"Ada\n\nBo\"\nBeta,Cy\n", "", "2:Alpha 3:Beta"},
	{"quotes", "name\n\"The \"\"A\"\" Team\"\nThe \"B\" Team\nC\n", "", `2:The "A" Team 3:The "B" Team 4:C`},
	{"a repeated header", "name,class\nAlpha,1\n\nname,class\nBeta,2\n", "", "2:Alpha 5:Beta"},
	{"headings as data", "name,kind\nAlpha,team\nTeam,solo\nTeam 1,team\n", "", "2:Alpha 3:Team 4:Team 1"},
	{"a code fence", "```csv\nname\nTotal\nAlpha\n```\n", "", "3:Total 4:Alpha"},
	{"short rows", "name,note\nAlpha\nBeta,,,\n", "", "2:Alpha 3:Beta"},
}

func TestRostersAreReadAsPeopleSaveThem(t *testing.T) {
	for _, c := range readable {
		roster, err := ReadRoster([]byte(c.file), c.encoding)
		rows := roster.Teams
		var got []string
		for _, row := range rows {
			got = append(got, fmt.Sprintf("%d:%s", row.Number, row.Name))
		}
		if err != nil || strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, %v; want %q", c.name, got, err, c.want)
		}
	}
}

func TestARefusalNamesItsCause(t *testing.T) {
	for _, c := range []struct{ file, encoding, want string }{
		{"\uFEFF\r\n", "", "is empty"},
		{gbkRoster, "", "--encoding gbk"},
		{"\uFEFFname\n\xc3\xcd", "", "--encoding gbk"},
		{"n\x00a\x00m\x00e\x00", "", "not UTF-8 or UTF-16"},
		{"name\n猛虎\n", "gbk", "Leave out --encoding"},
		{"name\n\xff\n", "gbk", "not gbk text"},
		{"name\nAlpha", "klingon", `no encoding called "klingon"`},
		{"PK\x03\x04\x14\x00", "", "damaged"},
		{"\xD0\xCF\x11\xE0\xA1\xB1", "gbk", ".xls, .et"},
		{"Alpha\nBeta\n", "", "no column called name"},
		{"姓名,学号\n张三,1\n", "", "no column called name"},
		{"Cup\nName,Team\nAda,Alpha\n", "", `Row 2: both "Name" and "Team"`},
		{"Teams\nname\nAlpha\n", "", "Rows 1 and 2 both"},
		{"Name:,Spring Cup\nDate:,May\n\nNo,Team\n1,Alpha\n", "", "Rows 1 and 4 both"},
		{"name\nAlpha\nRed;Team\nBeta\n", "", "Rows 1 and 3 both"},
		{"队名,人数\n猛虎,3\n合计,3\n", "", "Row 3 looks like a total"},
		{"\nname\n,\n", "", "no teams below its header in row 2"},
		{"name,captain\nAlpha,Ada\n\n ,Bo\n", "", "Row 4 has nothing"},
		{"no,name\n1\n", "", "Row 2 has nothing"},
		{"name,note\nAlpha,\"oops\nBeta,x\n", "", "Row 2 has a quotation mark"},
		{"name,note\nAlpha,\"oops\nBeta,\"x\"\n", "", "Row 2 has a quotation mark"},
		{"name\nAlpha, Inc\n", "", "Row 2 has more cells"},
		{"队名，队长\n猛虎,张三\n", "", "Row 2 seems to use another separator"},
		{"name\n" + strings.Repeat("A\n", MaxRosterTeams+1), "", "more than 5000 teams"},
		{strings.Repeat("\n", MaxRosterBytes+1), "", "larger than 4 MB"},
	} {
		roster, err := ReadRoster([]byte(c.file), c.encoding)
		rows := roster.Teams
		var fault *Error
		if rows != nil || !errors.As(err, &fault) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%.50q: got %v, %v; want %q", c.file, rows, err, c.want)
		} else if chinese := fault.Message.In(locale.Chinese); !strings.HasSuffix(chinese, "。") {
			t.Errorf("%.50q: in Chinese, %q", c.file, chinese)
		}
	}
}

func TestFormulasStayTextAndNumbersStayNumbers(t *testing.T) {
	var out bytes.Buffer
	err := Write(&out, [][]string{
		{"=1+1", "+x", "-x", "@x", " =1", "\t=1", "＝1", "-3+4", "a;=1"},
		{"-3", "-0.5", "12", "猛虎", "a-b", "a,\"b\"", ""},
	})
	want := "\uFEFF'=1+1,'+x,'-x,'@x,' =1,'\t=1,'＝1,'-3+4,a;'=1\r\n-3,-0.5,12,猛虎,a-b,\"a,\"\"b\"\"\",\r\n"
	if err != nil || out.String() != want {
		t.Errorf("got %q, %v", out.String(), err)
	}
}

func TestAnExportCanBeImported(t *testing.T) {
	table, want := [][]string{{"rank", "name"}}, []Row{}
	for i, name := range []string{"=1+1", "-3", "'quoted'", "a;-)", "猛虎，下山", `"A", B`} {
		table, want = append(table, []string{fmt.Sprint(i), name}), append(want, Row{Number: i + 2, Name: name})
	}
	var out bytes.Buffer
	if err := Write(&out, table); err != nil {
		t.Fatal(err)
	}
	if got, err := ReadRoster(out.Bytes(), ""); err != nil || !slices.Equal(got.Teams, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func FuzzReadRoster(f *testing.F) {
	for _, c := range readable {
		f.Add([]byte(c.file), c.encoding)
	}
	for _, saved := range savedWorkbooks {
		f.Add(readTestdata(f, saved), "")
	}
	f.Fuzz(func(t *testing.T, raw []byte, encoding string) {
		roster, err := ReadRoster(raw, encoding)
		rows := roster.Teams
		var fault *Error
		if errors.As(err, &fault) == (len(rows) > 0) {
			t.Fatalf("got %v and %v", rows, err)
		}
		previous := 1
		for _, row := range rows {
			if row.Number <= previous || row.Name == "" || strings.ContainsRune(row.Name, '\uFFFD') {
				t.Fatalf("after row %d came %+v", previous, row)
			}
			previous = row.Number
		}
	})
}

package report

import (
	_ "embed" // for the page
	"html/template"
	"io"
)

//go:embed page.html
var pageText string

type section struct {
	Name, Summary string
	Layouts       [][2]string // names and summaries
	Charts        []chart
	Tables        []table
}

// WriteHTML writes one page that needs no other file and runs no script.
func (r *Report) WriteHTML(out io.Writer) error {
	layoutOf := func(row Row) string { return row.Layout }
	colorOf := map[string]string{}
	for i, rows := range split(r.Rows, layoutOf) {
		colorOf[rows[0].Layout] = colors[i%len(colors)]
	}
	var sections []section
	for _, rows := range split(r.Rows, func(row Row) string { return row.Workload }) {
		s := section{Name: rows[0].Workload, Summary: r.summaries[Case{Workload: rows[0].Workload}]}
		for _, layout := range split(rows, layoutOf) {
			s.Layouts = append(s.Layouts, [2]string{layout[0].Layout, r.summaries[Case{Workload: s.Name, Layout: layout[0].Layout}]})
		}
		for _, state := range split(rows, func(row Row) string { return row.State }) {
			s.Charts = append(s.Charts, newChart(state, colorOf))
		}
		for _, group := range split(rows, groupOf) {
			s.Tables = append(s.Tables, r.tableOf(group))
		}
		sections = append(sections, s)
	}
	return template.Must(template.New("page").Parse(pageText)).Execute(out, struct {
		Machine  Machine
		Sections []section
	}{r.Machine, sections})
}

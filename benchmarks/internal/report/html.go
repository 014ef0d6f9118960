package report

import (
	_ "embed" // for the page
	"html/template"
	"io"
)

//go:embed page.html
var pageText string

// section is the part of the page for one workload.
type section struct {
	Name, Summary string
	Layouts       [][2]string // names and summaries
	Charts        []chart
	Tables        []table
}

// WriteHTML writes one page that needs no other file and runs no script.
func (r *Report) WriteHTML(out io.Writer) error {
	colorOf := map[string]string{}
	for i, rows := range groupBy(r.Rows, layoutOf) {
		colorOf[rows[0].Layout] = colors[i%len(colors)]
	}

	page := struct {
		Machine  Machine
		Answer   answer
		Sections []section
	}{Machine: r.Machine, Answer: r.answer(colorOf)}
	for _, rows := range groupBy(r.Rows, func(row Row) string { return row.Workload }) {
		page.Sections = append(page.Sections, r.sectionOf(rows, colorOf))
	}
	return template.Must(template.New("page").Parse(pageText)).Execute(out, page)
}

func (r *Report) sectionOf(rows []Row, colorOf map[string]string) section {
	workload := rows[0].Workload
	s := section{Name: workload, Summary: r.summaries[Case{Workload: workload}]}
	for _, group := range groupBy(rows, layoutOf) {
		layout := group[0].Layout
		s.Layouts = append(s.Layouts, [2]string{layout, r.summaries[Case{Workload: workload, Layout: layout}]})
	}
	for _, group := range groupBy(rows, func(row Row) string { return row.State }) {
		s.Charts = append(s.Charts, newChart(group, colorOf))
	}
	for _, group := range groupBy(rows, groupOf) {
		s.Tables = append(s.Tables, r.tableOf(group))
	}
	return s
}

func layoutOf(row Row) string { return row.Layout }

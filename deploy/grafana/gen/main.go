// Gen writes the Grafana dashboards. It is no part of the roundhouse binary.
// Run it with `go generate ./deploy/...`.
package main

//go:generate go run .

import (
	"encoding/json"
	"fmt"
	"log"
	"os"
	"path/filepath"
	"strings"

	"github.com/grafana/grafana-foundation-sdk/go/common"
	"github.com/grafana/grafana-foundation-sdk/go/dashboard"
	"github.com/grafana/grafana-foundation-sdk/go/prometheus"
	"github.com/grafana/grafana-foundation-sdk/go/stat"
	"github.com/grafana/grafana-foundation-sdk/go/timeseries"
)

const folder = "../dashboards"

func main() {
	for _, b := range boards() {
		data, err := b.json()
		if err == nil {
			err = os.WriteFile(b.file(), data, 0o644)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}

// board is a dashboard: a line of figures, and rows of graphs under it.
type board struct {
	title   string
	figures []panel
	rows    []row
}

type row struct {
	title  string
	graphs []panel
}

type panel struct {
	title, unit, about string
	queries            []query
}

type query struct{ legend, expr string }

func show(title, unit, about string, queries ...query) panel {
	return panel{title, unit, about, queries}
}

func (b board) file() string { return filepath.Join(folder, strings.ToLower(b.title)+".json") }

// json uses the classic schema, which is the one that provisioning from files
// takes without a feature toggle.
//
//nolint:staticcheck // The SDK marks that schema as deprecated.
func (b board) json() ([]byte, error) {
	const width, tag = 24, "roundhouse"
	source := common.DataSourceRef{Type: new("prometheus"), Uid: new("${datasource}")}
	d := dashboard.NewDashboardBuilder("Roundhouse: "+b.title).
		Uid("roundhouse-"+strings.ToLower(b.title)).Tags([]string{tag}).
		Time("now-1h", "now").Refresh("10s").Tooltip(dashboard.DashboardCursorSyncCrosshair).
		WithVariable(dashboard.NewDatasourceVariableBuilder("datasource").Label("Data source").Type("prometheus")).
		Link(dashboard.NewDashboardLinkBuilder("Roundhouse").Type(dashboard.DashboardLinkTypeDashboards).Tags([]string{tag}).KeepTime(true))
	id := uint32(0)
	nextID := func() uint32 { id++; return id }

	for _, p := range b.figures {
		figure := stat.NewPanelBuilder().Id(nextID()).Title(p.title).Description(p.about).Unit(p.unit).Datasource(source).
			Span(uint32(width / len(b.figures))).Height(4).
			ColorMode(common.BigValueColorModeNone).GraphMode(common.BigValueGraphModeNone).Decimals(0).Orientation(common.VizOrientationAuto).
			ReduceOptions(common.NewReduceDataOptionsBuilder().Calcs([]string{"lastNotNull"}))
		for i, q := range p.queries {
			figure.WithTarget(q.target(i).Instant())
		}
		d.WithPanel(figure)
	}
	for _, r := range b.rows {
		d.WithRow(dashboard.NewRowBuilder(r.title).Id(nextID()))
		across := 3
		if len(r.graphs)%3 != 0 {
			across = 2
		}
		for _, p := range r.graphs {
			graph := timeseries.NewPanelBuilder().Id(nextID()).Title(p.title).Description(p.about).Unit(p.unit).Datasource(source).
				Span(uint32(width / across)).Height(8).Min(0).FillOpacity(10).
				Tooltip(common.NewVizTooltipOptionsBuilder().Mode(common.TooltipDisplayModeMulti).Sort(common.SortOrderDescending)).
				Legend(common.NewVizLegendOptionsBuilder().ShowLegend(true).
					DisplayMode(common.LegendDisplayModeList).Placement(common.LegendPlacementBottom).Calcs([]string{}))
			for i, q := range p.queries {
				graph.WithTarget(q.target(i).Range())
			}
			d.WithPanel(graph)
		}
	}
	built, err := d.Build()
	if err != nil {
		return nil, fmt.Errorf("dashboard %s: %w", b.title, err)
	}
	data, err := json.MarshalIndent(built, "", "  ")
	return append(data, '\n'), err
}

func (q query) target(i int) *prometheus.DataqueryBuilder {
	return prometheus.NewDataqueryBuilder().RefId(string(rune('A' + i))).Expr(q.expr).LegendFormat(q.legend)
}

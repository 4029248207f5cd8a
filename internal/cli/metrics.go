package cli

import (
	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"
)

func measureBuild(reg prometheus.Registerer) {
	promauto.With(reg).NewGauge(prometheus.GaugeOpts{
		Name: "roundhouse_build_info", Help: "Always 1, with the version of this process.",
		ConstLabels: prometheus.Labels{"version": buildVersion()},
	}).Set(1)
}

func measureReadiness(reg prometheus.Registerer, check func() error) {
	promauto.With(reg).NewGaugeFunc(prometheus.GaugeOpts{
		Name: "roundhouse_ready", Help: "1 if the role can do its work; 0 while it starts, drains, stands by or is in trouble.",
	}, func() float64 {
		if check() != nil {
			return 0
		}
		return 1
	})
}

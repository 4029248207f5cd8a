apiVersion: 1
providers:
  - name: Roundhouse
    folder: Roundhouse
    type: file
    options:
      path: /etc/grafana/dashboards

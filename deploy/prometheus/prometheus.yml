global:
  scrape_interval: 10s
  evaluation_interval: 10s

rule_files: [alerts.yml]

scrape_configs:
  - job_name: roundhouse
    # Compose's DNS answers a service's name with every one of its containers.
    dns_sd_configs:
      - names: [proxy, lobby, gamesrv, api]
        type: A
        port: 8080
        refresh_interval: 10s
    # Processes on other hosts.
    file_sd_configs:
      - files: ["*.targets.yml"]
    relabel_configs:
      - {source_labels: [__meta_dns_name], target_label: service}

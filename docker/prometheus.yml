global:
  scrape_interval: 5s

scrape_configs:
  - job_name: footfall
    static_configs:
      - targets: ["server:27501"]

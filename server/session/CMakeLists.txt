footfall_library(footfall_session FAST FOLDERS ../replication
  PUBLIC footfall_sim footfall_transport
  PRIVATE footfall_link footfall_pilot footfall_scene footfall_schema)

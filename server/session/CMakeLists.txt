footfall_library(footfall_session FAST FOLDERS ../replication
  PUBLIC footfall_sim footfall_transport footfall_nav
  PRIVATE footfall_link footfall_scene footfall_schema)

footfall_library(footfall_replay
  PUBLIC footfall_archive footfall_level footfall_report footfall_tuning PRIVATE Threads::Threads)
footfall_commands(footfall_replay replay)

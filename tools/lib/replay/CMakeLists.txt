footfall_library(footfall_replay
  PUBLIC footfall_archive footfall_level footfall_report footfall_tuning Threads::Threads)

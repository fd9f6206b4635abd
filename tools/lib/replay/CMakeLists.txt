footfall_library(footfall_replay
  PUBLIC footfall_archive footfall_game footfall_report Threads::Threads)

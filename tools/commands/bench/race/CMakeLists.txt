footfall_library(footfall_race FAST PUBLIC footfall_sim PRIVATE bullet)

footfall_library(footfall_pilot FAST PUBLIC footfall_sim)

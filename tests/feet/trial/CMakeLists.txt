footfall_library(footfall_foot_trial FAST FOLDERS ../../sim/yard PUBLIC footfall_sim)

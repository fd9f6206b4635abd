footfall_library(footfall_explore FAST PUBLIC footfall_sim PRIVATE footfall_nav Threads::Threads)

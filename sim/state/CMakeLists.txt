footfall_library(footfall_state FAST PUBLIC footfall_math expected PRIVATE footfall_text xxhash)

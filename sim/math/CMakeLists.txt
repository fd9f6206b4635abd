footfall_library(footfall_math FAST)

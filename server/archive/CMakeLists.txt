footfall_library(footfall_archive PUBLIC footfall_recording PRIVATE Threads::Threads)

footfall_add_folders()

# Last, because it gathers the libraries of the folders above.
add_subdirectory(capi/package)

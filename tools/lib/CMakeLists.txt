footfall_add_folders()

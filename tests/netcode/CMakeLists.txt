footfall_test(netcode_test footfall_test_stage footfall_scene footfall_schema FOLDERS ../snapshot)

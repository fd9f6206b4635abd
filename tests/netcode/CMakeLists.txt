footfall_test(test_netcode footfall_test_stage footfall_scene footfall_schema FOLDERS ../snapshot)

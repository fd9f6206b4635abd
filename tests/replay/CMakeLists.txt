footfall_test(replay_tests footfall_scenario footfall_test_process FOLDERS ../scenario)

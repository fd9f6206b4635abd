footfall_test(replay_test footfall_archive footfall_scenario footfall_test_process FOLDERS ../scenario)

footfall_test(games_test footfall_archive footfall_test_process footfall_http fmt::fmt nlohmann_json::nlohmann_json)

footfall_test(host_test footfall_host footfall_http footfall_playground footfall_socket
  footfall_capi footfall_game footfall_schema
  footfall_test_process nlohmann_json::nlohmann_json spdlog::spdlog PkgConfig::sodium
  FOLDERS ../hub ../serve ../transport)

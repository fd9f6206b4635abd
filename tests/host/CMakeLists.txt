footfall_test(host_test footfall_host footfall_http footfall_playground footfall_socket
              nlohmann_json::nlohmann_json spdlog::spdlog)

# footfall_fuzzer(<name> <library>...) builds <name>.cpp as fuzz_<name>. With FOOTFALL_FUZZ, that is
# a libFuzzer program; otherwise it is a test that runs each file of inputs/<name>.
function(footfall_fuzzer name)
  add_executable(fuzz_${name} ${name}.cpp)
  footfall_configure(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE ${ARGN})
  set_property(GLOBAL APPEND PROPERTY FOOTFALL_FUZZERS fuzz_${name})
  if(FOOTFALL_FUZZ)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_compile_options(fuzz_${name} PRIVATE -O0)
    target_link_libraries(fuzz_${name} PRIVATE fuzz_runner)
    add_test(NAME "fuzz: ${name} survives its saved inputs"
             COMMAND fuzz_${name} "${CMAKE_CURRENT_SOURCE_DIR}/inputs/${name}")
  endif()
endfunction()

add_library(fuzz_runner OBJECT run_inputs.cpp)
footfall_configure(fuzz_runner)
target_compile_options(fuzz_runner PRIVATE -O0)

# Levels
footfall_fuzzer(level_file footfall_level)

# Transport
footfall_fuzzer(datagram footfall_transport)
footfall_fuzzer(token footfall_transport PkgConfig::sodium)

# Sessions and snapshots
footfall_fuzzer(session_payloads footfall_test_network)
footfall_fuzzer(client_payloads footfall_test_network footfall_scene)
footfall_fuzzer(packed_snapshots footfall_test_network)

# Recordings and scenarios
footfall_fuzzer(cooked_level footfall_scene footfall_sim)
footfall_fuzzer(recording footfall_recording footfall_scene)
footfall_fuzzer(scenario footfall_scenario footfall_toml)
footfall_fuzzer(world footfall_test_network)

# Scripts
footfall_fuzzer(sandbox footfall_toy_host)
footfall_fuzzer(script footfall_workout)
footfall_fuzzer(script_api footfall_workout)
footfall_fuzzer(message footfall_test_network footfall_scene)
footfall_fuzzer(game_folder footfall_test_network footfall_game footfall_explore_command footfall_explore)

# Backends
footfall_fuzzer(control_request footfall_host footfall_test_network asio nlohmann_json::nlohmann_json
  spdlog::spdlog)
footfall_fuzzer(journal footfall_host footfall_archive nlohmann_json::nlohmann_json spdlog::spdlog)

# Command line
footfall_fuzzer(toml footfall_toml)

get_property(fuzzers GLOBAL PROPERTY FOOTFALL_FUZZERS)
add_custom_target(fuzzers DEPENDS ${fuzzers})

footfall_test(netcode_test footfall_test_network footfall_scene footfall_schema footfall_allocations
  FOLDERS ../snapshot)

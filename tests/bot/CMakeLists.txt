footfall_test(bot_test footfall_bot footfall_playground footfall_test_network
              footfall_importer footfall_allocations)

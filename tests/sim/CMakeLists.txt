footfall_test(sim_test footfall_sim footfall_playground bullet Threads::Threads
              FOLDERS yard collision combat corrections game moves state)

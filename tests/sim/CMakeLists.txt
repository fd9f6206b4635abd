footfall_test(sim_test footfall_sim bullet FOLDERS yard collision combat moves state)

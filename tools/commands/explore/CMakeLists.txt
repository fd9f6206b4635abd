footfall_command(explore footfall_explore footfall_scenario footfall_plot footfall_toml
  Threads::Threads)

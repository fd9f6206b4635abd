footfall_command(replay footfall_replay Threads::Threads)

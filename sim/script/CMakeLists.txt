# The simulator calls the script, which calls the rules, so each library links the other.
footfall_library(footfall_script FAST FOLDERS bindings PUBLIC footfall_sim footfall_lua
  PRIVATE footfall_text)

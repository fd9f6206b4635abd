# Makes every symbol of an object local but footfall_*. Run with -DOBJECT=, -DNM= and -DOBJCOPY=.

# Symbols that GCC marks as unique can be made local only once they are weak.
execute_process(COMMAND "${NM}" --defined-only "${OBJECT}" OUTPUT_VARIABLE symbols
  COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCHALL " u [^\n]+" weaken "${symbols}")
list(TRANSFORM weaken REPLACE "^ u " "--weaken-symbol=")
execute_process(COMMAND "${OBJCOPY}" ${weaken} "${OBJECT}" COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND "${OBJCOPY}" --wildcard "--keep-global-symbol=footfall_*" "${OBJECT}"
  COMMAND_ERROR_IS_FATAL ANY)

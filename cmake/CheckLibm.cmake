# Fails if a library calls a function of libm whose last bit may differ between platforms. Run with
# -DNM= and -DLIBRARIES=. Exact ones, such as sqrt, floor, fmod and ldexp, are allowed.

set(inexact "a?(sin|cos|tan)h?|atan2|sincos|exp(2|10|m1)?|log(2|10|1p)?|pow|cbrt|hypot|erfc?")
string(APPEND inexact "|[lt]gamma|[jy][01n]")

foreach(library IN LISTS LIBRARIES)
  execute_process(COMMAND "${NM}" -u "${library}" OUTPUT_VARIABLE symbols ERROR_QUIET
                  COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCHALL "[A-Za-z0-9_]+\n" calls "${symbols}")
  list(TRANSFORM calls STRIP)
  # Windows imports, vector forms and fast-math forms have prefixes and suffixes of their own.
  list(FILTER calls INCLUDE REGEX "^(__imp_|_ZGV[A-Za-z0-9]+_|_*)c?(${inexact})[fl]?(_finite|_r)?$")
  if(calls)
    list(REMOVE_DUPLICATES calls)
    list(JOIN calls ", " calls)
    message(SEND_ERROR "The simulation calls ${calls}, whose results differ between platforms. "
                       "Use sim/math/angle.hpp instead. The call is in ${library}.")
  endif()
endforeach()

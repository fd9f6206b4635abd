find_package(doctest REQUIRED)
include("${doctest_DIR}/doctest.cmake")

footfall_add_folders()

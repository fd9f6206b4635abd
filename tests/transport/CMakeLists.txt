footfall_test(transport_test footfall_transport PkgConfig::sodium)

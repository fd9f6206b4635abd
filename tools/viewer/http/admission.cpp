#include "tools/viewer/http/admission.hpp"

#include <string>

namespace footfall::viewer {

bool is_own_request(std::string_view host, std::optional<std::string_view> origin,
                    const transport::Address& listen) {
    if (origin && *origin != "http://" + std::string{host}) {
        return false;
    }
    // The port may be another, as behind `ssh -L` or a container's mapping.
    const std::string name{host.ends_with(']') ? host : host.substr(0, host.rfind(':'))};
    const auto address = transport::parse_address(name + ":1");
    return name == "localhost" || (address && (address->is_loopback() || !listen.is_loopback()));
}

}  // namespace footfall::viewer

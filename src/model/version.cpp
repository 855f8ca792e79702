#include "carom/version.hpp"

namespace carom {

std::string_view version() {
    return CAROM_VERSION;
}

}  // namespace carom

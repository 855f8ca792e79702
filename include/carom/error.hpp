#pragma once

#include <stdexcept>

namespace carom {

/// Bad input, or a run that cannot go on. The message gives the cause and the remedy.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

}  // namespace carom

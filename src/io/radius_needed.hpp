#pragma once

#include <string>
#include <vector>

#include "carom/error.hpp"

namespace carom {

/// A particle file without radii was to be simulated. It will be once `import.radius` is given.
class RadiusNeeded : public Error {
public:
    struct Suggestion {
        double radius = 0;
        double packing = 0;  ///< That the radius leads to.
        std::string reason;  ///< Such as "half the least distance in this frame".
    };

    RadiusNeeded(const std::string& message, std::vector<Suggestion> suggestions)
        : Error(message), suggestions_(std::move(suggestions)) {}

    /// The likeliest first. A lone sphere suggests none.
    [[nodiscard]] const std::vector<Suggestion>& suggestions() const { return suggestions_; }

private:
    std::vector<Suggestion> suggestions_;
};

}  // namespace carom

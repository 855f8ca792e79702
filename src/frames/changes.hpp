#pragma once

#include <optional>
#include <vector>

#include "model/command.hpp"

namespace carom {

/// The commands that turn a running `before` into `after`, or nothing if that takes a restart.
[[nodiscard]] std::optional<std::vector<Command>> live_changes(const Scene& before,
                                                               const Scene& after);

/// Whether two scenes differ in more than their view.
[[nodiscard]] bool differ(const Scene& a, const Scene& b);

}  // namespace carom

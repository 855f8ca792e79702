#pragma once

#include <optional>
#include <string>

#include "base/renderer_names.hpp"

namespace carom {

/// Leaves open the first of `count` displays that draws on a GPU, or else the first that works, and
/// returns whether there is one. `open(index)` gives the name of its renderer, or nothing if it
/// fails; `close()` undoes that.
template <class Open, class Close>
[[nodiscard]] bool open_best_display(std::size_t count, bool wants_software, Open open,
                                     Close close) {
    std::optional<std::size_t> fallback;
    for (std::size_t index = 0; index < count; ++index) {
        const std::optional<std::string> renderer = open(index);
        if (!renderer) continue;
        if (names_a_software_renderer(*renderer) == wants_software) return true;
        if (!fallback && index + 1 == count) return true;
        fallback = fallback.value_or(index);
        close();
    }
    return fallback && open(*fallback);
}

}  // namespace carom

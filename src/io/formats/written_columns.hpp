#pragma once

#include <string_view>

#include "carom/scene.hpp"

namespace carom {

/// A snapshot's columns as they are written.
struct WrittenColumns {
    struct Extra {
        std::string name;  ///< One word, which no format takes for anything else.
        const Column* column;
    };

    explicit WrittenColumns(const Snapshot& snapshot);
    /// An element's symbol, or X.
    [[nodiscard]] std::string_view species(std::size_t sphere) const;

    const Column* elements = nullptr;
    std::vector<Extra> extras;
};

}  // namespace carom

#pragma once

#include <string>
#include <string_view>

namespace carom {

/// A text that is being edited. Dear ImGui's fields do not wrap, so it gets a copy of the same
/// length, in which some spaces are line breaks.
struct WrappedText {
    std::string text;
    std::string shown;
    float width = 0;

    /// Makes the same change to `text` that turned `shown` into `edited`, and wraps it again.
    void follow(std::string_view edited);
};

}  // namespace carom

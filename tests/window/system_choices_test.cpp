#include <gtest/gtest.h>

#include <vector>

#include "platform/display_choice.hpp"
#include "platform/first_size.hpp"

namespace carom::test {
namespace {

using Renderers = std::vector<std::optional<std::string>>;

/// The display that is left open, or -1.
int display_chosen_from(const Renderers& renderers, bool wants_software = false) {
    int current = -1;
    const auto open = [&](std::size_t index) {
        EXPECT_EQ(current, -1) << "two displays are open";
        if (renderers[index]) current = static_cast<int>(index);
        return renderers[index];
    };
    const bool found =
        open_best_display(renderers.size(), wants_software, open, [&] { current = -1; });
    EXPECT_EQ(found, current >= 0);
    return current;
}

TEST(DisplayChoice, PrefersAGpuToASoftwareDriverThatAnswersFirst) {
    const std::string software = "llvmpipe (LLVM 15.0.6, 256 bits)";
    const std::string gpu = "NVIDIA H100/PCIe/SSE2";
    EXPECT_EQ(display_chosen_from({software, std::nullopt, gpu}), 2);
    EXPECT_EQ(display_chosen_from({gpu, software}), 0);
    EXPECT_EQ(display_chosen_from({software}), 0);
    EXPECT_EQ(display_chosen_from({software, "softpipe", std::nullopt}), 0);
    EXPECT_EQ(display_chosen_from({std::nullopt}), -1);
    EXPECT_EQ(display_chosen_from({}), -1);
    EXPECT_EQ(display_chosen_from({software, gpu}, true), 0);
}

TEST(FirstWindowSize, CoversTheSamePixelsWhetherOrNotTheSystemScalesIt) {
    const glm::vec2 twice{2};
    EXPECT_EQ(first_window_size({3840, 2160}, twice, false), (glm::ivec2{2640, 1740}));
    EXPECT_EQ(first_window_size({3840, 2160}, twice, true), (glm::ivec2{1320, 870}));
    // This screen is 1280 by 800 in Wayland's units, and the window takes 92% of that.
    EXPECT_EQ(first_window_size({2560, 1600}, twice, true), (glm::ivec2{1177, 736}));
    EXPECT_EQ(first_window_size({0, 0}, twice, true), (glm::ivec2{1320, 870}));
}

}  // namespace
}  // namespace carom::test

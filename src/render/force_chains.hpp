#pragma once

#include "render/draw_context.hpp"

namespace carom {

/// A snapshot's lasting contacts as bars between the spheres' centres, in the shaders' units. A
/// bar's width and colour follow its normal force.
class ForceChains {
public:
    /// Beyond this, the weakest contacts get no bar.
    static constexpr std::size_t most_bars = 100'000;

    struct Bar {
        glm::vec3 start;
        float half_width;
        glm::vec3 end;
        Rgba color;
    };

    /// Each snapshot gets its own scale. One that only widened would keep the shock of a landing.
    void gather(const Snapshot& snapshot, ColorMap map, const DrawContext& context);
    void clear() { bars_.clear(); }

    [[nodiscard]] const std::vector<Bar>& bars() const { return bars_; }
    [[nodiscard]] const ColorScale& scale() const { return scale_; }

private:
    std::vector<Bar> bars_;
    ColorScale scale_{.high = 0};
};

}  // namespace carom

#pragma once

#include <glad/gl.h>

#include <cstdlib>
#include <glm/gtc/quaternion.hpp>

#include "platform/headless_context.hpp"
#include "render/renderer.hpp"
#include "support/scenes.hpp"

namespace carom::test {

/// A renderer whose driver's complaints are fatal.
class Rendering : public testing::Test {
protected:
    static constexpr glm::ivec2 size{320, 240};
    /// Shows the default box from +z, 20 pixels to a unit of length.
    static constexpr Lens level{
        .target = Vec3{5}, .distance = 20, .projection = Projection::orthographic};

    Image picture(const Snapshot& snapshot, const Lens& lens = level, const View& view = {},
                  const DrawOptions& options = {}) {
        renderer_.set_snapshot(snapshot, view, options);
        renderer_.draw(lens, size);
        return renderer_.image();
    }

    static glm::ivec3 at(const Image& image, Vec3 point, const Lens& lens = level) {
        const glm::ivec2 pixel{lens.project(point, size)};
        return image.at(pixel.x, pixel.y);
    }

    /// The most that two pictures differ within a pixel of a point.
    static int change_at(const Image& a, const Image& b, Vec3 point, const Lens& lens = level) {
        const glm::ivec2 pixel{lens.project(point, size)};
        int most = 0;
        for (int i = 0; i < 9; ++i) {
            const glm::ivec2 p = pixel + glm::ivec2{i % 3 - 1, i / 3 - 1};
            const glm::ivec3 change = abs(glm::ivec3(a.at(p.x, p.y)) - glm::ivec3(b.at(p.x, p.y)));
            most = std::max({most, change.r, change.g, change.b});
        }
        return most;
    }

    static Lens random_lens(Random& random, Vec3 target, double distance, bool perspective) {
        return {mat3_cast(angleAxis(random.uniform(0, 6.28), random.direction(3))), target,
                distance, perspective ? Projection::perspective : Projection::orthographic};
    }

    int debugging_ = setenv("CAROM_GL_DEBUG", "1", 1);
    HeadlessContext context_;
    Renderer renderer_;
};

}  // namespace carom::test

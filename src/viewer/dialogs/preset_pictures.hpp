#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "carom/scene.hpp"
#include "overlay/theme.hpp"

namespace carom {

/// A picture of each preset, which is simulated and drawn when it is first needed. So none is
/// stored, and none can go out of date. It needs a current OpenGL context for all its life.
class PresetPictures {
public:
    explicit PresetPictures(std::vector<Scene> scenes);
    ~PresetPictures();
    PresetPictures(const PresetPictures&) = delete;
    PresetPictures& operator=(const PresetPictures&) = delete;

    /// Works for a few milliseconds on pictures of that many pixels, and returns whether more is to
    /// be done. First each scene is drawn as it starts, and then again once it is under way.
    bool step(glm::ivec2 size);
    /// Its rows begin at the top.
    [[nodiscard]] std::optional<ImTextureID> texture(std::size_t place) const;

private:
    struct Picture;
    struct Work;

    void work_on(Picture& picture, bool under_way);

    std::vector<Picture> pictures_;
    std::unique_ptr<Work> work_;
    std::size_t done_ = 0;  // Counts both rounds.
    glm::ivec2 size_{0};
    bool light_ = false;
};

}  // namespace carom

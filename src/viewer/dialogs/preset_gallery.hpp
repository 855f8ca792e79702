#pragma once

#include "viewer/dialogs/preset_pictures.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// The presets as pictures, grouped by topic.
class PresetGallery {
public:
    /// Returns the name of a preset that was just clicked. The one that is `open` stands out.
    std::optional<std::string> draw(const std::string& open, Widgets& widgets);
    /// Whether the last `draw` left pictures unfinished.
    [[nodiscard]] bool is_working() const { return is_working_; }
    /// They are drawn again when they are needed.
    void forget_pictures() {
        presets_.clear();
        pictures_.reset();
    }

private:
    struct Preset {
        std::string name;
        Scene scene;
    };

    void list_presets();
    bool draw_tile(std::size_t place, float width, bool is_open, Widgets& widgets);

    std::vector<Preset> presets_;
    std::optional<PresetPictures> pictures_;
    bool is_working_ = false;
};

}  // namespace carom

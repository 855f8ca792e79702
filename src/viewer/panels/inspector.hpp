#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// In ems.
inline constexpr float inspector_width = 20.5F;

/// A card at the top right that shows and edits what is selected. It folds to its title, and starts
/// so where it would cover most of the scene.
class Inspector {
public:
    void draw(Session& session, Widgets& widgets);
    /// About what it covers of the scene.
    [[nodiscard]] Viewport area(const Viewport& scene) const;

private:
    [[nodiscard]] bool is_folded(const Viewport& scene) const;

    std::optional<bool> folded_by_user_;
};

}  // namespace carom

#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// A tape with two ends to drag, which shows along with the ruler and lies in its plane.
class TapeMeasure {
public:
    void draw(const Session& session, Widgets& widgets);

private:
    std::optional<std::array<Vec3, 2>> ends_;
};

}  // namespace carom

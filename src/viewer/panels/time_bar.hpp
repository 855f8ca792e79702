#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// The bar beneath the scene: the timeline, the buttons that move along it, and the speed.
class TimeBar {
public:
    void draw(Session& session, Widgets& widgets, const Viewport& area, double frames_a_second);
    /// Whether the pointer holds the timeline.
    [[nodiscard]] bool is_scrubbing() const { return scrubbed_share_.has_value(); }

private:
    void draw_timeline(Session& session, Widgets& widgets);
    void draw_speed(Session& session, Widgets& widgets, bool has_room);

    std::optional<double> scrubbed_share_;
    std::optional<double> first_speed_;  // The slider's middle.
};

}  // namespace carom

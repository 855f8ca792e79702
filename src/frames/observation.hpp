#pragma once

#include <algorithm>

#include "analysis/recorder.hpp"
#include "frames/frame.hpp"

namespace carom {

/// What the plots take from a frame.
[[nodiscard]] inline Observation observation_of(const std::shared_ptr<const Frame>& frame,
                                                const View& view) {
    const bool at_impact = frame->collision && frame->collision->time == frame->snapshot.time;
    return {{frame, &frame->snapshot},
            frame->measurements,
            frame->run,
            at_impact ? frame->collision->before : std::vector<Particle>{},
            frame->averaged_time,
            view.selected,
            std::max(frame->scene_edit, frame->sphere_edit),
            frame->passed};
}

}  // namespace carom

#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// The measurements that the scene asks for, or that suit it, as wide as the current window.
void draw_readouts(const Session& session, Widgets& widgets);
/// What the window calls an entry of `view.readouts`.
[[nodiscard]] std::string readout_label(const std::string& key);

}  // namespace carom

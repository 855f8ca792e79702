#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

enum class Shared { nothing, link, page };

/// Copy link and Save as page, which only a browser has. They share the state if `as_state`, and
/// otherwise the scene, under the name of `file`. Throws `Error` if the one pressed cannot.
Shared draw_sharing(Session& session, Widgets& widgets, std::filesystem::path file, bool as_state);

}  // namespace carom

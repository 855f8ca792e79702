#pragma once

#include "viewer/state/session.hpp"

// A gas lesson's pump and vent: an inlet and an outlet of those names, which the scene has while
// they are open.

namespace carom {

[[nodiscard]] bool is_valve_open(const Scene& scene, std::string_view name);
/// One that the document `opened` with comes back as it was. Otherwise it goes on the low x wall,
/// and the pump adds spheres like those that are there, at their temperature. It needs a frame.
void open_valve(Session& session, std::string_view name, const Scene& opened);
void close_valve(Session& session, std::string_view name);

}  // namespace carom

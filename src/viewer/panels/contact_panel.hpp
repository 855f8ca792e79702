#pragma once

#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// The sections that open on demand: materials, walls and the solver.
class ContactPanel {
public:
    void draw(Session& session, Widgets& widgets);

private:
    void draw_materials(Session& session, Widgets& widgets);

    std::size_t material_ = 0;  // 0 is the default material.
};

}  // namespace carom

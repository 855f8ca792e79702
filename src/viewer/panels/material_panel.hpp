#pragma once

#include "viewer/panels/control_rows.hpp"

namespace carom {

/// The contact law of each material and of each pair, and what spheres and walls are made of.
class MaterialPanel {
public:
    void draw(ControlRows& rows);

private:
    void draw_additions(Session& session, Widgets& widgets);

    std::size_t chosen_ = 0;  // The default material, then the others, then the pairs.
};

}  // namespace carom

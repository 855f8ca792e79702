#pragma once

#include "viewer/state/sliders.hpp"
#include "viewer/widgets/key_rows.hpp"

namespace carom {

/// Draws any scene key as the row that suits it: a slider, a switch or fields. It needs a frame.
class ControlRows {
public:
    ControlRows(Session& in, Widgets& with, Sliders& sliders)
        : session(in), widgets(with), sliders_(sliders), rows_(with, in.editor) {}

    /// The rows that decide what this key stands for: one, or one for each material that has its
    /// own.
    void draw(const std::string& path);
    /// Just this key's. An empty `label` takes the key's own.
    void draw_one(const Control& control, std::string label = {});
    /// Several, under the names of what they belong to.
    void draw_all(std::span<const std::string> paths);
    /// Fields for the box as it is, or for where its walls are going.
    void draw_sides(bool of_goal);

    Session& session;
    Widgets& widgets;

private:
    void draw_slider(const Control& control, const Slider& slider, const std::string& label);
    void draw_switch(const KeyRef& key, const std::string& label);
    void draw_field(const KeyRef& key, const std::string& label);
    void draw_alike(std::span<const Control> controls);

    Sliders& sliders_;
    KeyRows rows_;
};

}  // namespace carom

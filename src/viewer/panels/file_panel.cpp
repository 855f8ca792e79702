#include "viewer/panels/file_panel.hpp"

#include <fmt/format.h>

#include "io/numbers.hpp"
#include "viewer/widgets/key_rows.hpp"

namespace carom {
namespace {

void fact(std::string_view label, const std::string& value) {
    KeyRows::label(label);
    wrapped_text(value);
}

void draw_contents(Session& session, Widgets& widgets) {
    const Frame& frame = *session.frame();
    fact("Name", std::filesystem::path(session.saver.name()).filename().string());
    KeyRows::label("Frame");
    if (const auto typed = widgets.field("frame", fmt::format("{:.0f}", frame.timeline.position),
                                         equal_width(1), "Counted from 0.")) {
        if (const auto number = parse_integer(trimmed(*typed))) {
            const auto place = static_cast<double>(*number);
            session.editor.view().paused = true;
            session.playback.seek(place < 0 ? frame.timeline.end + 1 + place : place);
        } else {
            session.notify(in_quotes(*typed) + " is not a whole number; type one like 12", true);
        }
    }
    fact("Spheres", with_commas(frame.measurements.spheres));
    const Vec3 size = frame.snapshot.box.size;
    fact("Box", fmt::format("{} × {} × {}{}", number_text(size.x), number_text(size.y),
                            number_text(size.z), frame.snapshot.tilted_box ? ", tilted" : ""));
    fact("Packing", number_text(frame.measurements.packing, 3));
}

}  // namespace

void draw_file_panel(Session& session, Widgets& widgets, Dialogs& dialogs) {
    if (session.plays_a_file()) {
        section("File", "shown as it is");
        draw_contents(session, widgets);
    } else if (session.frame() && session.frame()->left_a_file) {
        section("File", "being simulated");
        if (widgets.button("file.back", "Back to the file's frames", equal_width(1), {}))
            dialogs.return_to_file();
    }
}

}  // namespace carom

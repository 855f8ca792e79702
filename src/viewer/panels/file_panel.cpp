#include "viewer/panels/file_panel.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"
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
    fact(tr("Name"), std::filesystem::path(session.saver.name()).filename().string());
    KeyRows::label(tr("Frame"));
    if (const auto typed =
            widgets.field("file.frame", fmt::format("{:.0f}", frame.timeline.position),
                          equal_width(1), tr("Counted from 0."))) {
        if (const auto number = parse_integer(trimmed(*typed))) {
            const auto place = static_cast<double>(*number);
            session.editor.view().paused = true;
            session.playback.seek(place < 0 ? frame.timeline.end + 1 + place : place);
        } else {
            session.notify(tr("{} is not a whole number; type one like 12", in_quotes(*typed)),
                           true);
        }
    }
    fact(tr("Spheres"), with_commas(frame.measurements.spheres));
    const Vec3 size = frame.snapshot.box.size;
    const std::string sides =
        fmt::format("{} × {} × {}", number_text(size.x), number_text(size.y), number_text(size.z));
    fact(tr("Box"), frame.snapshot.tilted_box ? tr("{}, tilted", sides) : sides);
    fact(tr("Packing"), number_text(frame.measurements.packing, 3));
}

}  // namespace

void draw_file_panel(Session& session, Widgets& widgets, Dialogs& dialogs) {
    if (session.plays_a_file()) {
        section(tr("File"), tr("shown as it is"));
        draw_contents(session, widgets);
    } else if (session.frame() && session.frame()->left_a_file) {
        section(tr("File"), tr("being simulated"));
        if (widgets.button("file.back", tr("Back to the file's frames"), equal_width(1), {}))
            dialogs.return_to_file();
    }
}

}  // namespace carom

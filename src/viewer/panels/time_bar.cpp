#include "viewer/panels/time_bar.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"
#include "viewer/widgets/key_rows.hpp"

namespace carom {
namespace {

constexpr float timeline_height = 0.9F;
constexpr float speed_slider_width = 10;
constexpr float speed_field_width = 3.6F;

std::string help_for(const Timeline& timeline) {
    if (timeline.is_file) return tr("Drag through the file's frames. (Home, End)");
    return tr(
        "Drag to go back as far as time {}. Marks are edits. Playing on gives the same future, "
        "unless you change something. (Home, End)\nThe past and undo take {} of {} MB.",
        number_text(timeline.start), timeline.bytes >> 20U, History::default_budget >> 20U);
}

void draw_buttons(Session& session, Widgets& widgets) {
    if (widgets.icon("restart", Icon::restart, tr("Start again. (R)"))) session.playback.restart();
    ImGui::SameLine();
    if (widgets.icon("back", Icon::frame_back, tr("A frame back. (Left)")))
        session.playback.step(-1);
    ImGui::SameLine();
    const bool paused = session.scene().view.paused;
    if (paused) ImGui::PushStyleColor(ImGuiCol_Button, theme::selected);
    if (widgets.icon("pause", paused ? Icon::play : Icon::pause, tr("Play or pause. (Space)")))
        session.playback.toggle_pause();
    if (paused) ImGui::PopStyleColor();
    ImGui::SameLine();
    if (widgets.icon("step", Icon::frame_on, tr("A frame on. (Right)"))) session.playback.step(1);
    ImGui::SameLine();
    if (session.plays_a_file()) {
        if (widgets.button("simulate", tr("Simulate from here"),
                           width_for(tr("Simulate from here")),
                           tr("Let carom carry on from this frame."))) {
            session.playback.simulate_from_here();
        }
    } else if (widgets.button("collision", tr("Next collision"), width_for(tr("Next collision")),
                              tr("Stop on the next impact: of the selected sphere, if there is "
                                 "one. (N)"))) {
        session.playback.run_to_collision();
    }
}

/// The most important first.
std::vector<std::string> status_of(const Session& session, double frames_a_second) {
    const Frame& frame = *session.frame();
    const Timeline& timeline = frame.timeline;
    const std::string time = tr("time {}", number_text(frame.snapshot.time, 5));
    if (timeline.is_file) {
        return {tr("frame {:.0f} of 0–{:.0f}{}", timeline.position, timeline.end,
                   timeline.is_growing ? "…" : ""),
                time};
    }
    std::vector parts{time, trn("{} collision", "{} collisions", frame.measurements.collisions)};
    if (const std::int64_t on_walls = frame.measurements.wall_collisions; on_walls > 0)
        parts.push_back(tr("{} on walls", with_commas(on_walls)));
    if (session.scene().view.paused || frame.pace <= 0) return parts;
    parts.insert(parts.begin() + 1, tr("{}× real time", number_text(frame.pace, 2)));
    parts.insert(parts.begin() + 2, tr("{:.0f} fps", frames_a_second));
    return parts;
}

void draw_status(const std::vector<std::string>& parts, float right) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    std::string line;
    for (const std::string& part : parts) {
        const std::string longer = line.empty() ? part : fmt::format("{}  ·  {}", line, part);
        if (ImGui::GetCursorPosX() + ImGui::CalcTextSize(longer.c_str()).x > right) break;
        line = longer;
    }
    ImGui::GetWindowDrawList()->AddText({corner.x, corner.y + ImGui::GetStyle().FramePadding.y},
                                        theme::dim, line.c_str());
    ImGui::Dummy({0, 0});
}

}  // namespace

void TimeBar::draw_timeline(Session& session, Widgets& widgets) {
    const Timeline timeline = session.frame() ? session.frame()->timeline : Timeline{};
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float knob = em(0.38F);
    const float length = std::max(1.0F, ImGui::GetContentRegionAvail().x - 2 * knob);
    ImGui::InvisibleButton("##timeline", {length + 2 * knob, em(timeline_height)});
    const bool active = ImGui::IsItemActive();
    const bool lit = active || ImGui::IsItemHovered();
    widgets.describe("timeline", help_for(timeline));

    if (active) {
        const double share =
            std::clamp((ImGui::GetIO().MousePos.x - corner.x - knob) / length, 0.0F, 1.0F);
        const double position = std::lerp(timeline.start, timeline.end, share);
        if (std::exchange(scrubbed_share_, share) != share) {
            session.playback.is_held = true;
            session.playback.seek(timeline.is_file ? std::round(position) : position);
        }
    } else {
        scrubbed_share_.reset();
    }

    const double span = timeline.end - timeline.start;
    const auto share_of = [&](double at) { return span > 0 ? (at - timeline.start) / span : 0; };
    const auto point = [&](double share, float down) {
        return ImVec2{corner.x + knob + length * static_cast<float>(share),
                      std::round(corner.y + em(timeline_height / 2) + down)};
    };
    const double now = scrubbed_share_.value_or(share_of(timeline.position));
    const float half = em(0.13F);
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(point(0, -half), point(1, half), theme::rule, half);
    canvas.AddRectFilled(point(0, -half), point(now, half), theme::accent, half);
    float last_mark = -1;
    for (const double edit : timeline.edits) {
        const ImVec2 top = point(share_of(edit), -knob);
        if (top.x < last_mark + 1) continue;
        last_mark = top.x;
        canvas.AddLine(top, point(share_of(edit), knob), theme::warning, em(0.12F));
    }
    canvas.AddCircleFilled(point(now, 0), knob, lit ? theme::text : theme::accent, 24);
}

void TimeBar::draw_speed(Session& session, Widgets& widgets, bool has_room) {
    const double speed = session.scene().view.speed;
    if (!first_speed_) first_speed_ = speed;
    if (widgets.choice("slow", tr("Slow"), session.playback.is_slow(), width_for(tr("Slow")),
                       tr("Slow motion: a tenth of the speed. (S)"))) {
        session.playback.toggle_slow_motion();
    }
    ImGui::SameLine();
    KeyRows rows(widgets, session.editor);
    std::optional<double> wanted;
    if (has_room) {
        text(tr_as("of playback", "Speed"), theme::dim);
        ImGui::SameLine();
        wanted = rows.ask("view.speed", speed, {*first_speed_ / 100, *first_speed_ * 100});
    } else {
        wanted = rows.typed("view.speed", "view.speed", speed, equal_width(1), false);
    }
    if (wanted) session.editor.set("view.speed", {*wanted});
}

void TimeBar::draw(Session& session, Widgets& widgets, const Viewport& area,
                   double frames_a_second) {
    begin_docked("time", area.corner, area.size, {em(0.8F), 0});
    draw_timeline(session, widgets);
    ImGui::SetCursorPosY(std::round(em(timeline_height + 0.1F)));
    const float right = right_edge();
    draw_buttons(session, widgets);
    if (area.size.y < em(4)) ImGui::SameLine(0, em(0.8F));

    const float gap = ImGui::GetStyle().ItemSpacing.x;
    const bool has_room = area.size.x > em(48);
    const float speed_left = right - width_for(tr("Slow")) - gap -
                             (has_room ? ImGui::CalcTextSize(tr_as("of playback", "Speed")).x +
                                             gap + em(speed_slider_width)
                                       : em(speed_field_width));
    const bool has_speed = speed_left >= ImGui::GetCursorPosX();
    draw_status(session.frame() ? status_of(session, frames_a_second) : std::vector<std::string>{},
                has_speed ? speed_left - em(0.6F) : right);
    if (has_speed) {
        ImGui::SameLine(speed_left);
        draw_speed(session, widgets, has_room);
    }
    ImGui::End();
}

}  // namespace carom

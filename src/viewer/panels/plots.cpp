#include "viewer/panels/plots.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"
#include "platform/browser.hpp"
#include "platform/window.hpp"
#include "viewer/state/new_file.hpp"

namespace carom {
namespace {

struct Page {
    Plot plot;
    const char* key;
    const char* title;
    const char* help;
};

constexpr std::array<Page, 8> pages{{
    {Plot::energy, "energy", tr_later("Energy"),
     tr_later("Where the energy goes. Its balance never changes.")},
    {Plot::temperature, "temperature", tr_later("Temperature"),
     tr_later("Over time, with Haff's law for a cooling gas and the adiabat for a piston.")},
    {Plot::pressure, "pressure", tr_later("Pressure"),
     tr_later("Over time, with the equation of state.")},
    {Plot::speeds, "speeds", tr_later("Speeds"),
     tr_later("The histogram of speeds, under Maxwell's curve.")},
    {Plot::rdf, "rdf", "g(r)",
     tr_later(
         "How much likelier than in an ideal gas two spheres are to be a given distance apart.")},
    {Plot::msd, "msd", tr_later("Diffusion"),
     tr_later("The mean squared displacement since the start.")},
    {Plot::density, "density", tr_later("Density"),
     tr_later("Density against height, with the barometric law.")},
    {Plot::sensors, "sensors", tr_later("Sensors"), tr_later("What the scene's sensors count.")},
}};

const Page& page_of(Plot plot) {
    return pages[static_cast<std::size_t>(plot) - 1];
}

std::string value_text(const Finding& finding) {
    if (finding.kind == Finding::Kind::count) return with_commas(std::llround(finding.value));
    if (finding.kind == Finding::Kind::share)
        return localized(fmt::format("{:.1f}%", 100 * finding.value));
    if (finding.theory.value_or(0) == 0) return number_text(finding.value, 3);
    const double difference = 100 * (finding.value / *finding.theory - 1);
    return tr("{} against {}:  {}{:.1f}%", number_text(finding.value), number_text(*finding.theory),
              difference < 0 ? "−" : "+", std::abs(difference));
}

void draw_tooltip(const Chart& chart, std::span<const Trace> traces, std::size_t row) {
    ImGui::BeginTooltip();
    text(chart.x_name + " " +
         (chart.names.empty() ? number_text(chart.x[row], 5) : chart.names[row]));
    for (const Trace& trace : traces) {
        const std::optional<double> value = trace.series->values[row];
        if (!trace.shown || !value) continue;
        draw_swatch(*ImGui::GetWindowDrawList(), trace, ImGui::GetCursorScreenPos());
        ImGui::Dummy({em(1), em(1)});
        ImGui::SameLine();
        text(trace.series->name, theme::dim);
        ImGui::SameLine();
        text(number_text(*value, 5));
    }
    ImGui::EndTooltip();
}

/// An item of `size`, which shows the values under the pointer.
void draw_chart(const Chart& chart, std::span<const Trace> traces, ImVec2 size) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy(size);
    if (size.x < em(8) || size.y < em(4)) return;
    const ChartFigure figure(*ImGui::GetWindowDrawList(), chart, traces, {corner.x, corner.y},
                             {size.x, size.y});
    figure.draw();
    if (ImGui::IsItemHovered())
        draw_tooltip(chart, traces, figure.mark_row_at(ImGui::GetIO().MousePos.x));
}

void draw_findings(const Chart& chart) {
    const float right = right_edge();
    for (const Finding& finding : chart.findings) {
        const std::string value = value_text(finding);
        wrapped_text(finding.name, theme::dim);
        if (ImGui::CalcTextSize((finding.name + value).c_str()).x + em(1) < right) {
            right_aligned(value, right);
        } else {
            wrapped_text(value);
        }
    }
    for (const std::string& remark : chart.remarks) {
        ImGui::Spacing();
        wrapped_text(remark, theme::dim);
    }
}

float button_width(const char* label) {
    return ImGui::CalcTextSize(label).x + 2 * ImGui::GetStyle().FramePadding.x;
}

/// A row of buttons, or a list where they do not fit into `room`.
void draw_pages(Plot& open, Widgets& widgets, float room) {
    float needed = 0;
    std::vector<std::string> titles;
    for (const Page& page : pages) {
        needed += button_width(tr(page.title)) + ImGui::GetStyle().ItemSpacing.x;
        titles.emplace_back(tr(page.title));
    }
    if (needed > room) {
        ImGui::BeginChild("pages", {std::clamp(room, em(3), em(9)), ImGui::GetFrameHeight()});
        const auto picked = widgets.pick("plot.pick", titles, &page_of(open) - pages.data(), {});
        if (picked) open = pages[*picked].plot;
        ImGui::EndChild();
        return;
    }
    for (const Page& page : pages) {
        if (&page != pages.data()) ImGui::SameLine();
        if (widgets.choice(fmt::format("plot.{}", page.key), tr(page.title), open == page.plot, 0,
                           tr(page.help))) {
            open = page.plot;
        }
    }
}

}  // namespace

Plots::Plots() : analyst_(Window::wake, workers_stepped_by()) {}

void Plots::observe(const Session& session) {
    const View& view = session.scene().view;
    analyst_.choose({view.panels ? view.plot : Plot::none, view.up});
    report_ = analyst_.report();
    const std::shared_ptr<const Frame>& frame = session.frame();
    if (!frame || frame == observed_.lock()) return;
    observed_ = frame;
    const bool at_impact = frame->collision && frame->collision->time == frame->snapshot.time;
    analyst_.observe({{frame, &frame->snapshot},
                      frame->measurements,
                      frame->run,
                      at_impact ? frame->collision->before : std::vector<Particle>{},
                      frame->averaged_time});
}

bool Plots::has_update() const {
    return analyst_.report() != report_;
}

void Plots::draw_legend(std::span<const Trace> traces, Widgets& widgets) {
    const float right = ImGui::GetCursorScreenPos().x + ImGui::GetContentRegionAvail().x;
    for (std::size_t i = 0; i < traces.size(); ++i) {
        const std::string& name = traces[i].series->name;
        const float width = em(1.3F) + ImGui::CalcTextSize(name.c_str()).x;
        if (i > 0 && ImGui::GetItemRectMax().x + em(0.9F) + width < right) {
            ImGui::SameLine(0, em(0.9F));
        }
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const std::string id = fmt::format("plot.series.{}", i);
        if (ImGui::InvisibleButton(id.c_str(), {width, em(1)}) && toggled_.erase(name) == 0) {
            toggled_.insert(name);
        }
        widgets.describe(id, traces[i].shown ? tr("Click to hide it.") : tr("Click to show it."));
        draw_swatch(*ImGui::GetWindowDrawList(), traces[i], corner);
        ImGui::GetWindowDrawList()->AddText({corner.x + em(1.3F), corner.y},
                                            traces[i].shown ? theme::text : theme::dim,
                                            name.c_str());
    }
    if (!traces.empty()) ImGui::Separator();
}

void Plots::draw_toolbar(Session& session, Widgets& widgets, const Chart* chart) {
    Plot& open = session.editor.view().plot;
    const Page& page = page_of(open);
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    const float tools = button_width(tr("Export CSV")) + button_width(tr("Smaller")) +
                        button_width(tr("Close")) + 2 * spacing;
    const float room = ImGui::GetContentRegionAvail().x - tools;
    const float left = ImGui::GetCursorPosX();
    draw_pages(open, widgets, room - spacing);

    ImGui::SameLine(left + std::max(room, em(3.5F)));
    ImGui::BeginDisabled(!chart || chart->series.empty());
    if (widgets.button("plot.export", tr("Export CSV"), 0,
                       tr("Saves this plot's numbers in the working folder, under a new name.")) &&
        chart) {
        save_under_new_name(fmt::format("carom-{}", page.key), ".csv", to_csv(*chart), session);
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (widgets.button("plot.size", tall_ ? tr("Smaller") : tr("Larger"),
                       button_width(tr("Smaller")), {})) {
        tall_ = !tall_;
    }
    ImGui::SameLine();
    if (widgets.button("plot.close", tr("Close"), 0, tr("Plots in the panel opens it again."))) {
        open = Plot::none;
    }
}

void Plots::draw(Session& session, Widgets& widgets, Viewport area) {
    const Plot open = session.scene().view.plot;
    const auto [corner, size] = area;
    if (size.y < 1 || open == Plot::none) return;

    ImGui::SetNextWindowPos(to_imgui(corner));
    ImGui::SetNextWindowSize(to_imgui(size));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin("plots", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
    const Chart* chart = report_ && report_->choice.plot == open ? &report_->chart : nullptr;
    draw_toolbar(session, widgets, chart);
    if (chart) {
        const std::vector<Trace> traces = traces_of(*chart, session.scene().materials, toggled_);
        const ImVec2 room = ImGui::GetContentRegionAvail();
        if (!traces.empty()) {
            draw_chart(*chart, traces, {room.x - std::min(em(19), 0.4F * room.x), room.y});
            widgets.describe(fmt::format("plot.chart.{}", page_of(open).key), {});
            ImGui::SameLine();
        }
        ImGui::BeginChild("notes");
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.4F), em(0.2F)});
        draw_legend(traces, widgets);
        draw_findings(*chart);
        ImGui::PopStyleVar();
        ImGui::EndChild();
    }
    ImGui::End();
}

void Plots::draw_section(Session& session, Widgets& widgets) {
    Plot& open = session.editor.view().plot;
    if (!widgets.fold("fold.plots", tr("Plots"), open == Plot::none ? "" : tr(page_of(open).title)))
        return;
    const float width = equal_width(2);
    for (std::size_t i = 0; i < pages.size(); ++i) {
        const Page& page = pages[i];
        if (i % 2 == 1) ImGui::SameLine();
        if (widgets.choice(fmt::format("view.plot.{}", page.key), tr(page.title), open == page.plot,
                           width, tr(page.help))) {
            open = open == page.plot ? Plot::none : page.plot;
        }
    }
}

}  // namespace carom

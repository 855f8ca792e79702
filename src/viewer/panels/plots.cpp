#include "viewer/panels/plots.hpp"

#include <fmt/format.h>

#include "base/translation.hpp"
#include "frames/observation.hpp"
#include "model/codec.hpp"
#include "platform/browser.hpp"
#include "platform/window.hpp"
#include "viewer/state/lesson_parts.hpp"
#include "viewer/state/new_file.hpp"

namespace carom {
namespace {

struct Page {
    Plot plot;
    const char* title;
    const char* help;
};

constexpr std::array<Page, 12> pages{{
    {Plot::energy, tr_later("Energy"),
     tr_later("Where the energy goes. Its balance never changes.")},
    {Plot::temperature, tr_later("Temperature"),
     tr_later("Over time, with Haff's law for a cooling gas and the adiabat for a piston.")},
    {Plot::pressure, tr_later("Pressure"), tr_later("Over time, with the equation of state.")},
    {Plot::speeds, tr_later("Speeds"), tr_later("The histogram of speeds, under Maxwell's curve.")},
    {Plot::rdf, "g(r)",
     tr_later(
         "How much likelier than in an ideal gas two spheres are to be a given distance apart.")},
    {Plot::msd, tr_later("Diffusion"), tr_later("The mean squared displacement since the start.")},
    {Plot::density, tr_later("Density"),
     tr_later("Density against height, with the barometric law.")},
    {Plot::sensors, tr_later("Counts"),
     tr_later("What the scene's sensors, inlets and outlets count.")},
    {Plot::momentum, tr_later("Momentum"),
     tr_later("Its signed parts over time, and as arrows laid tip to tail.")},
    {Plot::path, tr_later("Path"),
     tr_later("Where the selected sphere has been, with the peaks of its bounces.")},
    {Plot::pv, tr_later("P–V"), tr_later("Pressure against volume, with the ideal gas.")},
    {Plot::structure_factor, "S(k)",
     tr_later("The structure factor: how strongly the spheres would scatter a wave.")},
}};

const Page& page_of(Plot plot) {
    return pages[static_cast<std::size_t>(plot) - 1];
}

std::string key_of(Plot plot) {
    return std::string(words_for<Plot>.at(static_cast<std::size_t>(plot)));
}

std::vector<Plot> plots_for(const Session& session) {
    const auto& frame = session.frame();
    return lesson_plots(session.scene(), frame ? frame->snapshot.spheres.size() : 0);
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

}  // namespace

Plots::Plots() : analyst_(Window::wake, workers_stepped_by()) {}

void Plots::observe(const Session& session) {
    const View& view = session.scene().view;
    ChartChoice choice = ChartChoice::of(view);
    if (!view.panels) choice.plot = Plot::none;
    if (std::exchange(openings_, session.openings()) != session.openings()) axis_.reset();
    choice.axis = axis_;
    choice.fitting = fitting_;
    analyst_.choose(choice);
    report_ = analyst_.report();
    const std::shared_ptr<const Frame>& frame = session.frame();
    if (!frame || frame == observed_.lock()) return;
    observed_ = frame;
    analyst_.observe(observation_of(frame, view));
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
    const Plot shown = open;
    const float spacing = ImGui::GetStyle().ItemSpacing.x;
    const float icon = std::round(em(1.8F));
    const float tools = button_width("CSV") + 2 * icon + 3 * spacing;
    const std::vector<Plot> plots = plots_for(session);
    std::vector<std::string> titles;
    titles.reserve(plots.size());
    for (const Plot plot : plots) titles.emplace_back(tr(page_of(plot).title));
    ImGui::BeginChild("pages", {std::max(em(3), equal_width(1) - tools), ImGui::GetFrameHeight()});
    if (const auto picked =
            widgets.pick("plot.pick", titles, std::ranges::find(plots, shown) - plots.begin(),
                         tr(page_of(shown).help)))
        open = plots[*picked];
    ImGui::EndChild();

    ImGui::SameLine();
    ImGui::BeginDisabled(!chart || chart->series.empty());
    if (widgets.button("plot.export", "CSV", 0,
                       tr("Saves this plot's numbers in the working folder, under a new name.")) &&
        chart) {
        save_under_new_name("carom-" + key_of(shown), ".csv", to_csv(*chart), session);
    }
    ImGui::EndDisabled();
    ImGui::SameLine();
    if (widgets.button("plot.size", tall_ ? "↓" : "↑", icon, tall_ ? tr("Smaller") : tr("Larger")))
        tall_ = !tall_;
    ImGui::SameLine();
    if (widgets.icon("plot.close", Icon::close, tr("Close. Plots in the panel opens it again.")))
        open = Plot::none;
}

/// Small buttons that end at `corner`, above the chart's top right.
void Plots::draw_options(const Session& session, Widgets& widgets, const Chart& chart,
                         Vec2 corner) {
    const bool refits = session.scene().view.plot == Plot::speeds;
    const int axes = chart.axis ? session.scene().physics.dimensions : 0;
    const float gap = em(0.15F);
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {em(0.5F), em(0.1F)});
    const float width = refits ? button_width(tr("Refit")) : em(1.8F);
    const double count = refits ? 1 : axes;
    ImGui::SetCursorScreenPos(
        to_imgui(floor(corner - Vec2{count * (width + gap) - gap, em(1.5F)})));
    if (refits && widgets.button("plot.refit", tr("Refit"), width,
                                 tr("The axis stays as it is, so that heating shows. This fits it "
                                    "to the speeds again.")))
        ++fitting_;
    for (int axis = 0; axis < axes; ++axis) {
        const std::string name(1, "xyz"[axis]);
        if (axis > 0) ImGui::SameLine(0, gap);
        if (widgets.choice("plot.axis." + name, name.c_str(), chart.axis == axis, width,
                           tr("Show the part along this axis.")))
            axis_ = axis;
    }
    if (count == 0) ImGui::Dummy({0, 0});
    ImGui::PopStyleVar();
}

/// It shows the values under the pointer.
void Plots::draw_chart(const Session& session, Widgets& widgets, const Chart& chart,
                       std::span<const Trace> traces, ImVec2 size) {
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::Dummy(size);
    widgets.describe("plot.chart." + key_of(session.scene().view.plot), {});
    if (size.x < em(8) || size.y < em(4)) return;
    const ChartFigure figure(*ImGui::GetWindowDrawList(), chart, traces, {corner.x, corner.y},
                             {size.x, size.y});
    figure.draw();
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    if (ImGui::IsItemHovered() && pointer.y >= figure.top_right().y && figure.spans(pointer.x))
        draw_tooltip(chart, traces, figure.mark_row_at(pointer.x));
    draw_options(session, widgets, chart, figure.top_right());
}

void Plots::draw(Session& session, Widgets& widgets, Viewport area) {
    const auto [corner, size] = area;
    if (size.y < 1 || session.scene().view.plot == Plot::none) return;

    ImGui::SetNextWindowPos(to_imgui(corner));
    ImGui::SetNextWindowSize(to_imgui(size));
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
    ImGui::Begin("plots", nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_NoScrollWithMouse | ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar();
    const Chart* chart = this->chart(session.scene().view);
    const std::vector<Trace> traces =
        chart ? traces_of(*chart, session.scene().materials, toggled_) : std::vector<Trace>{};
    const ImVec2 start = ImGui::GetCursorPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    // In a narrow strip the chart goes beneath the buttons, and has no notes.
    const bool is_narrow = room.x < em(30);
    const float side = is_narrow ? room.x : std::min(em(18), 0.42F * room.x);
    const float drop = is_narrow ? ImGui::GetFrameHeightWithSpacing() : 0;
    ImGui::SetCursorPos({start.x, start.y + drop});
    const ImVec2 figure{is_narrow ? room.x : room.x - side - em(0.8F), room.y - drop};
    if (!traces.empty()) {
        draw_chart(session, widgets, *chart, traces, figure);
    } else if (chart) {
        for (const std::string& remark : chart->remarks) wrapped_text(remark, theme::dim, figure.x);
    }
    ImGui::SetCursorPos({start.x + room.x - side, start.y});
    ImGui::BeginChild("side", {side, is_narrow ? ImGui::GetFrameHeight() : room.y});
    draw_toolbar(session, widgets, chart);
    if (!traces.empty() && !is_narrow) {
        ImGui::BeginChild("notes");
        ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {em(0.4F), em(0.2F)});
        draw_legend(traces, widgets);
        draw_findings(*chart);
        ImGui::PopStyleVar();
        ImGui::EndChild();
    }
    ImGui::EndChild();
    ImGui::End();
}

void Plots::draw_section(Session& session, Widgets& widgets) {
    Plot& open = session.editor.view().plot;
    if (!widgets.fold("fold.plots", tr("Plots"), open == Plot::none ? "" : tr(page_of(open).title)))
        return;
    const float width = equal_width(2);
    const std::vector<Plot> plots = plots_for(session);
    for (std::size_t i = 0; i < plots.size(); ++i) {
        const Page& page = page_of(plots[i]);
        if (i % 2 == 1) ImGui::SameLine();
        if (widgets.choice("view.plot." + key_of(page.plot), tr(page.title), open == page.plot,
                           width, tr(page.help))) {
            open = open == page.plot ? Plot::none : page.plot;
        }
    }
}

}  // namespace carom

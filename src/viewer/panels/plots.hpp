#pragma once

#include <set>

#include "analysis/analyst.hpp"
#include "overlay/chart_figure.hpp"
#include "viewer/state/session.hpp"
#include "viewer/widgets/widgets.hpp"

namespace carom {

/// The plots' strip, below the scene's viewport.
class Plots {
public:
    Plots();

    /// Called whenever the session may have a new frame.
    void observe(const Session& session);
    /// Where there are no threads, this makes the charts. Returns whether it must be called again.
    bool step() { return analyst_.step_if_rested(); }
    /// Makes the open plot again, as another language needs.
    void remake() { analyst_.choose({}); }
    /// Whether `draw` has something new to show, although the session has not.
    [[nodiscard]] bool has_update() const;
    /// Whether the user has asked for a larger strip.
    [[nodiscard]] bool tall() const { return tall_; }
    /// That of the view's plot, or null until it is made.
    [[nodiscard]] const Chart* chart(const View& view) const {
        return report_ && report_->choice.plot == view.plot ? &report_->chart : nullptr;
    }
    [[nodiscard]] const std::set<std::string>& toggled() const { return toggled_; }
    /// The open plot.
    void draw(Session& session, Widgets& widgets, Viewport area);
    /// Its part of the panel.
    void draw_section(Session& session, Widgets& widgets);

private:
    void draw_toolbar(Session& session, Widgets& widgets, const Chart* chart);
    void draw_chart(const Session& session, Widgets& widgets, const Chart& chart,
                    std::span<const Trace> traces, ImVec2 size);
    void draw_options(const Session& session, Widgets& widgets, const Chart& chart, Vec2 corner);
    void draw_legend(std::span<const Trace> traces, Widgets& widgets);

    Analyst analyst_;
    std::weak_ptr<const Frame> observed_;
    std::shared_ptr<const Analyst::Report> report_;
    /// The series that the user has hidden, or shown against their default.
    std::set<std::string> toggled_;
    std::optional<int> axis_;  // That the user has chosen in this document.
    int openings_ = 0;
    int fitting_ = 0;
    bool tall_ = false;
};

}  // namespace carom
